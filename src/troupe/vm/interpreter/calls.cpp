#include "troupe/vm/interpreter/calls.hpp"

#include "troupe/vm/interpreter/call_errors.hpp"
#include "troupe/vm/interpreter/places.hpp"
#include "troupe/vm/suspension.hpp"

#include <algorithm>
#include <format>

namespace troupe::vm {
namespace {

/// One call instruction, under way.
struct Caller {
    Machine& machine;
    Frame& frame;
    std::span<Value> arguments;
    /// Null if it is discarded.
    Value* result;

    Caller(Machine& running, Frame& top, const Instruction& instruction)
        : machine(running), frame(top), arguments(&at(top.registers, instruction.b), instruction.site->count),
          result(instruction.has(Instruction::Discarded) ? nullptr : &at(top.registers, instruction.a)) {}

    /// The value in `place`, which is read into `spare` if it is not simply stored.
    [[gnu::always_inline]] Value* look(const Place& place, Value& spare) const {
        if (Value* stored = peek<false>(machine, frame, place)) [[likely]]
            return stored;
        spare = read(machine, frame, place);
        return &spare;
    }

    [[gnu::always_inline]] void finish(Value value) const {
        clear_registers(arguments.data(), arguments.data() + arguments.size());
        if (result != nullptr) *result = std::move(value);
    }

