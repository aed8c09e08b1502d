#include "troupe/ron/json.hpp"

#include "troupe/base/limits.hpp"
#include "troupe/base/text_faults.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <format>
#include <istream>
#include <optional>
#include <utility>
#include <vector>

namespace troupe::ron {
namespace {

/// Reads a text in place, as `std::spanbuf` would if Emscripten had it.
class TextBuffer final : public std::streambuf {
public:
    explicit TextBuffer(std::string_view text) {
        char* const first = const_cast<char*>(std::to_address(text.begin()));
        setg(first, first, first + text.size());
    }

    [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(gptr() - eback()); }
};

/// The library tells no places, so they are taken from how far it has read its stream.
class PlacingReader final : public nlohmann::json::json_sax_t {
public:
    explicit PlacingReader(const SourceFile& file) : file_(file), buffer_(file.text()), stream_(&buffer_) {}

    std::expected<Value, Diagnostic> read() {
        if (!nlohmann::json::sax_parse(stream_, this)) return std::unexpected{std::move(error_)};
        return std::move(items_.back());
    }

    bool null() override { return add(Value::none()); }
    bool boolean(bool value) override { return add(Value::boolean(value)); }
    bool number_integer(std::int64_t value) override { return add_number(Value::integer(value)); }
    bool number_unsigned(std::uint64_t value) override { return add_number(Value::unsigned_integer(value)); }
    bool number_float(double value, const std::string& /*text*/) override { return add_number(Value::float64(value)); }
    bool string(std::string& text) override { return add(Value::string(text)); }
    bool key(std::string& text) override { return add(Value::string(text)); }
    bool binary(binary_t& /*never in text*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool start_array(std::size_t /*size*/) override { return open(); }

    bool end_array() override {
        const auto first = items_.begin() + static_cast<std::ptrdiff_t>(open_.back().first_item);
        return close(Value::list({std::move_iterator{first}, std::move_iterator{items_.end()}}));
    }

    bool end_object() override {
        std::vector<Entry> entries;
        for (std::size_t at = open_.back().first_item; at < items_.size(); at += 2) {
            entries.push_back({std::move(items_[at]), std::move(items_[at + 1])});
        }
        return close(Value::map(std::move(entries)));
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        // "[json.exception...] parse error at line 1, column 2: syntax error while parsing value - CAUSE; last read:
        // ..."
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200));
        const std::size_t offset = std::min(std::max<std::size_t>(position, 1) - 1, file_.text().size());
        error_ = file_.error({static_cast<std::uint32_t>(offset), 1}, Phase::Load, "JsonSyntax",
                             std::format("this is not valid JSON: {}", cause));
        error_ = blame_lookalike(std::move(error_), file_, offset);
        return false;
    }

private:
    struct Open {
        std::size_t first_item = 0;
        std::uint32_t offset = 0;
    };

    [[nodiscard]] std::size_t read_so_far() const { return buffer_.offset(); }

    /// The token that ends at `end`.
    Span take_token(std::size_t end) {
        const std::size_t start = file_.text().find_first_not_of(" \t\r\n,:", last_end_);
        last_end_ = end;
        return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)};
    }

    bool add(Value value, std::optional<std::size_t> end = {}) {
        value.set_span(take_token(end ? *end : read_so_far()));
        items_.push_back(std::move(value));
        return true;
    }

    /// To find the end of a number, the library has read past it.
    bool add_number(Value value) {
        return add(std::move(value), file_.text().find_last_of("0123456789", read_so_far() - 1) + 1);
    }

    bool open() {
        const Span bracket = take_token(read_so_far());
        open_.push_back({items_.size(), bracket.offset});
        if (open_.size() <= Limits{}.nesting) return true;
        error_ = file_.error(bracket, Phase::Load, "NestingLimit",
                             std::format("values are nested deeper than the limit of {}", Limits{}.nesting));
        return false;
    }

    bool close(Value container) {
        const Open opened = open_.back();
        open_.pop_back();
        last_end_ = read_so_far();
        container.set_span({opened.offset, static_cast<std::uint32_t>(last_end_ - opened.offset)});
        items_.resize(opened.first_item);
        items_.push_back(std::move(container));
        return true;
    }

    const SourceFile& file_;
    TextBuffer buffer_;
    std::istream stream_;
    std::size_t last_end_ = 0;
    /// The parts of all that is open. In an object, keys and values alternate.
    std::vector<Value> items_;
    std::vector<Open> open_;
    Diagnostic error_;
};

} // namespace

std::expected<Value, Diagnostic> parse_json(const SourceFile& file) {
    if (std::optional<Diagnostic> fault = find_encoding_fault(file, Phase::Load))
        return std::unexpected{std::move(*fault)};
    // The library takes a NUL for the end of the text.
    if (const std::size_t zero = file.text().find('\0'); zero != std::string_view::npos) {
        return std::unexpected{file.error({static_cast<std::uint32_t>(zero), 1}, Phase::Load, "InvalidUtf8",
                                          "this is not valid UTF-8 text: it has a NUL", "save it as UTF-8")};
    }
    if (file.text().find_first_not_of(" \t\r\n") == std::string_view::npos) {
        return std::unexpected{file.error({}, Phase::Load, "JsonSyntax", "this is not valid JSON: the file is empty")};
    }
    return PlacingReader{file}.read();
}

} // namespace troupe::ron
