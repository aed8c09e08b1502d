#pragma once

// Unicode as Rust's standard library applies it, since that is what Rhai's scripts observe.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace troupe::rhai::library {

enum class LetterCase : std::uint8_t { Lower, Upper };

[[nodiscard]] constexpr char ascii_to_case(char letter, LetterCase wanted) {
    const char first = wanted == LetterCase::Upper ? 'a' : 'A';
    return static_cast<unsigned char>(letter - first) < 26 ? static_cast<char>(letter ^ 0x20) : letter;
}

/// A letter that would become several, such as `ß`, stays as it is.
[[nodiscard]] char32_t to_case(char32_t code, LetterCase wanted);
/// With the letters that become several, and the Greek final sigma. The result is at most three times as long.
[[nodiscard]] std::string to_case(std::string_view text, LetterCase wanted);

[[nodiscard]] bool is_whitespace(char32_t code);
/// Whether quoted text shows it as itself. Marks do not, since they would combine with the quote.
[[nodiscard]] bool is_printable(char32_t code);

/// Reads the code point that ends at `offset` in valid UTF-8, and steps back over it.
char32_t decode_utf8_before(std::string_view text, std::size_t& offset);

/// `bytes` as text, with U+FFFD for each broken sequence.
[[nodiscard]] std::string repair_utf8(std::span<const std::uint8_t> bytes);

} // namespace troupe::rhai::library
