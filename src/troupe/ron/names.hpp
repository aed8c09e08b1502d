#pragma once

#include <cstddef>
#include <string_view>

namespace troupe::ron {

[[nodiscard]] constexpr bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/// The length in bytes of the identifier that `text` starts with; 0 if there is none.
[[nodiscard]] std::size_t identifier_length(std::string_view text);

/// The same for what follows `r#`, which may start with a digit, and hold `.`, `+` and `-`.
[[nodiscard]] std::size_t raw_identifier_length(std::string_view text);

/// Whether a word is `inf` or `NaN`, with or without a suffix.
[[nodiscard]] bool is_float_word(std::string_view word);

/// Whether a word means something of its own where a value is expected.
[[nodiscard]] bool is_keyword(std::string_view word);

} // namespace troupe::ron
