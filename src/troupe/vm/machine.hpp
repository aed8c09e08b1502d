#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/base/operation_rates.hpp"
#include "troupe/vm/fault.hpp"
#include "troupe/vm/value.hpp"

#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace troupe::vm {

class Language;
class Stack;
class Suspension;
struct Fn;

/// What a running script can reach outside the VM. A host's own natives cast it to the class that the host derived.
class Host {
public:
    virtual ~Host() = default;
    virtual void print(std::string_view text) = 0;
    virtual void debug(std::string_view text) = 0;
    /// The clock that scripts read, in seconds.
    [[nodiscard]] virtual double now() = 0;
    /// May throw a `Fault` instead.
    virtual void sleep(double seconds) = 0;
    /// Called now and then during a long run, which it may end by throwing a `Fault`.
    virtual void poll() {}
};

/// The instance that a call runs as.
struct Instance {
    Heap* heap = nullptr;
    Host* host = nullptr;
    /// One for each of the program's `globals`.
    Value* globals = nullptr;
    /// Tells its cells from those of others on the heap.
    std::uint32_t owner = 0;
    /// How many `globals` there are. Only a call that may be suspended needs it.
    std::size_t global_count = 0;
};

/// The interpreter: a stack and a budget, for one thread. It keeps nothing of a program between runs.
class Machine {
public:
    /// For no limit on operations, pass the largest number.
    explicit Machine(const Limits& limits);
    ~Machine();
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    /// Runs `function`, which has as many parameters as there are `arguments`, with a fresh budget. Not for natives.
    [[nodiscard]] std::expected<Value, Fault> run(const Function& function, std::span<const Value> arguments,
                                                  const Instance& instance);
    /// Goes on with a call, with a fresh budget. `instance` is the one that it was made as; its globals may have moved.
    [[nodiscard]] std::expected<Value, Fault> resume(Suspension call, const Instance& instance);

    // The rest is for natives and the language, during a run. These throw a `Fault`.

    [[nodiscard]] Heap& heap() const { return *instance_.heap; }
    /// Lanes have none, so a property that turns out to need it leaves its row to the interpreter.
    [[nodiscard]] Host& host() const {
        if (instance_.host == nullptr) fail("HostException", "this needs the host");
        return *instance_.host;
    }
    [[nodiscard]] const Instance& instance() const { return instance_; }
    [[nodiscard]] const Limits& limits() const { return limits_; }
    [[nodiscard]] const Language& language() const;
    /// The script function that is running, and the place in it.
    [[nodiscard]] Fault::Place place() const;

    void charge(std::uint64_t operations) {
        if (operations > budget_) [[unlikely]]
            refill(operations);
        budget_ -= operations;
    }
    void charge_items(std::uint64_t items) { charge(items / items_per_operation); }
    void charge_bytes(std::uint64_t bytes) { charge(bytes / bytes_per_operation); }
    /// `Value::edit`, charging for the copy if one is made.
    template <class T>
    [[nodiscard]] T& edit(Value& value) {
        if (!value.is_unique()) [[unlikely]]
            charge_copy(value);
        return value.edit<T>(heap());
    }
    /// `vm::append`, charging for the bytes that it moves.
    void append(Value& string, std::string_view text);
    void append(Value& string, std::string_view text, std::size_t code_points);

    /// Calls back into the script. `self` becomes its `this`, and must stay where it is until the call ends.
    Value call(const Function& function, std::span<const Value> arguments, Value* self = nullptr);
    /// The same, with `bound` before the arguments.
    Value call(const Function& function, std::span<const Value> bound, std::span<const Value> arguments, Value* self);
    /// A native gets `self` as its first argument.
    Value call(const Fn& fn, std::span<const Value> arguments, Value* self = nullptr);
    /// The script function that `fn` would run with that many arguments after its bound ones, or null.
    [[nodiscard]] static const Function* resolve(const Fn& fn, std::size_t arguments);

    // The rest is for the executors.

    /// Runs `work` as if from within `function`, which is not interpreted, so that lanes can call pure natives.
    void run_outside(const Function& function, const Instance& instance, std::uint64_t budget,
                     FunctionRef<void()> work);
    [[nodiscard]] std::uint64_t operations_left() const { return budget_ + reserve_; }
    [[nodiscard]] Stack& stack() const { return *stack_; }

private:
    void set_budget(std::uint64_t operations);
    void refill(std::uint64_t needed);
    void charge_copy(const Value& value);

    Limits limits_;
    /// The operations that are left, in two parts: the host is polled each time the first runs out.
    std::uint64_t budget_ = 0;
    std::uint64_t reserve_ = 0;
    Instance instance_;
    std::unique_ptr<Stack> stack_;
};

} // namespace troupe::vm
