#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace troupe::launcher {

/// CLI11's own conversions take `010` for 8, `-1` for a huge count, and follow the locale.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{value} : std::nullopt;
}

} // namespace troupe::launcher
