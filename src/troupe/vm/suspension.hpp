#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/vm/fault.hpp"
#include "troupe/vm/value.hpp"

#include <span>
#include <utility>

namespace troupe::vm {

class Machine;

/// A call that has been lifted off its machine, for `Machine::resume` to go on with on any other. It lies on its
/// instance's heap, which must outlive it; so must the code that it is in.
class Suspension {
public:
    Suspension() = default;
    Suspension(Suspension&& other) noexcept : saved_(std::exchange(other.saved_, nullptr)) {}
    Suspension& operator=(Suspension other) noexcept {
        std::swap(saved_, other.saved_);
        return *this;
    }
    ~Suspension();

    /// Whether the running native may `begin` one: not if another native lies between it and the host's call.
    [[nodiscard]] static bool is_possible(const Machine& machine);
    /// The last act of a native that `calls_back`. When that returns, the run ends with `()`, and this holds the call.
    /// Fails with `HeapLimit`.
    void begin(Machine& machine);

    [[nodiscard]] bool is_empty() const { return saved_ == nullptr; }

    // The rest is for one that is not empty.

    /// The call of the native.
    [[nodiscard]] Fault::Place place() const;
    /// Outermost first.
    void for_each_function(FunctionRef<void(const Function&)> visit) const;
    /// Only the counted ones may be followed: any other may be left over from a program that has gone.
    [[nodiscard]] std::span<const Value> registers() const;

    // For the interpreter.

    /// If a native has just begun one, fills it in, leaves the outermost frame about to return, and gives true.
    static bool complete(Machine& machine);
    /// Puts the call on an empty stack, ready to go on, and empties this. Fails if the stack is too small.
    void restore(Machine& machine, Value* result);

private:
    struct Saved;

    Saved* saved_ = nullptr;
};

} // namespace troupe::vm
