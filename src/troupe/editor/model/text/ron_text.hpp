#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/editor/model/text/text_style.hpp"
#include "troupe/ron/parse.hpp"
#include "troupe/ron/value.hpp"

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor::model {

/// The bytes of a RON value, edited by splices that leave all other bytes alone.
///
/// Edits take parts of `root()`. After one, only parts that lie before it may be used until `root()` is called again,
/// and that call ends the life of them all. If the text does not parse, the root is `()` and edits do nothing.
class RonText {
public:
    static constexpr std::size_t no_mark = std::string::npos;

    struct Options {
        TextStyle style;
        /// The indentation of the first line, which is not part of the text.
        std::string margin;
        /// An offset that moves with the edits before it. It becomes `no_mark` if it is erased.
        std::size_t mark = no_mark;
        std::string file;
        std::uint64_t nesting = ron::deepest_nesting;
    };

    RonText(std::string text, Options options) : text_(std::move(text)), options_(std::move(options)) {}

    [[nodiscard]] const ron::Value& root();
    /// Null if the text parses.
    [[nodiscard]] const Diagnostic* error();
    /// What the spans of `root()` are places in.
    [[nodiscard]] const SourceFile& source() const { return *source_; }

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const TextStyle& style() const { return options_.style; }
    [[nodiscard]] std::size_t mark() const { return options_.mark; }
    [[nodiscard]] std::size_t edit_count() const { return edit_count_; }

    /// Offsets in `text()`.
    [[nodiscard]] std::size_t begin_of(const ron::Value& part) const { return offset_of(part.span().offset); }
    [[nodiscard]] std::size_t end_of(const ron::Value& part) const;
    /// Just past the opening bracket.
    [[nodiscard]] std::size_t inside_of(const ron::Value& group) const;
    [[nodiscard]] std::string_view text_of(const ron::Value& part) const;
    /// Errs towards yes: a string may look like one.
    [[nodiscard]] bool may_have_comment(const ron::Value& part) const;
    [[nodiscard]] bool has_string_of_several_lines();

    void replace(const ron::Value& part, const ron::Value& value);
    /// Makes `value` item `index` of a list, or with a key an entry of a struct or map. It gets a line to itself where
    /// its neighbours have, and is then laid out as `layout` says.
    void insert(const ron::Value& group, std::size_t index, std::optional<std::string_view> key,
                const ron::Value& value, Layout layout = Layout::Fitted);
    /// Comments around it stay.
    void erase(const ron::Value& group, std::size_t index);

private:
    /// `SourceFile` drops a byte order mark and the CR of each CRLF, so its offsets are not ours.
    [[nodiscard]] std::size_t offset_of(std::size_t source_offset) const;
    [[nodiscard]] std::string margin_at(std::size_t offset) const;
    void splice(std::size_t begin, std::size_t end, std::string_view replacement);

    std::string text_;
    Options options_;
    std::unique_ptr<const SourceFile> source_;
    ron::Value root_;
    std::optional<Diagnostic> error_;
    bool is_parsed_ = false;
    std::size_t edit_count_ = 0;
    std::size_t dropped_start_ = 0;
    /// The offset in `source_` of each LF that lost its CR.
    std::vector<std::size_t> dropped_returns_;
};

} // namespace troupe::editor::model
