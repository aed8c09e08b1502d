#pragma once

// Compiles a script's files, and loads its modules. Each instance runs a module's top level for itself.

#include "troupe/backends/lua/runtime.hpp"
#include "troupe/backends/lua/source/outline.hpp"

#include <expected>

namespace troupe::lua {

// On the C++ side.

/// Compiles what rewrite.hpp gives, and returns the registry's key for the function in it; nothing if Lua refuses it.
[[nodiscard]] std::optional<int> compile_wrapped(Runtime& runtime, const SourceFile& file, const std::string& wrapped);
/// Compiles a chunk as a module, unless it has been compiled.
[[nodiscard]] std::expected<void, Diagnostic> compile_module(Runtime& runtime, Chunk& chunk);
/// The chunk that `name` stands for in the file `importer`, perhaps not yet compiled; or why there is none.
[[nodiscard]] std::expected<Chunk*, std::string> find_module(Runtime& runtime, Version& version, std::string_view name,
                                                             std::string_view importer);
/// "the imports form a cycle: ...", for `chunk` being required while it is in `chain`.
[[nodiscard]] std::string describe_cycle(std::span<const Chunk* const> chain, const Chunk& chunk);

/// `require`, a `lua_CFunction`. What an instance has loaded is in its belonging "modules", by path; the paths of those
/// that a hook loaded, rather than the top level, are the keys of "late_modules". Called by the host, it takes a path
/// from the project's root.
int require_module(lua_State* lua);

} // namespace troupe::lua
