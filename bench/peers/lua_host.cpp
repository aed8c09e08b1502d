// The least that runs the Lua workloads: one state, an environment for each entity, a `lua_pcall` for each update, and
// a count hook as often as Troupe's. It has no sandbox, limits on memory, diagnostics, undo or waits.

#include "common.hpp"
#include "troupe/base/math.hpp"

#include <lua.hpp>

#include <array>
#include <chrono>
#include <cstdlib>
#include <functional>
#include <memory>

namespace troupe::bench {
namespace {

constexpr int instructions_per_tick = 250;
constexpr int ticks_per_call = 200'000;

struct Host {
    std::vector<Transform> transforms;
    int current = 0;
    int ticks_left = 0;
    int vec3_metatable = LUA_NOREF;
};

Host& host_of(lua_State* lua) {
    return **static_cast<Host**>(lua_getextraspace(lua));
}

Transform& own_transform(lua_State* lua) {
    return host_of(lua).transforms[host_of(lua).current];
}

float float_at(lua_State* lua, int index) {
    return static_cast<float>(luaL_checknumber(lua, index));
}

Vec3 vector_at(lua_State* lua, int index) {
    if (lua_type(lua, index) == LUA_TNUMBER) {
        const float part = float_at(lua, index);
        return {part, part, part};
    }
    for (const char* part : {"x", "y", "z"}) lua_getfield(lua, index, part);
    const Vec3 vector{float_at(lua, -3), float_at(lua, -2), float_at(lua, -1)};
    lua_pop(lua, 3);
    return vector;
}

int give(lua_State* lua, Vec3 vector) {
    lua_createtable(lua, 0, 3);
    for (const auto& [name, part] : {std::pair{"x", vector.x}, {"y", vector.y}, {"z", vector.z}}) {
        lua_pushnumber(lua, part);
        lua_setfield(lua, -2, name);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, host_of(lua).vec3_metatable);
    lua_setmetatable(lua, -2);
    return 1;
}

template <class Operation>
int operate(lua_State* lua) {
    return give(lua, Operation{}(vector_at(lua, 1), vector_at(lua, 2)));
}

constexpr auto vector_functions = std::to_array<luaL_Reg>({
    {"__add", operate<std::plus<>>},
    {"__sub", operate<std::minus<>>},
    {"__mul", operate<std::multiplies<>>},
    {"normalize", [](lua_State* lua) { return give(lua, normalize(vector_at(lua, 1))); }},
    {"length",
     [](lua_State* lua) {
         lua_pushnumber(lua, length(vector_at(lua, 1)));
         return 1;
     }},
    {nullptr, nullptr},
});

constexpr auto global_functions = std::to_array<luaL_Reg>({
    {"vec3", [](lua_State* lua) { return give(lua, {float_at(lua, 1), float_at(lua, 2), float_at(lua, 3)}); }},
    {"position", [](lua_State* lua) { return give(lua, own_transform(lua).translation); }},
    {"entity_index",
     [](lua_State* lua) {
         lua_pushinteger(lua, host_of(lua).current);
         return 1;
     }},
    {"set_position",
     [](lua_State* lua) {
         own_transform(lua).translation = vector_at(lua, 1);
         return 0;
     }},
    {"translate",
     [](lua_State* lua) {
         own_transform(lua).translation = own_transform(lua).translation + vector_at(lua, 1);
         return 0;
     }},
    {"rotate_y",
     [](lua_State* lua) {
         rotate_y(own_transform(lua), float_at(lua, 1));
         return 0;
     }},
    {nullptr, nullptr},
});

void count_tick(lua_State* lua, lua_Debug* /*event*/) {
    if (--host_of(lua).ticks_left < 0) luaL_error(lua, "too many instructions");
}

void expect_success(lua_State* lua, int status) {
    if (status == LUA_OK) return;
    std::println(stderr, "error: {}", lua_tostring(lua, -1));
    std::exit(1);
}

void call(lua_State* lua, int arguments) {
    host_of(lua).ticks_left = ticks_per_call;
    expect_success(lua, lua_pcall(lua, arguments, 0, 0));
}

void run_script(const char* path, int count, int frames) {
    constexpr int chunk = 1;
    constexpr int environment_metatable = 2;
    constexpr int updates = 3;
    Host host{std::vector<Transform>(count)};
    const std::unique_ptr<lua_State, decltype(&lua_close)> state{luaL_newstate(), lua_close};
    lua_State* lua = state.get();
    *static_cast<Host**>(lua_getextraspace(lua)) = &host;
    luaL_openlibs(lua);
    lua_sethook(lua, count_tick, LUA_MASKCOUNT, instructions_per_tick);

    lua_newtable(lua);
    luaL_setfuncs(lua, vector_functions.data(), 0);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "__index");
    host.vec3_metatable = luaL_ref(lua, LUA_REGISTRYINDEX);
    expect_success(lua, luaL_loadfile(lua, path));
    lua_newtable(lua);
    lua_pushglobaltable(lua);
    luaL_setfuncs(lua, global_functions.data(), 0);
    lua_setfield(lua, environment_metatable, "__index");
    lua_createtable(lua, count, 0);

    for (host.current = 0; host.current < count; ++host.current) {
        // The chunk is compiled once, and takes a fresh `_ENV` from an empty one for each entity.
        expect_success(lua, luaL_loadstring(lua, ""));
        lua_upvaluejoin(lua, chunk, 1, -1, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, environment_metatable);
        lua_setmetatable(lua, -2);
        const int environment = lua_gettop(lua);
        lua_pushvalue(lua, environment);
        lua_setupvalue(lua, chunk, 1);
        lua_pushvalue(lua, chunk);
        call(lua, 0);
        if (lua_getfield(lua, environment, "init") == LUA_TFUNCTION) call(lua, 0);
        lua_getfield(lua, environment, "update");
        lua_rawseti(lua, updates, host.current + 1);
        lua_settop(lua, updates);
    }

    std::vector<double> frame_ms(frames);
    for (double& elapsed : frame_ms) {
        const auto start = std::chrono::steady_clock::now();
        for (host.current = 0; host.current < count; ++host.current) {
            lua_rawgeti(lua, updates, host.current + 1);
            lua_pushnumber(lua, 1.0 / 60.0);
            call(lua, 1);
        }
        elapsed = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    print_report(host.transforms, std::move(frame_ms));
}

} // namespace
} // namespace troupe::bench

int main(int argc, char** argv) {
    const int count = argc == 6 ? std::atoi(argv[3]) : 0;
    const int frames = argc == 6 ? std::atoi(argv[5]) : 0;
    if (count < 1000 || frames < 1) {
        std::println(stderr, "usage: troupe_bench_lua SCRIPT --count N --frames N, with at least 1000 entities");
        return 2;
    }
    troupe::bench::run_script(argv[1], count, frames);
    return 0;
}
