#include "troupe/backends/lua/runtime.hpp"

#include "troupe/backends/lua/errors.hpp"
#include "troupe/base/derived_limits.hpp"
#include "troupe/base/text.hpp"
#include "troupe/vm/fault.hpp"

#include <new>

namespace troupe::lua {
namespace {

int run_protected(lua_State* lua) {
    const auto& work = *static_cast<const FunctionRef<void(lua_State*)>*>(lua_touserdata(lua, 1));
    lua_pop(lua, 1);
    work(lua);
    return 0;
}

[[noreturn]] void throw_failure(Failure failure) {
    throw vm::Fault{.kind = failure.is_limit ? vm::Fault::Kind::Limit : vm::Fault::Kind::Error,
                    .code = std::move(failure.code),
                    .message = std::move(failure.message),
                    .hint = std::move(failure.hint)};
}

} // namespace

Runtime::Runtime(const Limits& limits, std::shared_ptr<const ScriptBindings> bindings)
    : meter(limits), limits_(&limits), bindings_(std::move(bindings)), main_(lua_newstate(Meter::allocate, &meter)) {
    if (main_ == nullptr) throw std::bad_alloc{};
    *static_cast<Runtime**>(lua_getextraspace(main_)) = this;
    try {
        protect([this](lua_State* lua) {
            for (int& key : keys_) {
                lua_pushboolean(lua, 0);
                key = luaL_ref(lua, LUA_REGISTRYINDEX);
            }
        });
    } catch (...) {
        lua_close(main_);
        throw;
    }
}

Runtime::~Runtime() {
    call = {};
    lua_close(main_);
}

void Runtime::protect(FunctionRef<void(lua_State*)> work) {
    if (lua_checkstack(main_, 2) == 0) throw std::bad_alloc{};
    const bool was_enforcing = meter.set_enforcing(false);
    lua_State* const caller = call.caller;
    lua_pushcfunction(main_, run_protected);
    lua_pushlightuserdata(main_, &work);
    const int status = lua_pcall(main_, 1, 0, 0);
    call.caller = caller;
    meter.set_enforcing(was_enforcing);
    if (status == LUA_OK) return;

    // Popping frees nothing until Lua next allocates.
    const std::string_view text = lua_type(main_, -1) == LUA_TSTRING ? text_at(main_, -1) : "Lua raised an error";
    lua_pop(main_, 1);
    if (is_stopped()) {
        Failure failure = stop_ ? Failure{stop_->code, stop_->message, stop_->hint, true} : breach();
        clear_stop();
        throw_failure(std::move(failure));
    }
    if (status == LUA_ERRMEM) throw std::bad_alloc{};
    if (!raised_.message.empty() && text.ends_with(raised_.message)) throw_failure(raised_);
    vm::fail("HostException", as_utf8(text));
}

void Runtime::count_instructions(lua_State* lua, lua_Debug* /*event*/) {
    Runtime& runtime = of(lua);
    if (runtime.is_stopped() || !runtime.meter.tick()) runtime.raise(lua);
}

void Runtime::halt(lua_State* thread) noexcept {
    // Its `__close` handlers then fail at their first instruction.
    if (thread != main_) lua_sethook(thread, count_instructions, LUA_MASKCOUNT, 1);
    if (stop_ && stop_->line != 0) return;
    try {
        stop_ = describe(*this, thread, stop_ ? Failure{stop_->code, stop_->message, stop_->hint} : breach());
    } catch (const std::bad_alloc&) {
        meter.set_breach(Meter::Breach::Heap);
    }
}

void Runtime::note_exception(lua_State* lua) noexcept {
    try {
        Failure failure = current_failure();
        if (failure.is_limit) {
            stop_ = describe(*this, lua, failure);
        } else {
            raised_ = std::move(failure);
        }
    } catch (const std::bad_alloc&) {
        meter.set_breach(Meter::Breach::Heap);
    }
}

void Runtime::raise(lua_State* lua) {
    if (is_stopped()) {
        halt(lua);
        lua_pushboolean(lua, 0);
    } else {
        luaL_where(lua, 1);
        push_text(lua, raised_.message);
        lua_concat(lua, 2);
    }
    lua_error(lua);
    std::unreachable();
}

CallError Runtime::take_error(lua_State* thread) {
    if (!is_stopped()) return describe_error(*this, thread, raised_);
    halt(thread);
    CallError error{stop_ ? std::move(*stop_) : describe(*this, thread, breach()), true};
    clear_stop();
    return error;
}

void Runtime::clear_stop() {
    stop_.reset();
    meter.set_breach(Meter::Breach::None);
}

Failure Runtime::breach() const {
    try {
        switch (meter.breach()) {
        case Meter::Breach::Operations:
            vm::fail_limit("OperationLimit", "the operations in one call", limits_->operations, "operations");
        case Meter::Breach::ProcessorTime:
            vm::fail_limit("OperationLimit", "the processor time of one call, in seconds,",
                           static_cast<std::uint64_t>(seconds_per_call(*limits_)), "operations");
        case Meter::Breach::CallChain:
            return {"CallDepthLimit", "this call follows `__call` metamethods and reaches no function", {}, true};
        case Meter::Breach::ValueSize:
            vm::fail_limit("ValueSizeLimit", "the size of one value, in bytes,", limits_->value_bytes, "value_bytes");
        default: vm::fail_limit("HeapLimit", "the script's memory, in bytes,", meter.heap_limit(), "heap_bytes");
        }
    } catch (const vm::Fault&) {
        return current_failure();
    }
}

ScriptPlace Runtime::place() const {
    return place_in(*this, call.caller);
}

void Runtime::charge(std::uint64_t operations) const {
    if (!meter.charge(operations)) throw_failure(breach());
}

void throw_error(const char* code, std::string message) {
    vm::fail(code, std::move(message));
}

} // namespace troupe::lua
