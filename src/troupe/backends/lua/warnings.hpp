#pragma once

// What is likely to be a mistake, though Lua takes it. On the C++ side.

#include "troupe/backends/lua/runtime.hpp"
#include "troupe/backends/lua/source/outline.hpp"

namespace troupe::lua {

struct OutlinedChunk {
    Chunk* chunk = nullptr;
    /// What `outline` points into.
    std::unique_ptr<const std::string> text;
    Outline outline;
};

/// For functions that look like hooks, and are never called. `files` has the main file first, then its modules.
[[nodiscard]] Diagnostics find_unused_hooks(std::span<const OutlinedChunk> files);

/// For globals that are used and that nothing defines. Code that is loaded late may still do so.
[[nodiscard]] Diagnostics find_unknown_globals(const Runtime& runtime, std::span<const OutlinedChunk> files);

/// For `os.time()`, `math.flor()` and `function math.clamp()`, which fail if they are reached.
[[nodiscard]] Diagnostics find_unknown_library_functions(const Runtime& runtime, std::span<const OutlinedChunk> files);

} // namespace troupe::lua
