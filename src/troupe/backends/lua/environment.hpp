#pragma once

// An instance's globals. A name is looked for in the instance's own table, then among the libraries and functions that
// all share, and only then among the context globals, so those cost nothing until they are read.

#include "troupe/backends/lua/runtime.hpp"
#include "troupe/script/script_function.hpp"

#include <map>

namespace troupe::lua {

class Overloads;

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

// For hints, on the C++ side. The views last until Lua next allocates.

/// A global that every script has.
struct HostGlobal {
    enum class Kind : std::uint8_t { Function, ContextGlobal, Other };

    Kind kind = Kind::Other;
    /// Of a function that was declared.
    const Overloads* overloads = nullptr;
};

[[nodiscard]] std::map<std::string_view, HostGlobal> host_globals(const Runtime& runtime);
/// All that the running instance, if there is one, can name.
[[nodiscard]] std::vector<std::string_view> global_names(const Runtime& runtime);
[[nodiscard]] std::vector<std::string_view> library_member_names(const Runtime& runtime);
/// Empty unless `library` is a read-only global, such as `math`.
[[nodiscard]] std::vector<std::string_view> names_in_library(const Runtime& runtime, std::string_view library);

} // namespace troupe::lua
