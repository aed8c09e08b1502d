#pragma once

#include "troupe/base/diagnostic.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// A range of bytes in a `SourceFile`'s text.
struct Span {
    std::uint32_t offset = 0;
    std::uint32_t length = 0;

    bool operator==(const Span&) const = default;
};

/// Both count from 1, the column in code points.
struct Position {
    std::uint32_t line = 1;
    std::uint32_t column = 1;
};

/// A named text that turns byte ranges into diagnostics. Immutable, so threads may share it.
class SourceFile {
public:
    /// Drops a UTF-8 byte order mark and turns CRLF into LF, so that readers see one form of each file.
    SourceFile(std::string name, std::string text);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::string_view text() const { return text_; }

    [[nodiscard]] std::uint32_t line_of(std::uint32_t offset) const;
    [[nodiscard]] Position position_of(std::uint32_t offset) const;

    /// An error at `span`, with its line (cut to a window, if long) and caret filled in.
    [[nodiscard]] Diagnostic error(Span span, Phase phase, std::string code, std::string message,
                                   std::string hint = {}) const;

private:
    [[nodiscard]] std::size_t code_points_before(std::size_t offset) const;

    std::string name_;
    std::string text_;
    std::vector<std::uint32_t> line_starts_;
    /// The code points before each block of the text, so that a column is found quickly however long its line is.
    std::vector<std::uint32_t> block_counts_{0};
};

} // namespace troupe
