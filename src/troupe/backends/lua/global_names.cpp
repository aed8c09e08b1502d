#include "troupe/backends/lua/global_names.hpp"

#include "troupe/backends/lua/declared.hpp"

#include <algorithm>
#include <new>

namespace troupe::lua {
namespace {

/// For the value on top of the stack.
void append_keys(lua_State* lua, std::vector<std::string_view>& names) {
    if (!lua_istable(lua, -1)) return;
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING) names.push_back(text_at(lua, -2));
    }
}

} // namespace

std::map<std::string_view, HostGlobal> host_globals(const Runtime& runtime) {
    lua_State* lua = runtime.main();
    if (lua_checkstack(lua, 4) == 0) throw std::bad_alloc{};
    std::map<std::string_view, HostGlobal> globals;
    for (const Slot slot : {Slot::Shared, Slot::Watched}) {
        runtime.push(lua, slot);
        for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
            const bool is_hook = slot == Slot::Watched && lua_type(lua, -1) == LUA_TNUMBER;
            if (is_hook || lua_type(lua, -2) != LUA_TSTRING) continue;
            HostGlobal& global = globals[text_at(lua, -2)];
            if (lua_isfunction(lua, -1)) global = {HostGlobal::Kind::Function, overloads_at(lua, -1)};
            if (slot == Slot::Watched && lua_islightuserdata(lua, -1)) global.kind = HostGlobal::Kind::ContextGlobal;
        }
        lua_pop(lua, 1);
    }
    return globals;
}

std::vector<std::string_view> global_names(const Runtime& runtime) {
    lua_State* lua = runtime.main();
    if (lua_checkstack(lua, 3) == 0) throw std::bad_alloc{};
    std::vector<std::string_view> names;
    for (const Slot slot : {Slot::Shared, Slot::Watched, Slot::Transient, Slot::Environment}) {
        runtime.push(lua, slot);
        append_keys(lua, names);
        lua_pop(lua, 1);
    }
    if (!runtime.versions.empty()) names.append_range(runtime.versions.back()->declared);
    // Of two that are equally near the first is offered, and Lua's order varies between runs.
    std::ranges::sort(names);
    return names;
}

std::vector<std::string_view> names_in_library(const Runtime& runtime, std::string_view library) {
    lua_State* lua = runtime.main();
    if (lua_checkstack(lua, 7) == 0) throw std::bad_alloc{};
    std::vector<std::string_view> names;
    runtime.push(lua, Slot::Views);
    runtime.push(lua, Slot::Shared);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || text_at(lua, -2) != library) continue;
        lua_rawget(lua, -4);
        append_keys(lua, names);
    }
    lua_pop(lua, 2);
    std::ranges::sort(names);
    return names;
}

std::vector<std::string_view> library_member_names(const Runtime& runtime) {
    lua_State* lua = runtime.main();
    if (lua_checkstack(lua, 5) == 0) throw std::bad_alloc{};
    std::vector<std::string_view> names;
    runtime.push(lua, Slot::Views);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) append_keys(lua, names);
    lua_pop(lua, 1);
    std::ranges::sort(names);
    return names;
}

} // namespace troupe::lua
