#pragma once

// SplitMix64: eight bytes an instance, and a step with no branch, which vectorises.

#include <cstdint>

namespace troupe {

inline constexpr std::uint64_t random_step = 0x9E37'79B9'7F4A'7C15ULL;

/// The bits that a stream gives when `random_step` has brought it to `state`.
[[nodiscard]] constexpr std::uint64_t random_bits_at(std::uint64_t state) {
    state = (state ^ (state >> 30U)) * 0xBF58'476D'1CE4'E5B9ULL;
    state = (state ^ (state >> 27U)) * 0x94D0'49BB'1331'11EBULL;
    return state ^ (state >> 31U);
}

} // namespace troupe
