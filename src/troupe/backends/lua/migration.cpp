#include "troupe/backends/lua/migration.hpp"

#include "troupe/backends/lua/environment.hpp"
#include "troupe/backends/lua/library/ordered_keys.hpp"
#include "troupe/backends/lua/modules.hpp"
#include "troupe/backends/lua/top_level.hpp"

namespace troupe::lua {
namespace {

/// What the script's `rehearse` works with.
struct Rehearser {
    Runtime& runtime;
    WorldContext& context;
    GroupRun& run;
    std::size_t row;
    /// Of the newest version.
    Outcome outcome = Ending::Returned;

    /// `late_modules` is a list of paths on the stack of `lua`. One that fails now will do so again when it is
    /// required.
    bool rehearse(Version& version, lua_State* lua, int late_modules) {
        Outcome ending;
        run.rehearse([&] {
            ending = run_top_level(runtime, version, context, run, row);
            for (lua_Unsigned item = 1; ending && item <= lua_rawlen(lua, late_modules); ++item) {
                lua_State* thread = spare_thread(runtime);
                lua_pushcfunction(thread, require_module);
                lua_rawgeti(lua, late_modules, static_cast<lua_Integer>(item));
                lua_xmove(lua, thread, 1);
                [[maybe_unused]] const Outcome loaded = resume(runtime, thread, 1);
                recycle(runtime, thread);
                clear_transients(runtime);
            }
        });
        if (&version == runtime.versions.back().get()) outcome = ending;
        return ending.has_value();
    }
};

int rehearse_version(lua_State* lua) {
    Rehearser& rehearser = *static_cast<Rehearser*>(lua_touserdata(lua, lua_upvalueindex(1)));
    Version& version = *rehearser.runtime.versions[static_cast<std::size_t>(lua_tointeger(lua, 1))];
    bool has_run = false;
    guarded(lua, [&] { has_run = rehearser.rehearse(version, lua, 2); });
    if (!has_run) return 0;
    rehearser.runtime.push(lua, Slot::Environment);
    rehearser.runtime.push(lua, Slot::Locals);
    return 2;
}

int give_ordered_keys(lua_State* lua) {
    push_ordered_keys(lua, 1);
    return 1;
}

int give_definition(lua_State* lua) {
    lua_settop(lua, 1);
    lua_Debug info{};
    if (!lua_isfunction(lua, 1) || lua_iscfunction(lua, 1) != 0) {
        lua_pushnil(lua);
    } else {
        lua_getinfo(lua, ">Su", &info);
        lua_pushfstring(lua, "%s %d %d %d %d", info.short_src, info.linedefined, info.lastlinedefined,
                        int{info.nparams}, int{info.nups});
    }
    return 1;
}

int give_functions_in(lua_State* lua) {
    constexpr int deepest_level = 200;
    lua_State* coroutine = lua_tothread(lua, 1);
    lua_newtable(lua);
    if (coroutine == lua || lua_checkstack(coroutine, 1) == 0) return 1;
    lua_Debug frame{};
    int level = 0;
    for (; level < deepest_level && lua_getstack(coroutine, level, &frame) != 0; ++level) {
        lua_getinfo(coroutine, "f", &frame);
        lua_xmove(coroutine, lua, 1);
        lua_rawseti(lua, -2, level + 1);
    }
    if (level == 0 && lua_isfunction(coroutine, 1)) {
        lua_pushvalue(coroutine, 1);
        lua_xmove(coroutine, lua, 1);
        lua_rawseti(lua, -2, 1);
    }
    return 1;
}

void push_migration(lua_State* lua) {
    Runtime& runtime = Runtime::of(lua);
    if (runtime.push(lua, Slot::Migration) == LUA_TFUNCTION) return;
    lua_pop(lua, 1);
    const std::string_view source = migration_script();
    if (luaL_loadbufferx(lua, source.data(), source.size(), "=reload", "t") != LUA_OK) lua_error(lua);
    runtime.push(lua, Slot::Stock);
    for (const lua_CFunction open : {luaopen_debug, luaopen_math}) {
        lua_pushcfunction(lua, open);
        lua_call(lua, 0, 1);
    }
    lua_pushcfunction(lua, give_ordered_keys);
    lua_pushcfunction(lua, give_definition);
    lua_pushcfunction(lua, give_functions_in);
    runtime.push(lua, Slot::Belongings);
    runtime.push(lua, Slot::EnvironmentMetatable);
    runtime.push(lua, Slot::Vec3Metatable);
    lua_call(lua, 9, 1);
    lua_pushvalue(lua, -1);
    runtime.set(lua, Slot::Migration);
}

} // namespace

Outcome migrate(Runtime& runtime, const Version& from, WorldContext& context, GroupRun& run, std::size_t row) {
    Rehearser rehearser{runtime, context, run, row};
    runtime.protect([&](lua_State* lua) {
        push_migration(lua);
        runtime.push(lua, Slot::Environment);
        runtime.push(lua, Slot::Locals);
        lua_pushinteger(lua, static_cast<lua_Integer>(from.number));
        lua_pushinteger(lua, static_cast<lua_Integer>(runtime.versions.back()->number));
        lua_pushlightuserdata(lua, &rehearser);
        lua_pushcclosure(lua, rehearse_version, 1);
        lua_call(lua, 5, 1);
        runtime.set(lua, Slot::Locals);
    });
    return std::move(rehearser.outcome);
}

} // namespace troupe::lua
