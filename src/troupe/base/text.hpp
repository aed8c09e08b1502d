#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace troupe {

[[nodiscard]] constexpr bool is_utf8_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// The offset of the first byte that is not valid UTF-8, if there is one.
[[nodiscard]] std::optional<std::size_t> find_invalid_utf8(std::string_view text);

/// Reads the code point at `offset` and steps past it. An invalid byte reads as U+FFFD.
char32_t decode_utf8(std::string_view text, std::size_t& offset);
void append_utf8(std::string& text, char32_t code);
/// With U+FFFD for each byte that is not valid UTF-8.
[[nodiscard]] std::string as_utf8(std::string_view bytes);
[[nodiscard]] std::size_t count_code_points(std::string_view text);

[[nodiscard]] std::string ascii_lower(std::string_view text);

/// The candidate that `name` is most likely a misspelling of, if any is close.
[[nodiscard]] std::optional<std::string_view> nearest_name(std::string_view name,
                                                           std::span<const std::string_view> candidates);

/// "did you mean `x`?", or nothing.
[[nodiscard]] std::string did_you_mean(std::string_view name, std::span<const std::string_view> candidates);

} // namespace troupe
