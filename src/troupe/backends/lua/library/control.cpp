// All that catches errors or yields. A limit passes through each of these, and the thread that the host runs a hook on
// is shown to the script as Lua's main one, which it can neither resume nor yield from.

#include "troupe/backends/lua/library/library.hpp"

namespace troupe::lua {
namespace {

/// An error may have left modules half loaded.
void unwind_loading(lua_State* lua, std::size_t depth) {
    std::vector<const Chunk*>& loading = Runtime::of(lua).loading;
    while (loading.size() > depth) loading.pop_back();
}

/// The stack is the handler or nil, `true`, and then the results or the error.
int finish_catching(lua_State* lua, int status, lua_KContext depth) {
    pass_on_limit(lua);
    if (status == LUA_OK || status == LUA_YIELD) return lua_gettop(lua) - 1;
    // Raising and catching is as slow as many calls.
    charge(lua, 16);
    unwind_loading(lua, static_cast<std::size_t>(depth));
    lua_pushboolean(lua, 0);
    lua_insert(lua, -2);
    return 2;
}

/// The stack is the handler or nil, the function and its arguments.
int call_catching(lua_State* lua) {
    lua_pushboolean(lua, 1);
    lua_insert(lua, 2);
    const auto depth = static_cast<lua_KContext>(Runtime::of(lua).loading.size());
    const int status =
        lua_pcallk(lua, lua_gettop(lua) - 3, LUA_MULTRET, lua_isnil(lua, 1) ? 0 : 1, depth, finish_catching);
    return finish_catching(lua, status, depth);
}

int base_pcall(lua_State* lua) {
    luaL_checkany(lua, 1);
    lua_pushnil(lua);
    lua_insert(lua, 1);
    return call_catching(lua);
}

/// The handler of a limit that the count hook raised would run with that hook off.
int handle_unless_stopped(lua_State* lua) {
    if (Runtime::of(lua).is_stopped()) return 1;
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 1);
    return 1;
}

int base_xpcall(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, handle_unless_stopped, 1);
    lua_copy(lua, 1, 2);
    lua_replace(lua, 1);
    return call_catching(lua);
}

int base_wait(lua_State* lua) {
    Call& call = Runtime::of(lua).call;
    pass_on_limit(lua);
    if (lua_type(lua, 1) != LUA_TNUMBER) {
        refuse(lua, "FunctionNotFound", "parameter `secs` of `wait` must be a number, not {}", luaL_typename(lua, 1));
    }
    const char* place = call.no_waiting;
    if (place == nullptr && lua != call.thread) place = "inside a script's own coroutine";
    if (place == nullptr && lua_isyieldable(lua) == 0) place = "inside a built-in's callback or a module's top level";
    if (place != nullptr) refuse(lua, "WaitNotAllowed", "`wait` cannot be used {}", place);
    call.wait_seconds = lua_tonumber(lua, 1);
    return lua_yield(lua, 0);
}

enum class Status : std::uint8_t { Running, Normal, Suspended, Dead };
constexpr std::array status_names{"running", "normal", "suspended", "dead"};

Status status_of(lua_State* lua, lua_State* coroutine) {
    const Runtime& runtime = Runtime::of(lua);
    if (coroutine == runtime.main()) return lua == runtime.call.thread ? Status::Running : Status::Normal;
    if (coroutine == lua) return Status::Running;
    if (Runtime::is_halted(coroutine)) return Status::Dead;
    if (lua_status(coroutine) != LUA_OK) return lua_status(coroutine) == LUA_YIELD ? Status::Suspended : Status::Dead;
    lua_Debug frame;
    if (lua_getstack(coroutine, 0, &frame) != 0) return Status::Normal;
    return lua_gettop(coroutine) == 0 ? Status::Dead : Status::Suspended;
}

lua_State* coroutine_at(lua_State* lua, int index) {
    luaL_argexpected(lua, lua_isthread(lua, index), index, "coroutine");
    return lua_tothread(lua, index);
}

/// Once `coroutine` has had its turn.
void pass_on_limit_from(lua_State* lua, lua_State* coroutine) {
    Runtime& runtime = Runtime::of(lua);
    runtime.call.caller = lua;
    if (!runtime.is_stopped()) return;
    runtime.halt(coroutine);
    runtime.raise(lua);
}

