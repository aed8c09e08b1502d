#include "troupe/vm/lanes/by_lane.hpp"

#include "troupe/vm/interpreter/builders.hpp"
#include "troupe/vm/interpreter/places.hpp"
#include "troupe/vm/lanes/lane_pass.hpp"
#include "troupe/vm/record.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

Value* rest_of(std::span<Value> operands) {
    return operands.subspan(operands.empty() ? 0 : 1).data();
}

std::optional<Value> call_pure(Machine& machine, const Node& node, std::span<Value> operands) {
    const Native* native = native_for(node, operands.data(), rest_of(operands));
    if (native == nullptr || !native->is_plain()) return std::nullopt;
    return native->run({machine, *native, operands.data(), rest_of(operands)});
}

/// Comparing or finding a longer one would have to be charged for.
bool is_short_text(const Value& value) {
    return value.is(Type::String) && value.as<String>().size < 256;
}

bool is_same_argument(const Value& a, const Value& b) {
    if (a.is_identical(b)) return true;
    return is_short_text(a) && is_short_text(b) && a.tag() == b.tag() && a.as<String>().equals(b.as<String>());
}

void run_by_lane(LaneCall& call) {
    LanePass pass{call};
    for_each_row(pass.lanes(), [&](std::size_t lane) { pass.evaluate(lane); });
    pass.finish();
}

/// `quick(lane, first operand)` gives the lane its result, or is false to leave that to the evaluator.
template <class Quick>
void run_mostly_quick(LanePass& pass, const Quick& quick) {
    const Value* bases = pass.operand(0).part<Value>();
    pass.prefetch_first_operand();
    for_each_row(pass.lanes(), [&](std::size_t lane) {
        if (!quick(lane, bases[lane])) [[unlikely]]
            pass.evaluate(lane);
    });
    pass.finish();
}

void run_look_up(LaneCall& call) {
    LanePass pass{call};
    const auto give = [&](std::size_t lane, const Value* stored) {
        if (stored != nullptr) pass.give(lane, *stored);
        return stored != nullptr;
    };
    const Place::Step step = pass.work().steps.front();
    if (step.field != nullptr) {
        run_mostly_quick(pass, [&](std::size_t lane, const Value& base) { return give(lane, peek_field(base, step)); });
    } else {
        const Cells indices = pass.operand(1);
        run_mostly_quick(
            pass, [&](std::size_t lane, const Value& base) { return give(lane, peek_index(base, indices.get(lane))); });
    }
}

template <Type Expected>
void run_size(LaneCall& call) {
    LanePass pass{call};
    run_mostly_quick(pass, [&](std::size_t lane, const Value& base) {
        if (!base.is(Expected)) return false;
        const std::size_t size = Expected == Type::Array ? base.as<Array>().size() : base.as<String>().code_points;
        pass.give(lane, Value::integer(static_cast<std::int64_t>(size)));
        return true;
    });
}

void run_contains(LaneCall& call) {
    LanePass pass{call};
    // The result is false to begin with.
    run_mostly_quick(pass, [](std::size_t /*lane*/, const Value& base) {
        return base.is(Type::Array) && base.as<Array>().size() == 0;
    });
}

/// Lets the native's shortcut answer for the lanes that it can. Returns the rest.
Mask take_shortcut(LanePass& pass, std::size_t first) {
    Mask left = pass.lanes();
    const std::span<Value> operands = pass.values(first);
    const Native* native = native_for(*pass.work().node, operands.data(), rest_of(operands));
    if (native == nullptr || !native->lanes || native->lanes->shortcut == nullptr) return left;
    // More than the interpreter charges for any call that has a shortcut.
    constexpr std::uint64_t operations = 16;
    pass.run().machine().charge(operations);
    std::array<Value, lane_count> answers;
    native->lanes->shortcut(pass.run().host(), operands, left, answers);
    Mask answered;
    for_each_lane([&](std::size_t lane) { answered[lane] = pass.lanes()[lane] & ~left[lane]; });
    for_each_row(answered, [&](std::size_t lane) { pass.give(lane, answers[lane]); });
    return left;
}

void ask_host(LaneRun& run) {
    LanePass pass{run};
    Machine& machine = run.machine();
    const ByLane& work = pass.work();
    const std::uint64_t budget = machine.operations_left();
    // The last result that other lanes may have too, and the lane that asked for it.
    std::optional<Value> shared;
    std::size_t asker = 0;

    const auto ask = [&](std::size_t lane) {
        // Not because the interpreter does, but so that an endless loop of slow calls soon ends here.
        machine.charge(1);
        pass.attempt(lane, [&]() -> std::optional<Value> {
            const std::span<Value> operands = pass.values(lane);
            const Native* native = native_for(*work.node, operands.data(), rest_of(operands));
            if (native == nullptr || !native->reading || run.reader() == nullptr) {
                return evaluators::of_node(machine, work, operands);
            }
            Value result =
                native->reading->run({machine, *native, operands.data(), rest_of(operands)}, *run.reader(), lane);
            // Instances that kept one object between them would later be charged for copying it.
            if (native->reading->is_alike && !(result.is_counted() && run.program().keeps_values)) {
                shared = result;
                asker = lane;
            }
            return result;
        });
    };
    const auto asks_the_same = [&](std::size_t lane) {
        for (std::size_t index = 0; index < work.operands.size(); ++index) {
            if (!is_same_argument(pass.operand(index).get(lane), pass.operand(index).get(asker))) return false;
        }
        return true;
    };

    std::size_t first = first_row(pass.lanes());
    if (first == lane_count) return;
    Mask left = work.is_steady ? take_shortcut(pass, first) : pass.lanes();
    first = first_row(left);
    if (first != lane_count) {
        ask(first);
        left[first] = 0;
    }
    if (shared && work.is_steady && pass.fits(*shared)) {
        pass.give_all(*shared);
        left.fill(0);
        if (!shared->is_counted()) run.answer() = {run.host().stamp(), *shared, budget - machine.operations_left()};
    }
    for_each_row(left, [&](std::size_t lane) {
        if (shared && asks_the_same(lane)) {
            pass.give(lane, *shared);
        } else {
            ask(lane);
        }
    });
    pass.finish();
}

