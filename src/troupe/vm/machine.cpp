#include "troupe/vm/machine.hpp"

#include "troupe/base/text.hpp"
#include "troupe/vm/heap.hpp"
#include "troupe/vm/interpreter/calls.hpp"
#include "troupe/vm/interpreter/interpret.hpp"
#include "troupe/vm/interpreter/stack.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"
#include "troupe/vm/suspension.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

constexpr std::uint64_t operations_per_poll = 1U << 16U;

[[gnu::always_inline]] inline Value enter(Machine& machine, const Function& function, std::span<const Value> bound,
                                          std::span<const Value> arguments, Value* self) {
    Stack& stack = machine.stack();
    const Stack::Entry entry{stack};
    Value* registers = stack.first_free();
    stack.check_room(function, registers);
    Value* next = registers;
    for (const Value& argument : bound) (next++)->assign(argument);
    for (const Value& argument : arguments) (next++)->assign(argument);
    Value result;
    Frame& frame = stack.push(function, registers, &result);
    if (self != nullptr) frame.self = {.mode = Self::Mode::Exposed, .value = self};
    interpret(machine, &frame);
    return result;
}

/// Makes a fault ready for the host. It is given `otherwise` if it has no place.
std::unexpected<Fault> escaped(Fault&& fault, const Fault::Place& otherwise) {
    if (fault.kind == Fault::Kind::Thrown) {
        fault.message = otherwise.function->program->language().describe_thrown(fault.value);
    }
    if (fault.trace.empty()) fault.trace.push_back(otherwise);
    return std::unexpected{std::move(fault)};
}

} // namespace

Machine::Machine(const Limits& limits) : limits_(limits), stack_(std::make_unique<Stack>(limits)) {}

Machine::~Machine() = default;

std::expected<Value, Fault> Machine::run(const Function& function, std::span<const Value> arguments,
                                         const Instance& instance) {
    instance_ = instance;
    set_budget(limits_.operations);
    try {
        return enter(*this, function, {}, arguments, nullptr);
    } catch (Fault& fault) {
        return escaped(std::move(fault), {&function, function.span});
    }
}

std::expected<Value, Fault> Machine::resume(Suspension call, const Instance& instance) {
    instance_ = instance;
    set_budget(limits_.operations);
    const Fault::Place place = call.place();
    try {
        const Stack::Entry entry{*stack_};
        Value result;
        call.restore(*this, &result);
        interpret(*this, stack_->frames().data());
        return result;
    } catch (Fault& fault) {
        return escaped(std::move(fault), place);
    }
}

void Machine::run_outside(const Function& function, const Instance& instance, std::uint64_t budget,
                          FunctionRef<void()> work) {
    instance_ = instance;
    set_budget(budget);
    const std::unique_ptr<Stack, decltype([](Stack* stack) { stack->abandon(); })> guard{stack_.get()};
    stack_->push(function, stack_->first_free(), nullptr);
    work();
}

const Language& Machine::language() const {
    return stack_->top().function->program->language();
}

Fault::Place Machine::place() const {
    return stack_->top().place();
}

void Machine::append(Value& string, std::string_view text) {
    append(string, text, count_code_points(text));
}

void Machine::append(Value& string, std::string_view text, std::size_t code_points) {
    auto& old = *static_cast<String*>(string.object());
    const std::uint64_t size = std::uint64_t{old.size} + text.size();
    if (string.is_unique() && size <= old.capacity) [[likely]] {
        charge_bytes(text.size());
        heap().check_size(size);
        old.put(text, code_points);
    } else {
        charge_bytes(text.size() + (string.is_unique() ? 0 : old.size));
        vm::append(heap(), string, text, code_points);
    }
}

Value Machine::call(const Function& function, std::span<const Value> arguments, Value* self) {
    return call(function, {}, arguments, self);
}

Value Machine::call(const Function& function, std::span<const Value> bound, std::span<const Value> arguments,
                    Value* self) {
    charge(1);
    return enter(*this, function, bound, arguments, self);
}

Value Machine::call(const Fn& fn, std::span<const Value> arguments, Value* self) {
    const Function* function = resolve(fn, arguments.size());
    if (function == nullptr) {
        // A native can be its own callback, with no script frame between to count.
        const Stack::Entry entry{*stack_};
        return call_native_by_name(*this, fn, arguments, self);
    }
    return call(*function, fn.bound_arguments(), arguments, self);
}

const Function* Machine::resolve(const Fn& fn, std::size_t arguments) {
    const std::size_t arity = fn.bound_arguments().size() + arguments;
    if (fn.function != nullptr) return fn.function->parameters.size() == arity ? fn.function : nullptr;
    return fn.names != nullptr ? fn.names->find(text_of(fn.name), arity) : nullptr;
}

void Machine::set_budget(std::uint64_t operations) {
    budget_ = std::min(operations, operations_per_poll);
    reserve_ = operations - budget_;
}

void Machine::refill(std::uint64_t needed) {
    const std::uint64_t left = operations_left();
    if (needed > left) {
        set_budget(0);
        fail_limit("OperationLimit", "the operations in one call", limits_.operations, "operations");
    }
    if (instance_.host != nullptr) instance_.host->poll();
    set_budget(left - needed);
    budget_ += needed;
}

void Machine::charge_copy(const Value& value) {
    if (value.is(Type::Array)) charge_items(value.as<Array>().size());
    if (value.is(Type::Map)) charge_items(value.as<Map>().size());
    if (value.is(Type::Blob)) charge_bytes(value.as<Blob>().size());
}

} // namespace troupe::vm
