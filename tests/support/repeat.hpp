#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace troupe::testing {

inline std::string repeat(std::string_view text, std::size_t times) {
    std::string result;
    for (std::size_t i = 0; i < times; ++i) result += text;
    return result;
}

} // namespace troupe::testing
