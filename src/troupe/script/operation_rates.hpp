#pragma once

// How `Limits::operations` counts a built-in's work, for `GameContext::charge` and for a backend's own library.

#include <cstddef>

namespace troupe {

inline constexpr std::size_t items_per_operation = 16;
inline constexpr std::size_t bytes_per_operation = 256;

} // namespace troupe
