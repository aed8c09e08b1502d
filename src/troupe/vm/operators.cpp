#include "troupe/vm/operators.hpp"

#include "troupe/vm/arithmetic.hpp"
#include "troupe/vm/language.hpp"
#include "troupe/vm/machine.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/sequence.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <optional>

namespace troupe::vm {
namespace {

using enum BinaryOp;

[[noreturn]] void fail_overflow(BinaryOp op, std::int64_t a, std::int64_t b) {
    if (b == 0) fail("DivisionByZero", std::format("division by zero: {} {} 0", a, symbol_of(op)));
    fail("Overflow", std::format("integer overflow: {} {} {}", a, symbol_of(op), b));
}

std::int64_t power(std::int64_t base, std::int64_t exponent) {
    if (exponent < 0) fail("Arithmetic", std::format("an integer has no negative power: {} ** {}", base, exponent));
    if (exponent > std::numeric_limits<std::uint32_t>::max()) fail_overflow(Power, base, exponent);
    std::int64_t result = 1;
    std::int64_t square = base;
    for (std::int64_t rest = exponent; rest != 0; rest /= 2) {
        const bool fits = (rest % 2 == 0 || checked_arithmetic<Multiply>(result, square, result)) &&
                          (rest == 1 || checked_arithmetic<Multiply>(square, square, square));
        if (!fits) fail_overflow(Power, base, exponent);
    }
    return result;
}

template <class T>
Value comparison(BinaryOp op, T a, T b) {
    return Value::boolean(with_operator<Equal, Same>(op, [&]<BinaryOp Op> { return compare<Op>(a, b); }));
}

Value on_ints(BinaryOp op, std::int64_t a, std::int64_t b) {
    if (is_comparison(op)) return comparison(op, a, b);
    if (op == Power) return Value::integer(power(a, b));
    if (is_bitwise(op)) {
        return Value::integer(with_operator<BitAnd, ShiftRight>(op, [&]<BinaryOp Op> { return bitwise<Op>(a, b); }));
    }
    std::int64_t result = 0;
    if (!with_operator<Add, Remainder>(op, [&]<BinaryOp Op> { return checked_arithmetic<Op>(a, b, result); })) {
        fail_overflow(op, a, b);
    }
    return Value::integer(result);
}

std::optional<Value> on_floats(BinaryOp op, double a, double b) {
    if (is_comparison(op)) return comparison(op, a, b);
    if (is_bitwise(op)) return std::nullopt;
    if (op == Power) return Value::number(float_power(a, b));
    return Value::number(with_operator<Add, Remainder>(op, [&]<BinaryOp Op> { return arithmetic<Op>(a, b); }));
}

/// For two values of one type.
std::optional<bool> are_equal(Machine& machine, const Value& a, const Value& b) {
    switch (a.type()) {
    case Type::Unit: return true;
    case Type::Bool: return a.as_bool() == b.as_bool();
    case Type::Char: return a.as_char() == b.as_char();
    case Type::Entity: return a.as_entity() == b.as_entity();
    case Type::Vec3: return a.as_vec3() == b.as_vec3();
    case Type::String:
        machine.charge_bytes(std::min(a.as<String>().size, b.as<String>().size));
        return a.as<String>().equals(b.as<String>());
    default: return std::nullopt;
    }
}

/// `Same` for two arrays or two maps.
bool have_same_items(Machine& machine, const Value& a, const Value& pattern) {
    const auto same = [&](const Value& x, const Value& y) { return apply(machine, Same, x, y).as_bool(); };
    if (a.is(Type::Array)) return std::ranges::equal(a.as<Array>().items(), pattern.as<Array>().items(), same);
    const auto& wanted = pattern.as<Map>();
    if (a.as<Map>().size() != wanted.size()) return false;
    for (std::size_t slot = 0; slot < wanted.size(); ++slot) {
        const Value* found = a.as<Map>().find(wanted.key(slot));
        if (found == nullptr || !same(*found, wanted.values()[slot])) return false;
    }
    return true;
}

/// The part of `op` that is the VM's own.
[[gnu::always_inline]] inline std::optional<Value> builtin(Machine& machine, BinaryOp op, const Value& a,
                                                           const Value& b) {
    const bool alike = a.type() == b.type();
    if (alike && a.is(Type::Int)) return on_ints(op, a.as_int(), b.as_int());
    if (op == Same && !alike) return Value::boolean(false);
    if (op == Same && (a.is(Type::Array) || a.is(Type::Map))) {
        machine.charge_items(b.is(Type::Array) ? b.as<Array>().size() : b.as<Map>().size());
        return Value::boolean(have_same_items(machine, a, b));
    }
    if (a.is_number() && b.is_number()) return on_floats(op, a.to_float(), b.to_float());
    if (alike && is_equality(op)) {
        const std::optional<bool> equal = are_equal(machine, a, b);
        return equal ? std::optional{Value::boolean(*equal == (op != NotEqual))} : std::nullopt;
    }
    if (a.is(Type::Vec3) || b.is(Type::Vec3)) return vector_arithmetic(op, a, b);
    if (alike && a.is(Type::Bool) && op >= BitAnd && op <= BitXor) {
        return Value::boolean(on_ints(op, a.as_bool() ? 1 : 0, b.as_bool() ? 1 : 0).as_int() != 0);
    }
    return std::nullopt;
}

} // namespace

std::string_view symbol_of(BinaryOp op) {
    static constexpr std::array symbols{"+",  "-",  "*",  "/",  "%", "**", "&", "|",  "^",
                                        "<<", ">>", "==", "!=", "<", "<=", ">", ">=", "=="};
    static_assert(symbols.size() == static_cast<std::size_t>(Same) + 1);
    return symbols[static_cast<std::size_t>(op)];
}

Value apply(Machine& machine, UnaryOp op, const Value& operand) {
    if (op == UnaryOp::Not) {
        if (operand.is(Type::Bool)) return Value::boolean(!operand.as_bool());
    } else if (operand.is(Type::Float)) {
        return Value::number(-operand.as_float());
    } else if (operand.is(Type::Vec3)) {
        return Value::vec3(-operand.as_vec3());
    } else if (operand.is(Type::Int)) {
        std::int64_t result = 0;
        if (checked_arithmetic<Subtract>(0, operand.as_int(), result)) return Value::integer(result);
        fail("Overflow", std::format("integer overflow: -({})", operand.as_int()));
    }
    fail("FunctionNotFound", std::format("`{}` cannot be applied to {}", op == UnaryOp::Not ? '!' : '-',
                                         machine.language().type_name(operand)));
}

Value apply(Machine& machine, BinaryOp op, Value left, const Value& right) {
    if (std::optional<Value> result = builtin(machine, op, left, right)) return std::move(*result);
    return machine.language().binary(machine, op == Same ? Equal : op, std::move(left), right);
}

void update(Machine& machine, BinaryOp op, Value& target, const Value& right) {
    if (std::optional<Value> result = builtin(machine, op, target, right)) {
        target = std::move(*result);
    } else {
        machine.language().update(machine, op, target, right);
    }
}

} // namespace troupe::vm
