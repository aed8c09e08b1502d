#pragma once

#include "troupe/backends/lua/outlined_chunk.hpp"
#include "troupe/backends/lua/runtime.hpp"
#include "troupe/script/script_check.hpp"

#include <span>

namespace troupe::lua {

/// Finds what a script that Lua accepts will fail on. `files` has the main file first, then its modules. On the C++
/// side.
void check_chunks(const Runtime& runtime, std::span<const OutlinedChunk> files, ScriptCheck& check);

} // namespace troupe::lua
