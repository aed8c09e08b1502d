#include "troupe/vm/arithmetic.hpp"
#include "troupe/vm/lanes/kernels.hpp"

namespace troupe::vm::kernels {
namespace {

using enum BinaryOp;
using Int = std::int64_t;

template <auto Scalar>
LaneKernels of() {
    return elementwise<Scalar>().kernels;
}

template <BinaryOp Op, class T>
T plain(T a, T b) {
    return arithmetic<Op>(a, b);
}

template <BinaryOp Op, class T>
bool compared(T a, T b) {
    return compare<Op>(a, b);
}

template <BinaryOp Op, class T>
T bits(T a, T b) {
    return static_cast<T>(bitwise<Op>(a, b));
}

/// The compiler's overflow checks do not vectorise; the signs of a wrapped sum tell the same.
template <BinaryOp Op>
Checked<Int> checked(Int a, Int b) {
    if constexpr (Op == Multiply) {
        Int product = 0;
        const bool ok = checked_arithmetic<Op>(a, b, product);
        return {product, ok};
    } else {
        const auto wrapped =
            static_cast<Int>(arithmetic<Op>(static_cast<std::uint64_t>(a), static_cast<std::uint64_t>(b)));
        return {wrapped, ((a ^ wrapped) & (Op == Add ? b ^ wrapped : a ^ b)) >= 0};
    }
}

/// No processor divides integers in vectors, but a quotient of doubles truncates to the same for numbers this small.
bool divides_as_float(Int a, Int b) {
    constexpr std::uint64_t reach = 1ULL << 51U;
    return (((static_cast<std::uint64_t>(a) + reach) | (static_cast<std::uint64_t>(b) + reach)) < 2 * reach) & (b != 0);
}

template <BinaryOp Op>
void divide(LaneCall& call) {
    const auto result = call.operand<Int>(0);
    const auto left = call.operand<Int>(1);
    const auto right = call.operand<Int>(2);
    std::uint64_t others = 0;
    for_each_lane([&](std::size_t lane) {
        const bool quick = divides_as_float(left[lane], right[lane]);
        const Int a = quick ? left[lane] : 0;
        const Int b = quick ? right[lane] : 1;
        const auto quotient = static_cast<Int>(static_cast<double>(a) / static_cast<double>(b));
        result.set(lane, Op == Divide ? quotient : a - (quotient * b));
        others |= quick ? 0U : 1U;
    });
    if (others == 0) return;
    Mask failed{};
    for_each_row(call.active(), [&](std::size_t lane) {
        if (divides_as_float(left[lane], right[lane])) return;
        failed[lane] = checked_arithmetic<Op>(left[lane], right[lane], result.values[lane]) ? 0 : 1;
    });
    call.drop(failed);
}

template <class T>
LaneKernels comparison(BinaryOp op) {
    return with_operator<Equal, Same>(op, []<BinaryOp Op> { return of<compared<Op, T>>(); });
}

template <class T>
std::optional<LaneKernels> equality(BinaryOp op) {
    if (!is_equality(op)) return std::nullopt;
    return op == NotEqual ? of<compared<NotEqual, T>>() : of<compared<Equal, T>>();
}

std::optional<LaneKernels> on_ints(BinaryOp op) {
    if (is_comparison(op)) return comparison<Int>(op);
    if (is_bitwise(op)) return with_operator<BitAnd, ShiftRight>(op, []<BinaryOp Op> { return of<bits<Op, Int>>(); });
    if (op == Power) return std::nullopt;
    if (op == Divide) return lane_kernels<divide<Divide>>();
    if (op == Remainder) return lane_kernels<divide<Remainder>>();
    return with_operator<Add, Multiply>(op, []<BinaryOp Op> { return of<checked<Op>>(); });
}

template <class T>
T negated(T a) {
    return -a;
}

Checked<Int> negated_int(Int a) {
    return checked<Subtract>(0, a);
}

bool inverted(bool a) {
    return !a;
}

template <class From, class To>
To converted(From a) {
    return static_cast<To>(a);
}

} // namespace

std::optional<LaneKernels> binary(BinaryOp op, Layout layout) {
    switch (layout) {
    case Layout::Int: return on_ints(op);
    case Layout::Float:
        if (is_comparison(op)) return comparison<double>(op);
        if (op > Remainder) return std::nullopt;
        return with_operator<Add, Remainder>(op, []<BinaryOp Op> { return of<plain<Op, double>>(); });
    case Layout::Vec3:
        if (op > Divide) return equality<Vec3>(op);
        return with_operator<Add, Divide>(op, []<BinaryOp Op> { return of<plain<Op, Vec3>>(); });
    case Layout::Bool:
        if (op < BitAnd || op > BitXor) return equality<bool>(op);
        return with_operator<BitAnd, BitXor>(op, []<BinaryOp Op> { return of<bits<Op, bool>>(); });
    case Layout::Entity: return equality<Entity>(op);
    case Layout::Literal: return equality<const Object*>(op);
    default: return std::nullopt;
    }
}

std::optional<LaneKernels> unary(UnaryOp op, Layout layout) {
    if (op == UnaryOp::Not) return layout == Layout::Bool ? std::optional{of<inverted>()} : std::nullopt;
    switch (layout) {
    case Layout::Int: return of<negated_int>();
    case Layout::Float: return of<negated<double>>();
    case Layout::Vec3: return of<negated<Vec3>>();
    default: return std::nullopt;
    }
}

LaneKernels int_to_float() {
    return of<converted<Int, double>>();
}

LaneKernels float_to_part() {
    return of<converted<double, float>>();
}

LaneKernels part_to_float() {
    return of<converted<float, double>>();
}

} // namespace troupe::vm::kernels
