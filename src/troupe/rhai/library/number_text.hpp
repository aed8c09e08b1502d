#pragma once

// Numbers to and from text. Floats are written with the fewest digits that read back as the same number.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::rhai::library {

void append_int(std::string& text, std::int64_t number);
/// As `print` shows it: with an exponent from about 1e13 and below about 1e-13, and -0.0 as `0.0`.
void append_display_float(std::string& text, double number);
/// As `debug` shows it: with an exponent from 1e16 and below 1e-4.
void append_debug_float(std::string& text, double number);
void append_debug_float(std::string& text, float number);

/// All of `text` must be the number, with a sign or without. Nothing if it is not one, or is too large.
[[nodiscard]] std::optional<std::int64_t> parse_int(std::string_view text, int radix);
/// Also reads `inf`, `infinity` and `nan`. What is too large is infinite, and what is too small is 0.
[[nodiscard]] std::optional<double> parse_float(std::string_view text);

} // namespace troupe::rhai::library
