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
    const auto wrapped = static_cast<Int>(arithmetic<Op>(static_cast<std::uint64_t>(a), static_cast<std::uint64_t>(b)));
    return {wrapped, ((a ^ wrapped) & (Op == Add ? b ^ wrapped : a ^ b)) >= 0};
}

bool are_within(std::uint64_t reach, Int a, Int b) {
    return ((static_cast<std::uint64_t>(a) + reach) | (static_cast<std::uint64_t>(b) + reach)) < 2 * reach;
}

Checked<Int> small_product(Int a, Int b) {
    return {Int{static_cast<std::int32_t>(a)} * static_cast<std::int32_t>(b), are_within(1ULL << 31U, a, b)};
}

/// No processor divides integers in vectors, but a quotient of doubles truncates to the same for numbers this small.
template <BinaryOp Op>
Checked<Int> small_quotient(Int left, Int right) {
    const bool is_small = are_within(1ULL << 51U, left, right) & (right != 0);
    const Int a = is_small ? left : 0;
    const Int b = is_small ? right : 1;
    const auto quotient = static_cast<Int>(static_cast<double>(a) / static_cast<double>(b));
    return {Op == Divide ? quotient : a - (quotient * b), is_small};
}

/// `std::fmod`, where the quotient has at most 20 bits. Its products with the two halves of `b` are then exact, and so
/// are both differences.
Checked<double> small_remainder(double left, double right) {
    const double a = std::abs(left);
    const double b = std::abs(right);
    const double quotient = std::trunc(a / b);
    const auto high = std::bit_cast<double>(std::bit_cast<std::uint64_t>(b) & ~((1ULL << 27U) - 1));
    const double rest = (a - (quotient * high)) - (quotient * (b - high));
    // Rounding can make the quotient one too large.
    return {std::copysign(rest < 0 ? rest + b : rest, left),
            static_cast<bool>((quotient < 0x1p20) & (b > 0x1p-900) & (b < 0x1p900))};
}

/// Does the lanes for which `Quick` is right all at once, and the others one by one.
template <BinaryOp Op, class T, Checked<T> (*Quick)(T, T)>
void mostly_quick(LaneCall& call) {
    const auto result = call.operand<T>(0);
    const auto left = call.operand<T>(1);
    const auto right = call.operand<T>(2);
    std::uint64_t others = 0;
    for_each_lane([&](std::size_t lane) {
        Checked<T> quick = Quick(left[lane], right[lane]);
        result.set(lane, quick.value);
        others |= quick.ok ? 0U : 1U;
    });
    if (others == 0) return;
    Mask failed{};
    for_each_row(call.active(), [&](std::size_t lane) {
        if (Quick(left[lane], right[lane]).ok) return;
        if constexpr (std::is_same_v<T, Int>) {
            failed[lane] = checked_arithmetic<Op>(left[lane], right[lane], result.values[lane]) ? 0 : 1;
        } else {
            result.set(lane, arithmetic<Op>(left[lane], right[lane]));
        }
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
    if (op == Multiply) return lane_kernels<mostly_quick<Multiply, Int, small_product>>();
    if (op == Divide) return lane_kernels<mostly_quick<Divide, Int, small_quotient<Divide>>>();
    if (op == Remainder) return lane_kernels<mostly_quick<Remainder, Int, small_quotient<Remainder>>>();
    return with_operator<Add, Subtract>(op, []<BinaryOp Op> { return of<checked<Op>>(); });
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
        if (op == Remainder) return lane_kernels<mostly_quick<Remainder, double, small_remainder>>();
        if (op == Power) return one_by_one<float_power>().kernels;
        if (op > Power) return std::nullopt;
        return with_operator<Add, Divide>(op, []<BinaryOp Op> { return of<plain<Op, double>>(); });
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

bool is_total(BinaryOp op, Layout layout) {
    return op > Power || (layout != Layout::Int && op < Remainder);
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