/// Returns how many results it pushed, or -1 with an error pushed.
int run_coroutine(lua_State* lua, lua_State* coroutine, int arguments) {
    const Status status = status_of(lua, coroutine);
    if (status != Status::Suspended) {
        lua_pushfstring(lua, "cannot resume %s coroutine", status == Status::Dead ? "dead" : "non-suspended");
        return -1;
    }
    charge(lua, 1 + (static_cast<std::size_t>(arguments) / items_per_operation));
    if (lua_checkstack(coroutine, arguments) == 0) luaL_error(lua, "stack overflow (too many arguments to resume)");
    lua_xmove(lua, coroutine, arguments);
    const std::size_t depth = Runtime::of(lua).loading.size();
    int results = 0;
    const bool has_failed = lua_resume(coroutine, lua, arguments, &results) > LUA_YIELD;
    pass_on_limit_from(lua, coroutine);
    unwind_loading(lua, depth);
    if (has_failed) {
        lua_xmove(coroutine, lua, 1);
        return -1;
    }
    if (lua_checkstack(lua, results + 1) == 0) {
        lua_pop(coroutine, results);
        luaL_error(lua, "stack overflow (too many results to resume)");
    }
    lua_xmove(coroutine, lua, results);
    return results;
}

/// Runs its `__close` handlers. False, with the error pushed, if it had died of one or they raise one.
bool close_coroutine(lua_State* lua, lua_State* coroutine) {
    if (Runtime::is_halted(coroutine)) return true;
    const int status = lua_closethread(coroutine, lua);
    pass_on_limit_from(lua, coroutine);
    if (status != LUA_OK) lua_xmove(coroutine, lua, 1);
    return status == LUA_OK;
}

int coroutine_create(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    // It counts its instructions for itself, and may end before its first tick.
    charge(lua, operations_per_tick);
    lua_State* coroutine = lua_newthread(lua);
    Runtime::start_counting(coroutine);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, coroutine, 1);
    return 1;
}

int coroutine_resume(lua_State* lua) {
    const int results = run_coroutine(lua, coroutine_at(lua, 1), lua_gettop(lua) - 1);
    const int count = results < 0 ? 2 : results + 1;
    lua_pushboolean(lua, results < 0 ? 0 : 1);
    lua_insert(lua, -count);
    return count;
}

int resume_wrapped(lua_State* lua) {
    lua_State* coroutine = lua_tothread(lua, lua_upvalueindex(1));
    const bool was_suspended = status_of(lua, coroutine) == Status::Suspended;
    const int results = run_coroutine(lua, coroutine, lua_gettop(lua));
    if (results >= 0) return results;
    if (!was_suspended) return luaL_error(lua, "%s", lua_tostring(lua, -1));
    close_coroutine(lua, coroutine);
    return lua_error(lua);
}

int coroutine_wrap(lua_State* lua) {
    coroutine_create(lua);
    lua_pushcclosure(lua, resume_wrapped, 1);
    return 1;
}

int coroutine_close(lua_State* lua) {
    lua_State* coroutine = coroutine_at(lua, 1);
    const Status status = status_of(lua, coroutine);
    if (status < Status::Suspended) {
        return luaL_error(lua, "cannot close a %s coroutine", status_names[std::to_underlying(status)]);
    }
    const bool is_clean = close_coroutine(lua, coroutine);
    lua_pushboolean(lua, is_clean ? 1 : 0);
    if (!is_clean) lua_insert(lua, -2);
    return is_clean ? 1 : 2;
}

int coroutine_status(lua_State* lua) {
    lua_pushstring(lua, status_names[std::to_underlying(status_of(lua, coroutine_at(lua, 1)))]);
    return 1;
}

int coroutine_running(lua_State* lua) {
    const bool is_hosts = lua == Runtime::of(lua).call.thread;
    if (is_hosts) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    } else {
        lua_pushthread(lua);
    }
    lua_pushboolean(lua, is_hosts ? 1 : 0);
    return 2;
}

int coroutine_isyieldable(lua_State* lua) {
    lua_State* coroutine = lua_isnone(lua, 1) ? lua : coroutine_at(lua, 1);
    lua_pushboolean(lua, coroutine != Runtime::of(lua).call.thread ? lua_isyieldable(coroutine) : 0);
    return 1;
}

int coroutine_yield(lua_State* lua) {
    if (lua == Runtime::of(lua).call.thread) {
        refuse(lua, "WaitNotAllowed", "attempt to yield from outside a coroutine; a hook pauses with `wait`");
    }
    return lua_yield(lua, lua_gettop(lua));
}

} // namespace

void adapt_catching(lua_State* lua) {
    static constexpr auto functions = std::to_array<luaL_Reg>(
        {{"pcall", base_pcall}, {"xpcall", base_xpcall}, {"wait", base_wait}, {nullptr, nullptr}});
    luaL_setfuncs(lua, functions.data(), 0);
}

void adapt_coroutines(lua_State* lua) {
    static constexpr auto functions = std::to_array<luaL_Reg>({
        {"close", coroutine_close},
        {"create", coroutine_create},
        {"isyieldable", coroutine_isyieldable},
        {"resume", coroutine_resume},
        {"running", coroutine_running},
        {"status", coroutine_status},
        {"wrap", coroutine_wrap},
        {"yield", coroutine_yield},
        {nullptr, nullptr},
    });
    luaL_setfuncs(lua, functions.data(), 0);
}

} // namespace troupe::lua
