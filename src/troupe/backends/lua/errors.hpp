#pragma once

// Turns what went wrong into diagnostics. All of it is on the C++ side, and reads a thread's calls as they stand.

#include "troupe/backends/lua/runtime.hpp"

namespace troupe::lua {

/// In a `catch`: what was thrown.
[[nodiscard]] Failure current_failure();

/// The line of a script that `thread` is in, or else the start of the main file. `thread` may be null.
[[nodiscard]] ScriptPlace place_in(const Runtime& runtime, lua_State* thread);

/// At the innermost call in a script's file, with the others as notes. It has no place if there is no such call.
[[nodiscard]] Diagnostic describe(const Runtime& runtime, lua_State* thread, const Failure& failure);

/// For a thread that has died with its error on top of its stack. `raised` is the last error of a binding.
[[nodiscard]] CallError describe_error(Runtime& runtime, lua_State* thread, const Failure& raised);

} // namespace troupe::lua
