#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace troupe::vm {

/// How many instances run as one.
inline constexpr std::size_t lane_count = 128;

/// 1 for each row of a chunk that takes part, 0 for the rest.
using Mask = std::array<std::uint8_t, lane_count>;

[[nodiscard]] inline std::size_t count_rows(const Mask& mask) {
    std::uint8_t count = 0;
    for (const std::uint8_t row : mask) count += row;
    return count;
}

} // namespace troupe::vm
