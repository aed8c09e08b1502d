#pragma once

// The white space and comments of RON text that is known to parse.

#include <cstddef>
#include <string>
#include <string_view>

namespace troupe::editor::model {

/// Where the next token starts.
[[nodiscard]] std::size_t skip_blanks(std::string_view text, std::size_t at);
/// Just past the end of the line if only white space and comments are left on it, and otherwise `at`.
[[nodiscard]] std::size_t finish_line(std::string_view text, std::size_t at);

/// What belongs to an item of a group after its value: its comma, and the rest of the line if nothing else is on that.
struct Trail {
    bool has_comma = false;
    /// Just past the comma, or past the value if there is none.
    std::size_t after_comma = 0;
    std::size_t end = 0;
};
[[nodiscard]] Trail trail_after(std::string_view text, std::size_t value_end);

/// Of a text that holds no values.
[[nodiscard]] inline bool has_comment(std::string_view blanks) {
    return blanks.contains('/');
}
[[nodiscard]] std::string_view without_leading_space(std::string_view text);
/// That of the line which `at` is on. The first line's is `margin`, which stands before the text.
[[nodiscard]] std::string_view indentation_at(std::string_view text, std::size_t at, std::string_view margin);

/// A change of indentation.
struct Shift {
    std::string from;
    std::string to;

    /// Shifts each line that is not empty. The flags say whether a line starts where the text does, and whether one
    /// that starts at its very end counts.
    [[nodiscard]] std::string apply(std::string_view text, bool starts_line, bool includes_end = false) const;
};

} // namespace troupe::editor::model
