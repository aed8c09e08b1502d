#pragma once

#include "troupe/backends/lua/outlined_chunk.hpp"

#include <span>

namespace troupe::lua {

/// Warns of functions that look like hooks, and are never called. In a check, one that is plainly misspelt is an error.
/// `files` has the main file first, then its modules.
[[nodiscard]] Diagnostics find_unused_hooks(std::span<const OutlinedChunk> files, bool is_check);

} // namespace troupe::lua
