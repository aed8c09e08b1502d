#pragma once

// The operators on plain numbers and vectors, written once for the interpreter and the lanes.

#include "troupe/vm/operators.hpp"

#include <cmath>
#include <limits>
#include <optional>

namespace troupe::vm {

template <BinaryOp Op, class T>
[[gnu::always_inline]] inline T arithmetic(T a, T b) {
    if constexpr (Op == BinaryOp::Add) return a + b;
    if constexpr (Op == BinaryOp::Subtract) return a - b;
    if constexpr (Op == BinaryOp::Multiply) return a * b;
    if constexpr (Op == BinaryOp::Divide) return a / b;
    if constexpr (Op == BinaryOp::Remainder) return std::fmod(a, b);
}

/// A square is a product, which lanes do quickly, and which is never less exact than `std::pow`.
inline double float_power(double base, double exponent) {
    return exponent == 2 ? base * base : std::pow(base, exponent);
}

/// False if there is no such Int.
template <BinaryOp Op>
[[gnu::always_inline]] inline bool checked_arithmetic(std::int64_t a, std::int64_t b, std::int64_t& result) {
    if constexpr (Op == BinaryOp::Add) {
        return !__builtin_add_overflow(a, b, &result);
    } else if constexpr (Op == BinaryOp::Subtract) {
        return !__builtin_sub_overflow(a, b, &result);
    } else if constexpr (Op == BinaryOp::Multiply) {
        return !__builtin_mul_overflow(a, b, &result);
    } else {
        if (b == 0) [[unlikely]]
            return false;
        // Many processors divide 32 bits several times faster than 64.
        if ((static_cast<std::uint64_t>(a | b) >> 32U) == 0) {
            const auto x = static_cast<std::uint32_t>(a);
            const auto y = static_cast<std::uint32_t>(b);
            result = Op == BinaryOp::Divide ? x / y : x % y;
            return true;
        }
        if (b == -1 && a == std::numeric_limits<std::int64_t>::min()) [[unlikely]]
            return false;
        result = Op == BinaryOp::Divide ? a / b : a % b;
        return true;
    }
}

template <BinaryOp Op, class T>
[[gnu::always_inline]] inline bool compare(T a, T b) {
    constexpr bool inexact = std::is_same_v<T, double> && Op != BinaryOp::Same;
    constexpr double epsilon = std::numeric_limits<double>::epsilon();
    if constexpr (Op == BinaryOp::Less)
        return a < b;
    else if constexpr (Op == BinaryOp::LessEqual)
        return a <= b;
    else if constexpr (Op == BinaryOp::Greater)
        return a > b;
    else if constexpr (Op == BinaryOp::GreaterEqual)
        return a >= b;
    else if constexpr (inexact)
        return Op == BinaryOp::Equal ? std::abs(a - b) <= epsilon : std::abs(a - b) > epsilon;
    else
        return (a == b) == (Op != BinaryOp::NotEqual);
}

/// Left for a positive `count`, right for a negative one.
inline std::int64_t shift_left(std::int64_t value, std::int64_t count) {
    const auto left = static_cast<std::int64_t>(static_cast<std::uint64_t>(value) << (count & 63));
    if (count >= 0) return count > 63 ? 0 : left;
    return value >> (count < -63 ? 63 : -count);
}

template <BinaryOp Op>
[[gnu::always_inline]] inline std::int64_t bitwise(std::int64_t a, std::int64_t b) {
    if constexpr (Op == BinaryOp::BitAnd) return a & b;
    if constexpr (Op == BinaryOp::BitOr) return a | b;
    if constexpr (Op == BinaryOp::BitXor) return a ^ b;
    if constexpr (Op == BinaryOp::ShiftLeft) return shift_left(a, b);
    if constexpr (Op == BinaryOp::ShiftRight) return shift_left(a, b < -64 ? 64 : -b);
}

/// A number as it meets a Vec3.
inline Vec3 spread(double number) {
    const auto part = static_cast<float>(number);
    return {part, part, part};
}

/// Calls `visit.operator()<Op>()` for the one of `First` to `Last` that `op` is.
template <BinaryOp First, BinaryOp Last, class Visit>
[[gnu::always_inline]] inline auto with_operator(BinaryOp op, const Visit& visit) {
    if constexpr (First != Last) {
        constexpr auto next = static_cast<BinaryOp>(static_cast<int>(First) + 1);
        if (op != First) return with_operator<next, Last>(op, visit);
    }
    return visit.template operator()<First>();
}

/// Nothing unless one is a Vec3, and the other a Vec3 or a number that may scale it.
[[gnu::always_inline]] inline std::optional<Value> vector_arithmetic(BinaryOp op, const Value& left,
                                                                     const Value& right) {
    using enum BinaryOp;
    const bool fits = left.is(Type::Vec3) ? right.is(Type::Vec3) || (right.is_number() && op >= Multiply)
                                          : left.is_number() && right.is(Type::Vec3) && op == Multiply;
    if (op > Divide || !fits) return std::nullopt;
    const Vec3 a = left.is(Type::Vec3) ? left.as_vec3() : spread(left.to_float());
    const Vec3 b = right.is(Type::Vec3) ? right.as_vec3() : spread(right.to_float());
    return Value::vec3(with_operator<Add, Divide>(op, [&]<BinaryOp Op> { return arithmetic<Op>(a, b); }));
}

[[nodiscard]] constexpr bool is_equality(BinaryOp op) {
    return op == BinaryOp::Equal || op == BinaryOp::NotEqual || op == BinaryOp::Same;
}

[[nodiscard]] constexpr bool is_bitwise(BinaryOp op) {
    return op >= BinaryOp::BitAnd && op <= BinaryOp::ShiftRight;
}

} // namespace troupe::vm
