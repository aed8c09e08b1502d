#include "troupe/backends/lua/environment.hpp"

#include "troupe/backends/lua/declared.hpp"

#include <utility>

namespace troupe::lua {
namespace {

/// Pushes what the table in `slot` has under the key at `key`, and returns its type.
int look_up(lua_State* lua, Slot slot, int key) {
    Runtime::of(lua).push(lua, slot);
    lua_pushvalue(lua, key);
    const int type = lua_rawget(lua, -2);
    lua_replace(lua, -2);
    return type;
}

void store_transient(lua_State* lua, int key, int value) {
    Runtime& runtime = Runtime::of(lua);
    runtime.has_transients = true;
    runtime.push(lua, Slot::Transient);
    lua_pushvalue(lua, key);
    lua_pushvalue(lua, value);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

/// A call that began before a reload still sees the globals that vanished in it. Pushes their table, and then the
/// value.
bool find_dormant(lua_State* lua, int key) {
    if (!Runtime::of(lua).call.is_stale) return false;
    push_belonging(lua, "vanished");
    lua_pushvalue(lua, key);
    return lua_rawget(lua, -2) != LUA_TNIL;
}

int read_missing_global(lua_State* lua) {
    const Runtime& runtime = Runtime::of(lua);
    if (runtime.has_transients && look_up(lua, Slot::Transient, 2) != LUA_TNIL) return 1;
    switch (look_up(lua, Slot::Watched, 2)) {
    case LUA_TLIGHTUSERDATA:
        if (invoke(lua, *static_cast<const ScriptFunction*>(lua_touserdata(lua, -1))) == 0) return 0;
        // So that it is built once, and is the same table each time that the call names it.
        if (lua_istable(lua, -1)) store_transient(lua, 2, lua_gettop(lua));
        return 1;
    case LUA_TBOOLEAN: runtime.push(lua, Slot::Environment); return 1;
    default: return find_dormant(lua, 2) ? 1 : 0;
    }
}

int write_new_global(lua_State* lua) {
    Runtime& runtime = Runtime::of(lua);
    const int watched = look_up(lua, Slot::Watched, 2);
    if (watched == LUA_TNUMBER) runtime.hooks_assigned |= static_cast<std::uint32_t>(lua_tointeger(lua, -1));
    if (watched == LUA_TLIGHTUSERDATA || (runtime.has_transients && look_up(lua, Slot::Transient, 2) != LUA_TNIL)) {
        store_transient(lua, 2, 3);
        return 0;
    }
    if (find_dormant(lua, 2)) lua_copy(lua, -2, 1);
    lua_settop(lua, 3);
    lua_rawset(lua, 1);
    return 0;
}

/// Pops a value, and sets it in the table in `slot`.
void set_named(lua_State* lua, Slot slot, std::string_view name) {
    Runtime::of(lua).push(lua, slot);
    push_text(lua, name);
    lua_rotate(lua, -3, -1);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

void push_weak_table(lua_State* lua) {
    lua_newtable(lua);
    lua_createtable(lua, 0, 1);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
}

} // namespace

void open_environments(lua_State* lua) {
    Runtime& runtime = Runtime::of(lua);
    for (const Slot slot : {Slot::Shared, Slot::Watched, Slot::Transient, Slot::Planted, Slot::Views}) {
        lua_newtable(lua);
        runtime.set(lua, slot);
    }
    for (const Slot slot : {Slot::Belongings, Slot::Traversals}) {
        push_weak_table(lua);
        runtime.set(lua, slot);
    }

    lua_createtable(lua, 0, 3);
    runtime.push(lua, Slot::Shared);
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, read_missing_global);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, write_new_global);
    lua_setfield(lua, -2, "__newindex");
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
    runtime.set(lua, Slot::EnvironmentMetatable);

    lua_pushboolean(lua, 1);
    set_named(lua, Slot::Watched, "_G");
    lua_newtable(lua);
    for (const ScriptHookInfo& info : script_hooks()) {
        for (const int which : {0, 1}) {
            const std::string_view name = which == 0 ? info.name : info.other_name;
            if (name.empty()) continue;
            push_text(lua, name);
            lua_rawseti(lua, -2, number_of_name(info.hook, which));
            lua_pushinteger(lua, bit_of_name(info.hook, which));
            set_named(lua, Slot::Watched, name);
        }
    }
    runtime.set(lua, Slot::HookNames);
}

void push_new_environment(lua_State* lua) {
    lua_newtable(lua);
    Runtime::of(lua).push(lua, Slot::EnvironmentMetatable);
    lua_setmetatable(lua, -2);
}

void share(lua_State* lua, std::string_view name) {
    set_named(lua, Slot::Shared, name);
    lua_pushnil(lua);
    set_named(lua, Slot::Watched, name);
}

void add_context_global(lua_State* lua, const ScriptFunction& global) {
    lua_pushnil(lua);
    set_named(lua, Slot::Shared, global.name);
    lua_pushlightuserdata(lua, const_cast<ScriptFunction*>(&global));
    set_named(lua, Slot::Watched, global.name);
}

void set_transient(lua_State* lua, std::string_view name) {
    const int value = lua_gettop(lua);
    const int key = value + 1;
    push_text(lua, name);
    store_transient(lua, key, value);
    // A shared global would be found first, so this one must go where the instance's own are; those still hide it.
    if (look_up(lua, Slot::Shared, key) != LUA_TNIL &&
        (look_up(lua, Slot::Environment, key) == LUA_TNIL || look_up(lua, Slot::Planted, key) != LUA_TNIL)) {
        for (const Slot slot : {Slot::Planted, Slot::Environment}) {
            lua_pushvalue(lua, value);
            set_named(lua, slot, name);
        }
    }
    lua_settop(lua, value - 1);
}

void clear_transients(Runtime& runtime) {
    if (!std::exchange(runtime.has_transients, false)) return;
    lua_State* lua = runtime.main();
    // Storing nil never allocates.
    const auto erase_key_from = [lua](int table) {
        lua_pushvalue(lua, -1);
        lua_pushnil(lua);
        lua_rawset(lua, table);
    };
    runtime.push(lua, Slot::Environment);
    const int environment = lua_gettop(lua);
    for (const Slot slot : {Slot::Transient, Slot::Planted}) {
        runtime.push(lua, slot);
        for (lua_pushnil(lua); lua_next(lua, environment + 1) != 0;) {
            lua_pop(lua, 1);
            erase_key_from(environment + 1);
            if (slot == Slot::Planted) erase_key_from(environment);
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

bool push_belonging(lua_State* lua, const char* name) {
    Runtime& runtime = Runtime::of(lua);
    runtime.push(lua, Slot::Belongings);
    runtime.push(lua, Slot::Environment);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        // The table of all instances is no value of the script's, so it grows outside the limits.
        guarded(lua, [&] {
            runtime.protect([&](lua_State* main) {
                runtime.push(main, Slot::Belongings);
                runtime.push(main, Slot::Environment);
                lua_newtable(main);
                lua_rawset(main, 1);
            });
        });
        lua_pop(lua, 1);
        runtime.push(lua, Slot::Environment);
        lua_rawget(lua, -2);
    }
    const bool is_new = luaL_getsubtable(lua, -1, name) == 0;
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    return is_new;
}

} // namespace troupe::lua
