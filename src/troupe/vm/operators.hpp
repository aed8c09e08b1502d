#pragma once

#include "troupe/vm/value.hpp"

#include <string_view>

namespace troupe::vm {

class Machine;

enum class UnaryOp : std::uint8_t { Negate, Not };

/// The VM itself does these, and leaves every other mix of types to the `Language`:
/// - numbers: all of them. Int with Int is checked; Int with Float is Float. Floats are `Equal` within 2^-52, and
///   `NotEqual` beyond it. The bit operations and shifts are for Ints, and a negative count shifts the other way;
/// - Bools: `Equal`, `NotEqual`, `BitAnd`, `BitOr`, `BitXor`;
/// - Vec3: `Add` to `Divide` by part, `Multiply` with a number on either side, `Divide` by one, `Equal`, `NotEqual`;
/// - two Strings, two Entities or two units: `Equal`, `NotEqual`;
/// - `Same`, which is true for scalars or strings of one type and exactly equal value, and false for differing types.
///   Arrays and maps are compared item by item, recursively, so the right one must nest no deeper than source does.
enum class BinaryOp : std::uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Same,
};

[[nodiscard]] constexpr bool is_comparison(BinaryOp op) {
    return op >= BinaryOp::Equal;
}

/// "+", "<=" and so on.
[[nodiscard]] std::string_view symbol_of(BinaryOp op);

// The whole meaning of each operator: the VM's part, then the language's. They throw a `Fault`.
[[nodiscard]] Value apply(Machine& machine, UnaryOp op, const Value& operand);
[[nodiscard]] Value apply(Machine& machine, BinaryOp op, Value left, const Value& right);
/// `target op= right`. The two must not be the same variable, nor `right` a part of `target`.
void update(Machine& machine, BinaryOp op, Value& target, const Value& right);

} // namespace troupe::vm
