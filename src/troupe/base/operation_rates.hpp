#pragma once

// How `Limits::operations` counts a built-in's work, for `GameContext::charge` and for a backend's own library.

#include <cstddef>

namespace troupe {

inline constexpr std::size_t items_per_operation = 16;
inline constexpr std::size_t bytes_per_operation = 256;
/// A look at the world takes as long as ten plain calls. Counted as one, a loop that waits for an entity to appear
/// would hold up a frame for many seconds before it passed the limit.
inline constexpr std::size_t further_operations_per_look = 9;

} // namespace troupe
