#pragma once

#include <charconv>
#include <concepts>
#include <string_view>

#ifdef __EMSCRIPTEN__
#include <fast_float/fast_float.h>
#endif

namespace troupe {

/// `std::from_chars`, which Emscripten's libc++ has only for integers.
template <std::floating_point Float>
std::from_chars_result read_float(std::string_view text, Float& number) {
    const char* const first = text.data(); // NOLINT(bugprone-suspicious-stringview-data-usage)
#ifdef __EMSCRIPTEN__
    Float read = 0;
    const auto result = fast_float::from_chars(first, first + text.size(), read);
    if (result.ec == std::errc{}) number = read;
    return {result.ptr, result.ec};
#else
    return std::from_chars(first, first + text.size(), number);
#endif
}

/// Whether a well-formed number that `read_float` finds out of range is too large, rather than too small.
[[nodiscard]] bool is_too_large_for_float(std::string_view number);

} // namespace troupe
