#pragma once

#include "troupe/base/read_float.hpp"

#include <charconv>
#include <concepts>
#include <memory>
#include <optional>
#include <string_view>

namespace troupe {

/// Nothing unless all of `text` is a decimal number that fits. It reads the same in any locale.
template <class Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text) {
    const char* const end = std::to_address(text.end());
    Number number{};
    std::from_chars_result read{};
    if constexpr (std::floating_point<Number>) {
        read = read_float(text, number);
    } else {
        read = std::from_chars(std::to_address(text.begin()), end, number);
    }
    return read.ec == std::errc{} && read.ptr == end ? std::optional{number} : std::nullopt;
}

} // namespace troupe
