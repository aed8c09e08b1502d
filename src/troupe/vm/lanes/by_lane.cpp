#include "troupe/vm/lanes/by_lane.hpp"

#include "troupe/vm/interpreter/builders.hpp"
#include "troupe/vm/interpreter/places.hpp"
#include "troupe/vm/lanes/lane_pass.hpp"
#include "troupe/vm/record.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

std::optional<Value> call_pure(Machine& machine, const Node& node, std::span<Value> operands) {
    const Native* native = native_for(node, operands.data(), rest_of(operands));
    if (native == nullptr || !native->is_plain()) return std::nullopt;
    return native->run({machine, *native, operands.data(), rest_of(operands)});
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

} // namespace troupe::vm
