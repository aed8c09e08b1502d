#pragma once

// Starts an instance, from the C++ side.

#include "troupe/backends/lua/calls.hpp"

namespace troupe::lua {

/// Makes a new `Slot::Environment` and, as a call in `version` with that context, sets the props, runs the top level
/// and sets them again. Fills `Slot::Locals`.
[[nodiscard]] Outcome run_top_level(Runtime& runtime, Version& version, WorldContext& context, const GroupRun& run,
                                    std::size_t row);

/// On the Lua side: sets a global of the environment on top of the stack, whatever else has that name.
void set_variable(lua_State* lua, std::string_view name, const ScriptValue& value);

} // namespace troupe::lua