void run_read_host(LaneCall& call) {
    LaneRun& run = LaneRun::of(call);
    const LaneRun::Answer& known = run.answer();
    if (known.stamp != run.host().stamp()) return ask_host(run);
    run.machine().charge(known.operations);
    run.cells(0, static_cast<const ByLane*>(call.data())->result).fill(known.value);
}

} // namespace

const Native* native_for(const Node& call, const Value* first, const Value* rest) {
    if (call.kind == Kind::Method && own_method(*first, call.value.as<String>()) != nullptr) return nullptr;
    return call.natives->match(first, rest);
}

bool is_cheap_to_copy(const Value& value) {
    constexpr std::size_t most_parts = 64;
    constexpr std::size_t most_bytes = 1024;
    if (value.is(Type::String)) return value.as<String>().size <= most_bytes;
    if (value.is(Type::Blob)) return value.as<Blob>().size() <= most_bytes;
    return parts_in(value).size() <= most_parts;
}

std::optional<Value> evaluators::of_node(Machine& machine, const ByLane& work, std::span<Value> operands) {
    // A host's getters and operators need not be pure.
    if (std::ranges::contains(operands, Type::Foreign, &Value::type)) return std::nullopt;
    const Node& node = *work.node;
    Value result;
    switch (node.kind) {
    case Kind::Unary: return apply(machine, node.unary, operands[0]);
    case Kind::Binary: return apply(machine, node.binary, std::move(operands[0]), operands[1]);
    case Kind::Update:
        if (!is_cheap_to_copy(operands[0])) return std::nullopt;
        update(machine, node.binary, operands[0], operands[1]);
        return std::move(operands[0]);
    case Kind::Field: return read_field(machine, operands[0], node.value.as<String>());
    case Kind::Index:
    case Kind::ForEach: return read_index(machine, operands[0], operands[1]);
    case Kind::NewArray: machine.charge_items(operands.size()); return Array::copy_of(machine.heap(), operands);
    case Kind::NewMap:
        machine.charge_items(operands.size());
        result = Map::with_keys(machine.heap(), node.value.as<Map>().shape());
        std::ranges::move(operands, edit_parts(result).begin());
        return result;
    case Kind::Interpolate:
        result = make_string(machine.heap(), {}, std::min<std::uint64_t>(32, machine.limits().value_bytes));
        for (const Value& part : operands) interpolate(machine, result, part);
        return result;
    default: return call_pure(machine, node, operands);
    }
}

std::optional<Value> evaluators::pack(Machine& machine, const ByLane& work, std::span<Value> operands) {
    Value record = make_record(machine.heap(), work.form);
    std::ranges::move(operands, edit_parts(record).begin());
    return record;
}

std::optional<Value> evaluators::find_key(Machine& /*machine*/, const ByLane& work, std::span<Value> operands) {
    if (!is_short_text(operands[0])) return Value{};
    const std::optional<std::size_t> slot = slot_of_key(work.form, operands[0].as<String>());
    return slot ? Value::integer(static_cast<std::int64_t>(*slot)) : Value{};
}

std::optional<Value> evaluators::array_size(Machine& /*machine*/, const ByLane& /*work*/, std::span<Value> operands) {
    if (!operands[0].is(Type::Array)) return std::nullopt;
    return Value::integer(static_cast<std::int64_t>(operands[0].as<Array>().size()));
}

std::optional<Value> evaluators::no_own_method(Machine& /*machine*/, const ByLane& work, std::span<Value> operands) {
    if (own_method(operands[0], work.node->value.as<String>()) != nullptr) return std::nullopt;
    return Value{};
}

LaneKernels kernels::by_lane() {
    return scalar_kernel(run_by_lane);
}

LaneKernels kernels::look_up() {
    return scalar_kernel(run_look_up);
}

LaneKernels kernels::size(Type type) {
    return scalar_kernel(type == Type::Array ? run_size<Type::Array> : run_size<Type::String>);
}

LaneKernels kernels::contains() {
    return scalar_kernel(run_contains);
}

LaneKernels kernels::read_host() {
    return scalar_kernel(run_read_host);
}

} // namespace troupe::vm
