#pragma once

// What pure nodes and conversions mean for values of any type. These throw a `vm::Fault`.

#include "troupe/graph/data_type.hpp"
#include "troupe/vm/arithmetic.hpp"
#include "troupe/vm/language.hpp"
#include "troupe/vm/machine.hpp"

#include <cstdint>

namespace troupe::graph {

/// `op` is one of `Add` to `Divide`.
[[nodiscard]] vm::Value arithmetic(vm::Machine& machine, vm::BinaryOp op, const vm::Value& a, const vm::Value& b);
[[nodiscard]] vm::Value lerp(const vm::Value& a, const vm::Value& b, double t);
[[nodiscard]] bool are_equal(const vm::Value& a, const vm::Value& b);
[[nodiscard]] vm::Value converted(vm::Machine& machine, const vm::Value& value, DataType to);

/// Gives `arithmetic` for the operands that the VM does not settle itself.
[[nodiscard]] const vm::Language& language();

// The interpreter and the lanes both use these, and so agree on every bit.

template <vm::BinaryOp Op>
std::int64_t wrapping(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(vm::arithmetic<Op>(static_cast<std::uint64_t>(a), static_cast<std::uint64_t>(b)));
}

template <class T>
T between(T a, T b, T t) {
    return a + ((b - a) * t);
}

inline double clamped(double value, double min, double max) {
    const double raised = value < min ? min : value;
    return raised > max ? max : raised;
}

inline bool has_zero(double divisor) {
    return divisor == 0;
}

inline bool has_zero(Vec3 divisor) {
    return static_cast<bool>(int{divisor.x == 0} | int{divisor.y == 0} | int{divisor.z == 0});
}

} // namespace troupe::graph
