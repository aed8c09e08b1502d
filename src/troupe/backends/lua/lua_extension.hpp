#pragma once

// For an extension that gives Lua something of its own. Most need only `ScriptExtension::declare`.
//
// The typed functions here are safe. The raw ones hand over a `lua_State`, for which you include <lua.hpp> and link
// `troupe::lua`. Lua is built as C: where it raises an error, it jumps over the destructors of your objects.

#include "troupe/script/script_api.hpp"
#include "troupe/script/script_value.hpp"

#include <string_view>
#include <utility>

struct lua_State;

namespace troupe {

/// What `ScriptExtension::register_lua_functions` adds to. All instances of the script file see what it names.
class LuaFunctions {
public:
    /// As `ScriptApi::function`, for Lua alone:
    ///
    ///     lua.function("inventory_add", {"item"}, [](CommandContext& self, std::string item) {
    ///         self.push_command({.name = "inventory_add", .args = {{"item", std::move(item)}}});
    ///     });
    template <class Callable>
    void function(std::string_view name, ScriptApi::Names parameters, Callable callable) {
        api().function(name, parameters, {}, std::move(callable));
    }

    /// The script file's state, with room for 20 values on its stack.
    [[nodiscard]] virtual lua_State* state() = 0;
    /// Pops a value from that stack, and makes it a global unless a later extension has the name.
    virtual void set_global(std::string_view name) = 0;
    /// Does so with a `lua_CFunction`. An exception that it throws becomes the script's error.
    virtual void raw_function(std::string_view name, int (*raw)(lua_State*)) = 0;

    /// For a raw function: the context of the hook call that it is in, or null if it is in none.
    [[nodiscard]] static WorldContext* context_of(lua_State* state);

protected:
    ~LuaFunctions() = default;
    [[nodiscard]] virtual ScriptApi& api() = 0;
};

/// What `ScriptExtension::setup_lua_context` adds to: globals of one instance, for the hook call that is about to be
/// made. They are not among its variables, and one of those with the same name hides them.
class LuaScope {
public:
    virtual void set(std::string_view name, const ScriptValue& value) = 0;

    /// The script file's state, with room for 20 values on its stack. Here `lua_setglobal` too sets such a global.
    [[nodiscard]] virtual lua_State* state() = 0;
    /// Pops a value from that stack, and does as `set` does.
    virtual void set_global(std::string_view name) = 0;

protected:
    ~LuaScope() = default;
};

} // namespace troupe
