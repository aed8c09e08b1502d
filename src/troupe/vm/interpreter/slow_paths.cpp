#include "troupe/vm/interpreter/slow_paths.hpp"

#include "troupe/vm/arithmetic.hpp"
#include "troupe/vm/interpreter/builders.hpp"
#include "troupe/vm/interpreter/places.hpp"

#include <format>

namespace troupe::vm {
namespace {

Value take_c(Value* registers, const Instruction& instruction, const Value& right) {
    if (instruction.has(Instruction::TemporaryC)) return std::move(at(registers, instruction.c));
    return right;
}

Value evaluate(Machine& machine, Value* registers, const Instruction& instruction, const Value& right) {
    return apply(machine, instruction.op, take_b(registers, instruction), take_c(registers, instruction, right));
}

/// Floats with Ints, and vectors, are common enough to be spared the general path. Nothing for any other operands.
[[gnu::always_inline]] inline std::optional<Value> plain_arithmetic(BinaryOp op, const Value& left,
                                                                    const Value& right) {
    if (op > BinaryOp::Divide || (left.is(Type::Int) && right.is(Type::Int))) return std::nullopt;
    if (!left.is_number() || !right.is_number()) return vector_arithmetic(op, left, right);
    return Value::number(with_operator<BinaryOp::Add, BinaryOp::Divide>(
        op, [&]<BinaryOp Op> { return arithmetic<Op>(left.to_float(), right.to_float()); }));
}

/// Whether `left + right` is what `left += right` leaves, and can fail only at a limit.
bool appends(const Value& left, const Value& right) {
    if (left.is(Type::Array)) return right.is(Type::Array);
    return left.is(Type::String) && (right.is(Type::String) || right.is(Type::Char) || right.is_number());
}

bool takes_result_of(const Instruction& instruction, const Instruction& previous) {
    return instruction.has(Instruction::TemporaryB) && instruction.b == previous.a;
}

/// For a `+` that `appends`: the variable, field or item which holds its left operand, and which the instructions
/// after it replace with the sum before anything can look at it. Null if there is none.
Value* about_to_be_replaced(Machine& machine, Value* registers, const Instruction& add) {
    const Value& left = at(registers, add.b);
    const Instruction* last = &add;
    for (; left.is(Type::String) && takes_result_of(last[1], *last); ++last) {
        const Instruction& next = last[1];
        if (next.opcode < Opcode::Add || next.opcode > Opcode::AddInt) break;
        const Value& more = next.opcode == Opcode::Add ? at(registers, next.c) : *next.constant;
        if (!appends(left, more) || more.is_identical(left)) return nullptr;
    }
    const Instruction& next = last[1];
    const bool sets =
        next.opcode >= Opcode::Set && next.opcode <= Opcode::SetIndexField && takes_result_of(next, *last);
    Value* stored = sets ? peek<true>(machine, machine.stack().top(), *next.place) : &at(registers, last->a);
    return stored != nullptr && stored->is_identical(left) ? stored : nullptr;
}

/// Keeps `m.text = m.text + a + b` from copying the text, by appending where it is stored.
bool add_in_place(Machine& machine, Value* registers, const Instruction& add, const Value& right) {
    Value& left = at(registers, add.b);
    if (!appends(left, right) || !left.is_counted()) return false;
    const bool is_temporary = add.has(Instruction::TemporaryB);
    Value* stored = is_temporary && left.is_unique() ? nullptr : about_to_be_replaced(machine, registers, add);
    if (stored == nullptr) return false;
    const Value tail = take_c(registers, add, right);
    if (is_temporary && stored != &left) left = {};
    update(machine, BinaryOp::Add, *stored, tail);
    stored->set_tag(0);
    at(registers, add.a) = Value{*stored};
    return true;
}

} // namespace

void slow_binary(Machine& machine, Value* registers, const Instruction& instruction, const Value& right) {
    const Value& left = at(registers, instruction.b);
    if (std::optional<Value> result = plain_arithmetic(instruction.op, left, right)) {
        at(registers, instruction.a).assign(*result);
    } else if (instruction.has(Instruction::IsUpdate)) {
        update(machine, instruction.op, at(registers, instruction.a), take_c(registers, instruction, right));
    } else if (instruction.op != BinaryOp::Add || !add_in_place(machine, registers, instruction, right)) {
        at(registers, instruction.a) = evaluate(machine, registers, instruction, right);
    }
}

bool slow_compare(Machine& machine, Value* registers, const Instruction& instruction, const Value& right) {
    const Value& left = at(registers, instruction.b);
    if (left.is_number() && right.is_number() && instruction.op != BinaryOp::Same) {
        return with_operator<BinaryOp::Equal, BinaryOp::GreaterEqual>(
            instruction.op, [&]<BinaryOp Op> { return compare<Op>(left.to_float(), right.to_float()); });
    }
    // States are mostly literals, which need no releasing.
    const auto is_literal = [](const Value& value) { return value.is(Type::String) && !value.is_counted(); };
    if (is_equality(instruction.op) && is_literal(left) && is_literal(right) && left.as<String>().is_short()) {
        return left.as<String>().equals(right.as<String>()) == (instruction.op != BinaryOp::NotEqual);
    }
    const Value result = evaluate(machine, registers, instruction, right);
    if (!result.is(Type::Bool)) fail_condition(machine, result);
    return result.as_bool();
}

void fail_condition(Machine& machine, const Value& condition) {
    const Language& language = machine.language();
    fail("TypeMismatch",
         std::format("a condition must be {}, not {}", language.type_name(Type::Bool), language.type_name(condition)));
}

void slow_set(Machine& machine, const Frame& frame, const Place& place, Value value) {
    if (Value* vector = value.is_number() ? peek_vector<true>(machine, frame, place) : nullptr) {
        *vector = with_part(*vector, *place.last.vector_part, value.to_float());
        return;
    }
    if (try_set_entry(machine, frame, place, value)) return;
    modify(machine, frame, place, Access::Replace, [&](Value& target) { target = std::move(value); });
}

void slow_update(Machine& machine, const Frame& frame, const Instruction& instruction) {
    const Value right = take_b(frame.registers, instruction);
    const Place& place = *instruction.place;
    if (Value* vector = right.is_number() ? peek_vector<true>(machine, frame, place) : nullptr) {
        const std::size_t part = *place.last.vector_part;
        if (const auto result = plain_arithmetic(instruction.op, Value::number(part_of(*vector, part)), right)) {
            *vector = with_part(*vector, part, result->as_float());
            return;
        }
    }
    if (Value* stored = peek<true>(machine, frame, place)) {
        if (std::optional<Value> result = plain_arithmetic(instruction.op, *stored, right)) {
            *stored = std::move(*result);
        } else {
            update(machine, instruction.op, *stored, right);
        }
        return;
    }
    modify(machine, frame, place, Access::Change,
           [&](Value& target) { update(machine, instruction.op, target, right); });
}

void fail_range(Machine& machine, const Value& from, const Value& to) {
    const Language& language = machine.language();
    fail("FunctionNotFound", std::format("a range runs between integers, not from {} to {}", language.type_name(from),
                                         language.type_name(to)));
}

bool next_item(Machine& machine, const Value& iterable, Value& cursor, Value& item) {
    if (!iterable.is(Type::Range)) return machine.language().next(machine, iterable, cursor, item);
    const auto& range = iterable.as<Range>();
    const bool started = cursor.is(Type::Int);
    if (started && cursor.as_int() == range.end) return false;
    const std::int64_t next = started ? cursor.as_int() + 1 : range.start;
    if (range.inclusive ? next > range.end : next >= range.end) return false;
    cursor = Value::integer(next);
    item = cursor;
    return true;
}

} // namespace troupe::vm
