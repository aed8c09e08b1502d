#pragma once

// Runs a script's functions, from the C++ side. Every call runs on a Lua thread, so that it can be suspended and its
// stack read after an error; one thread serves call after call until one of them waits.

#include "troupe/backends/lua/runtime.hpp"

#include <expected>

namespace troupe::lua {

enum class Ending : std::uint8_t { Returned, Waiting };
using Outcome = std::expected<Ending, CallError>;

/// The thread for the next call, with nothing on its stack.
[[nodiscard]] lua_State* spare_thread(Runtime& runtime);

/// Calls the function that lies under `arguments` on `thread`, or goes on after a `wait`, as `runtime.call` and with a
/// fresh budget. Any results are left on the thread. True if it simply returned; otherwise ask `outcome_of`.
[[nodiscard]] inline bool run_thread(Runtime& runtime, lua_State* thread, int arguments, int& results) {
    runtime.call.thread = thread;
    runtime.loading.clear();
    Runtime::start_counting(thread);
    runtime.meter.begin_call();
    const int status = lua_resume(thread, nullptr, arguments, &results);
    runtime.meter.end_call();
    runtime.call.caller = thread;
    return status == LUA_OK && !runtime.is_stopped();
}
[[nodiscard]] Outcome outcome_of(Runtime& runtime, lua_State* thread);

/// Both of those.
[[nodiscard]] Outcome resume(Runtime& runtime, lua_State* thread, int arguments);

/// Ends the use of a thread that is not waiting, and takes its key in the registry if it is not the spare one.
void recycle(Runtime& runtime, lua_State* thread, int key = LUA_NOREF);

/// In a `catch`: an error that arose outside the script's code.
[[nodiscard]] CallError error_of_host(Runtime& runtime);

} // namespace troupe::lua
