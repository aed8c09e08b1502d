#include "troupe/backends/lua/calls.hpp"

#include "troupe/backends/lua/errors.hpp"

namespace troupe::lua {
namespace {

void give_a_place(const Runtime& runtime, Diagnostic& error) {
    if (!error.file.empty()) return;
    error = runtime.versions.back()->main->file->error({}, Phase::Runtime, error.code, error.message, error.hint);
}

CallError end_in_error(Runtime& runtime, lua_State* thread) {
    CallError error = runtime.take_error(thread);
    give_a_place(runtime, error.diagnostic);
    // Lua switches the count hook off in a thread that died inside it, so nothing more may run there.
    if (Runtime::is_halted(thread)) return error;
    runtime.meter.set_enforcing(true);
    lua_closethread(thread, nullptr);
    runtime.meter.end_call();
    runtime.clear_stop();
    return error;
}

} // namespace

lua_State* spare_thread(Runtime& runtime) {
    if (runtime.spare_thread.first == nullptr) [[unlikely]] {
        runtime.protect([&](lua_State* lua) {
            lua_State* thread = lua_newthread(lua);
            runtime.spare_thread = {thread, luaL_ref(lua, LUA_REGISTRYINDEX)};
        });
    }
    return runtime.spare_thread.first;
}

Outcome outcome_of(Runtime& runtime, lua_State* thread) {
    if (lua_status(thread) == LUA_YIELD && !runtime.is_stopped()) return Ending::Waiting;
    return std::unexpected{end_in_error(runtime, thread)};
}

Outcome resume(Runtime& runtime, lua_State* thread, int arguments) {
    int results = 0;
    return run_thread(runtime, thread, arguments, results) ? Ending::Returned : outcome_of(runtime, thread);
}

void recycle(Runtime& runtime, lua_State* thread, int key) {
    runtime.call.thread = nullptr;
    runtime.call.caller = nullptr;
    const bool is_spare = thread == runtime.spare_thread.first;
    if (lua_status(thread) == LUA_OK && !Runtime::is_halted(thread)) [[likely]] {
        lua_settop(thread, 0);
        if (is_spare) return;
        if (runtime.spare_thread.first == nullptr) {
            runtime.spare_thread = {thread, key};
            return;
        }
    }
    if (is_spare) key = std::exchange(runtime.spare_thread, {nullptr, LUA_NOREF}).second;
    luaL_unref(runtime.main(), LUA_REGISTRYINDEX, key);
}

CallError error_of_host(Runtime& runtime) {
    const Failure failure = current_failure();
    runtime.clear_stop();
    CallError error{describe(runtime, nullptr, failure), failure.is_limit};
    give_a_place(runtime, error.diagnostic);
    return error;
}

} // namespace troupe::lua
