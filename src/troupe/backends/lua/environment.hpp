#pragma once

// An instance's globals. A name is looked for in the instance's own table, then among the libraries and functions that
// all share, and only then among the context globals, so those cost nothing until they are read.

#include "troupe/backends/lua/runtime.hpp"
#include "troupe/script/script_function.hpp"

#include <string_view>

namespace troupe::lua {

/// Makes the shared globals, empty, and the tables that environments need.
void open_environments(lua_State* lua);
void push_new_environment(lua_State* lua);

/// Pops a value and makes it a shared global, in place of anything of that name.
void share(lua_State* lua, std::string_view name);
/// `global` must outlive the state.
void add_context_global(lua_State* lua, const ScriptFunction& global);
/// Pops a value and makes it a global of the running instance, for this hook call.
void set_transient(lua_State* lua, std::string_view name);
/// On either side: ends the life of such globals.
void clear_transients(Runtime& runtime);

/// Pushes one of the tables that the running instance owns beside its globals, and returns whether that is new.
bool push_belonging(lua_State* lua, const char* name);

} // namespace troupe::lua
