#pragma once

// What extensions give to a state, from the C++ side. Whatever one of them throws is passed on.

#include "troupe/backends/lua/runtime.hpp"

namespace troupe::lua {

/// Adds the declared globals and functions, and then what each extension registers for Lua.
void add_extensions(Runtime& runtime);

/// Whether any extension sets globals before each hook.
[[nodiscard]] bool sets_up_scopes(const ScriptBindings& bindings);
/// Has them do so for the running instance.
void set_up_scope(Runtime& runtime, const ExtensionData& data);

} // namespace troupe::lua