    /// Pushes a call whose arguments are `bound`, then ours.
    void enter(const Function& function, std::span<const Value> bound, const Place* receiver) const {
        Stack& stack = machine.stack();
        machine.charge(1 + (bound.size() / 16));
        stack.check_room(function, arguments.data());
        const Self self = receiver != nullptr ? bind_self(machine, frame, *receiver) : Self{};
        if (!bound.empty()) {
            std::move_backward(arguments.begin(), arguments.end(), arguments.data() + arguments.size() + bound.size());
            std::ranges::copy(bound, arguments.data());
        }
        stack.push(function, arguments.data(), result).self = self;
    }
};

[[gnu::always_inline]] inline const Native& choose(Machine& machine, const Value& name, const Overloads* natives,
                                                   const Value* first, std::span<const Value> rest,
                                                   bool as_method = false) {
    const Native* native = natives != nullptr ? natives->match(first, rest.data()) : nullptr;
    if (native == nullptr) [[unlikely]]
        fail_no_function(machine, name, first, rest, as_method);
    return *native;
}

Value run_on_copy(const Caller& caller, const Native& native, const Place& receiver, const Value& before, Value* rest) {
    Value after = before;
    const auto store = [&] {
        if (!native.mutates || after.is_identical(before)) return;
        modify(caller.machine, caller.frame, receiver, Access::Offer, [&](Value& value) { value = std::move(after); });
    };
    Value result;
    try {
        result = native.run({caller.machine, native, &after, rest});
    } catch (const Fault& fault) {
        // What a callback changed through `this` survives its throw.
        if (fault.kind != Fault::Kind::Limit) store();
        throw;
    }
    store();
    return result;
}

/// `seen` is what `look` gave for `receiver`, with `spare`.
[[gnu::always_inline]] inline Value run_on(const Caller& caller, const Native& native, const Place& receiver,
                                           Value* seen, Value& spare, Value* rest) {
    Machine& machine = caller.machine;
    if (native.calls_back) [[unlikely]]
        return run_on_copy(caller, native, receiver, Value{*seen}, rest);
    if (!native.mutates) return native.run({machine, native, seen, rest});
    if (Value* stored = peek<true>(machine, caller.frame, receiver)) [[likely]] {
        return native.run({machine, native, stored, rest});
    }
    spare = {};
    Value result;
    modify(machine, caller.frame, receiver, Access::Offer,
           [&](Value& value) { result = native.run({machine, native, &value, rest}); });
    return result;
}

std::vector<Value> with_bound(const Fn& fn, std::span<const Value> arguments) {
    std::vector<Value> all;
    all.append_range(fn.bound_arguments());
    all.append_range(arguments);
    return all;
}

const Overloads* natives_of(Machine& machine, const Fn& fn, std::size_t arity) {
    return fn.function != nullptr ? nullptr
                                  : machine.place().function->program->natives().find(text_of(fn.name), arity);
}

/// Calls the native that `fn` names, with `receiver` as its first argument.
bool call_native_fn(const Caller& caller, const Fn& fn, const Place& receiver, std::vector<Value> rest) {
    Value spare;
    Value* seen = caller.look(receiver, spare);
    const Native& native = choose(caller.machine, fn.name, natives_of(caller.machine, fn, rest.size() + 1), seen, rest);
    caller.finish(run_on(caller, native, receiver, seen, spare, rest.data()));
    return Suspension::complete(caller.machine);
}

const Fn& as_fn(Machine& machine, const Value& callee) {
    if (!callee.is(Type::Fn)) {
        fail("TypeMismatch",
             std::format("only a function can be called, not {}", machine.language().type_name(callee)));
    }
    return callee.as<Fn>();
}

/// `callee` is held, since the call may overwrite where it came from.
bool call_fn(const Caller& caller, const Value callee, const Place* receiver) { // NOLINT(performance-*)
    const Fn& fn = as_fn(caller.machine, callee);
    if (const Function* function = Machine::resolve(fn, caller.arguments.size())) {
        caller.enter(*function, fn.bound_arguments(), receiver);
        return true;
    }
    if (receiver != nullptr && fn.function == nullptr) {
        return call_native_fn(caller, fn, *receiver, with_bound(fn, caller.arguments));
    }
    caller.finish(call_native_by_name(caller.machine, fn, caller.arguments, nullptr));
    return Suspension::complete(caller.machine);
}

Value take_first_argument(Caller& caller) {
    Value first = std::move(caller.arguments.front());
    caller.arguments = caller.arguments.subspan(1);
    return first;
}

} // namespace

void call_native(Machine& machine, Frame& frame, const Instruction& instruction) {
    const Caller caller{machine, frame, instruction};
    const Node& node = *instruction.site->node;
    const bool any = !caller.arguments.empty();
    Value* first = any ? caller.arguments.data() : nullptr;
    const std::span<Value> rest = caller.arguments.subspan(any ? 1 : 0);
    const Native& native = choose(machine, node.value, node.natives, first, rest);
    caller.finish(native.run({machine, native, first, rest.data()}));
}

void call_native_on(Machine& machine, Frame& frame, const Instruction& instruction) {
    const Caller caller{machine, frame, instruction};
    const CallSite& site = *instruction.site;
    Value spare;
    Value* seen = caller.look(*site.receiver, spare);
    const Native& native = choose(machine, site.node->value, site.node->natives, seen, caller.arguments);
    caller.finish(run_on(caller, native, *site.receiver, seen, spare, caller.arguments.data()));
}

bool call_reentrant(Machine& machine, Frame& frame, const Instruction& instruction) {
    (instruction.site->receiver != nullptr ? call_native_on : call_native)(machine, frame, instruction);
    return Suspension::complete(machine);
}

bool call_method(Machine& machine, Frame& frame, const Instruction& instruction) {
    const Caller caller{machine, frame, instruction};
    const Place& receiver = *instruction.site->receiver;
    const Node& node = *instruction.site->node;
    Value spare;
    Value* seen = caller.look(receiver, spare);
    if (const Value* own = own_method(*seen, node.value.as<String>())) return call_fn(caller, *own, &receiver);
    for (const Function* method : node.methods) {
        if (method->self_type.empty() || method->self_type == machine.language().type_name(*seen)) {
            caller.enter(*method, {}, &receiver);
            return true;
        }
    }
    const Native& native = choose(machine, node.value, node.natives, seen, caller.arguments, true);
    caller.finish(run_on(caller, native, receiver, seen, spare, caller.arguments.data()));
    return native.calls_back && Suspension::complete(machine);
}

bool call_value(Machine& machine, Frame& frame, const Instruction& instruction) {
    Caller caller{machine, frame, instruction};
    const Value callee = take_first_argument(caller);
    if (const Place* first = instruction.site->receiver) {
        const Fn& fn = as_fn(machine, callee);
        if (fn.function == nullptr && fn.bound_arguments().empty() &&
            Machine::resolve(fn, caller.arguments.size()) == nullptr) {
            return call_native_fn(caller, fn, *first, with_bound(fn, caller.arguments.subspan(1)));
        }
        caller.arguments.front() = read(machine, frame, *first);
    }
    return call_fn(caller, callee, nullptr);
}

bool call_applied(Machine& machine, Frame& frame, const Instruction& instruction) {
    Caller caller{machine, frame, instruction};
    const Place& receiver = *instruction.site->receiver;
    Value spare;
    const Value* seen = caller.look(receiver, spare);
    if (seen->is(Type::Fn) || caller.arguments.empty()) return call_fn(caller, *seen, nullptr);
    spare = {};
    Value callee = take_first_argument(caller);
    return call_fn(caller, std::move(callee), &receiver);
}

Value call_native_by_name(Machine& machine, const Fn& fn, std::span<const Value> arguments, Value* self) {
    if (fn.function != nullptr) fail_closure_arity(fn, arguments.size());
    machine.charge(1 + (fn.bound_arguments().size() / 16));
    std::vector<Value> all = with_bound(fn, arguments);
    const Overloads* natives = natives_of(machine, fn, all.size() + (self != nullptr ? 1 : 0));
    std::span<Value> rest = all;
    if (self == nullptr && !all.empty()) {
        self = all.data();
        rest = rest.subspan(1);
    }
    const Native& native = choose(machine, fn.name, natives, self, rest);
    return native.run({machine, native, self, rest.data()});
}

} // namespace troupe::vm
