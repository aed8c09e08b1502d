#include "troupe/objects/js/engine.hpp"

#include <algorithm>
#include <new>
#include <pthread.h>

namespace troupe::js {
namespace {

constexpr std::uint64_t operations_per_job = 10;
constexpr std::size_t most_rejections = 256;

/// About 2,000 calls deep, where the thread has the room.
constexpr std::size_t most_stack = 3U << 20U;
/// For our own functions that the deepest call makes, and the log's listeners.
constexpr std::size_t spare_stack = 256U << 10U;

} // namespace

Engine::Engine(const Limits& limits) : meter_(limits), context_(JS_NewContext(heap_.runtime())) {
    if (context_ == nullptr) throw std::bad_alloc{};
    JS_SetRuntimeOpaque(runtime(), this);
    JS_SetInterruptHandler(
        runtime(), [](JSRuntime*, void* self) { return static_cast<Engine*>(self)->should_interrupt() ? 1 : 0; }, this);
    JS_SetHostPromiseRejectionTracker(
        runtime(),
        [](JSContext*, JSValue promise, JSValue reason, int is_handled, void* self) {
            static_cast<Engine*>(self)->track(promise, reason, is_handled != 0);
        },
        this);
    rejections_.reserve(most_rejections);
    error_class_ = Value{context_, JS_GetGlobalObject(context_)}["Error"];
}

void Engine::measure_stack() {
    if (thread_ != std::this_thread::get_id()) {
        thread_ = std::this_thread::get_id();
        void* bottom = nullptr;
        std::size_t size = 0;
        if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
            pthread_attr_getstack(&attributes, &bottom, &size);
            pthread_attr_destroy(&attributes);
        }
        stack_bottom_ = reinterpret_cast<std::uintptr_t>(bottom);
        stack_top_ = stack_bottom_ + size;
    }
    const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    // A fibre's stack lies elsewhere, and its size cannot be known.
    const std::size_t room = here > stack_bottom_ && here < stack_top_ ? here - stack_bottom_ : spare_stack;
    JS_UpdateStackTop(runtime());
    JS_SetMaxStackSize(runtime(), std::min(most_stack, room - std::min(spare_stack, room / 2)));
}

std::optional<Fault> Engine::run(FunctionRef<void()> work) {
    struct Call {
        Meter& meter;
        ~Call() { meter.end_call(); }
    } const call{meter_};
    meter_.begin_call();
    std::optional<Fault> fault = run_trusted(work);
    if (meter_.breach() != Meter::Breach::None) {
        if (!fault) fault.emplace();
        fault->breach = meter_.breach();
        fault->witness = std::move(witness_);
    }
    return fault;
}

std::optional<Fault> Engine::run_trusted(FunctionRef<void()> work) {
    measure_stack();
    interrupts_ = 0;
    std::optional<Fault> fault;
    try {
        work();
    } catch (const Thrown&) {
        fault = Fault{take_exception(context_)};
    }
    run_jobs(fault);
    if (!fault && !rejections_.empty()) fault = Fault{rejections_.front().reason};
    rejections_.clear();
    return fault;
}

void Engine::run_jobs(std::optional<Fault>& fault) {
    while (JS_IsJobPending(runtime()) != 0) {
        meter_.charge(operations_per_job);
        // The queue cannot be emptied, but with no stack each job fails before it reaches a script's code.
        if (interrupts_ > 0) JS_SetMaxStackSize(runtime(), 1);
        JSContext* where = nullptr;
        if (JS_ExecutePendingJob(runtime(), &where) >= 0) continue;
        Value thrown = take_exception(context_);
        if (!fault) fault = Fault{std::move(thrown)};
    }
}

bool Engine::should_interrupt() {
    if (meter_.tick()) return false;
    note_breach();
    // An async function turns even this error into a rejection, and its caller goes on. So calls are made to fail, and
    // the next interrupt is moved by a step or two, lest it fall on the same step of the caller's loop for ever.
    if (interrupts_ > 1) {
        JS_SetMaxStackSize(runtime(), 1);
        for (unsigned step = 0; step < interrupts_ % 3; ++step) {
            JS_FreeValue(context_, JS_Call(context_, JS_UNDEFINED, JS_UNDEFINED, 0, nullptr));
            take_exception(context_);
        }
    }
    return true;
}

void Engine::note_breach() {
    if (interrupts_++ > 0) return;
    const JSValue error = JS_CallConstructor(context_, error_class_.raw(), 0, nullptr);
    witness_ = JS_IsException(error) != 0 ? take_exception(context_) : Value{context_, error};
}

void Engine::interrupt() {
    note_breach();
    JS_ThrowInternalError(context_, "interrupted");
    JS_SetUncatchableException(context_, 1);
    throw Thrown{};
}

void Engine::track(JSValue promise, JSValue reason, bool is_handled) {
    if (!is_handled) {
        if (rejections_.size() == most_rejections) return;
        rejections_.push_back({Value::borrow(context_, promise), Value::borrow(context_, reason)});
        return;
    }
    // A module that throws also rejects a promise of QuickJS's own, which no script could handle.
    std::erase_if(rejections_, [&](const Rejection& rejection) {
        return rejection.promise.identity() == JS_VALUE_GET_PTR(promise) ||
               JS_SameValue(context_, rejection.reason.raw(), reason) != 0;
    });
}

Value Engine::make_error(std::string_view phase, std::string_view code, std::string_view message) {
    const Value text = Value::string(context_, message);
    JSValue argument = text.raw();
    Value error{context_, JS_CallConstructor(context_, error_class_.raw(), 1, &argument)};
    error.define("phase", Value::string(context_, phase));
    error.define("code", Value::string(context_, code));
    return error;
}

void Engine::raise(Value error) {
    JS_Throw(context_, error.release());
    throw Thrown{};
}

void Engine::raise(std::string_view code, std::string_view message) {
    raise(make_error("runtime", code, message));
}

} // namespace troupe::js
