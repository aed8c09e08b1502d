#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/objects/js/heap.hpp"
#include "troupe/objects/js/meter.hpp"
#include "troupe/objects/js/value.hpp"

#include <optional>
#include <thread>

namespace troupe::js {

/// Why a call failed.
struct Fault {
    /// The first value that was thrown and not caught, or that rejected a promise which nothing awaits.
    Value thrown;
    Meter::Breach breach = Meter::Breach::None;
    /// The stack when the breach was noticed, for when the error itself was swallowed.
    Value witness;
};

/// One QuickJS context, whose calls end within the limits whatever they do. It knows nothing of objects or files.
class Engine {
public:
    explicit Engine(const Limits& limits);

    [[nodiscard]] JSContext* context() const { return context_; }
    [[nodiscard]] JSRuntime* runtime() const { return heap_.runtime(); }
    [[nodiscard]] Meter& meter() { return meter_; }
    [[nodiscard]] const Meter& meter() const { return meter_; }

    /// Runs `work`, and then every job that is queued, on one budget. No job is left over for the next call.
    [[nodiscard]] std::optional<Fault> run(FunctionRef<void()> work);
    /// The same with no limits, for our own code.
    [[nodiscard]] std::optional<Fault> run_trusted(FunctionRef<void()> work);

    /// An `Error` with the present stack. Its `code` and `phase` (see `name_of(Phase)`) are those of its diagnostic.
    [[nodiscard]] Value make_error(std::string_view phase, std::string_view code, std::string_view message);
    [[noreturn]] void raise(Value error);
    [[noreturn]] void raise(std::string_view code, std::string_view message);
    /// Ends the call, unless the meter has allowed what was asked of it.
    void require(bool is_allowed) {
        if (!is_allowed) interrupt();
    }

private:
    struct Rejection {
        Value promise;
        Value reason;
    };

    [[noreturn]] void interrupt();
    void measure_stack();
    void run_jobs(std::optional<Fault>& fault);
    bool should_interrupt();
    void note_breach();
    void track(JSValue promise, JSValue reason, bool is_handled);

    Meter meter_;
    Heap heap_{meter_};
    JSContext* context_ = nullptr;
    Value error_class_;

    std::vector<Rejection> rejections_;
    /// Of the call in progress, since it passed a limit.
    unsigned interrupts_ = 0;
    Value witness_;

    std::thread::id thread_;
    std::uintptr_t stack_bottom_ = 0;
    std::uintptr_t stack_top_ = 0;
};

/// Wraps the built-ins that walk a whole array or string with no interrupt, so that the meter sees them.
void meter_bulk_functions(Engine& engine);

} // namespace troupe::js
