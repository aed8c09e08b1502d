// Functions of numbers. Those that a processor can do for many lanes at once have a lane form.

#include "troupe/base/trig.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/rhai/library/registry.hpp"
#include "troupe/vm/lanes/kernel.hpp"

#include <cmath>
#include <format>
#include <limits>
#include <numbers>

namespace troupe::rhai::library {
namespace {

using Int = std::int64_t;
using vm::Checked;

constexpr Parameter float_x{"x", Type::Float};
constexpr Parameter int_x{"x", Type::Int};

template <class T>
T unchecked(const Call& /*call*/, T result) {
    return result;
}

template <class T>
T unchecked(const Call& call, Checked<T> result) {
    if (result.ok) return result.value;
    const std::string& name = call.native.name;
    if (std::isnan(call[0].to_float())) vm::fail("Arithmetic", std::format("`{}` is not defined for NaN", name));
    vm::fail("Overflow", std::format("`{}` of {} does not fit in an integer", name, debug_text(call[0])));
}

template <class T>
T operand(const Value& value) {
    if constexpr (std::same_as<T, Int>) {
        return value.as_int();
    } else {
        return value.to_float();
    }
}

template <class Result, class... Args>
Result evaluate(Result (*scalar)(Args...), [[maybe_unused]] const Call& call) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return scalar(operand<Args>(call[Index])...);
    }(std::index_sequence_for<Args...>{});
}

/// Both executors run `Scalar` itself, so their bits agree.
template <auto Scalar>
void add_everywhere(Registry& registry, std::string_view name, Registry::Parameters parameters) {
    registry.add(
        name, parameters, [](const Call& call) { return unchecked(call, evaluate(+Scalar, call)); },
        vm::elementwise<Scalar>());
}

/// For a function of the C library, which lanes call one by one.
template <auto Scalar>
void add_scalar(Registry& registry, std::string_view name, Registry::Parameters parameters = {float_x}) {
    registry.add(name, parameters, [](const Call& call) { return evaluate(+Scalar, call); }, vm::one_by_one<Scalar>());
}

Checked<double> near_sine(double x) {
    return {sin_cos_near(x).sin, std::abs(x) <= near_angle};
}

Checked<double> near_cosine(double x) {
    return {sin_cos_near(x).cos, std::abs(x) <= near_angle};
}

/// Halves go away from zero. `std::round` does the same, but does not vectorise.
double round_half_away(double x) {
    constexpr double just_under_half = 0x1.fffffffffffffp-2;
    return std::trunc(x + std::copysign(just_under_half, x));
}

Checked<Int> int_abs(Int x) {
    const bool ok = x != std::numeric_limits<Int>::min();
    return {std::abs(ok ? x : 0), ok};
}

template <class T>
Int sign_of(T x) {
    return (x > 0 ? 1 : 0) - (x < 0 ? 1 : 0);
}

Checked<Int> float_sign(double x) {
    return {sign_of(x), !std::isnan(x)};
}

/// As in Rhai, NaN is 0, and 2^63 is let in as the largest Int.
Checked<Int> float_to_int(double x) {
    constexpr double limit = 0x1p63;
    const auto whole = static_cast<Int>(x >= -limit && x < limit ? x : 0.0);
    return {x == limit ? std::numeric_limits<Int>::max() : whole, !(std::abs(x) > limit)};
}

// Unlike `std::min` and `std::max`, these give the second where either is NaN.
template <class T>
T least(T a, T b) {
    return a <= b ? a : b;
}

template <class T>
T greatest(T a, T b) {
    return a >= b ? a : b;
}

template <class T>
T itself(T x) {
    return x;
}

template <class T>
bool is_zero(T x) {
    return x == 0;
}

void add_trigonometry(Registry& registry) {
    using std::numbers::pi;
    registry.add(
        "sin", {float_x}, [](const Call& call) { return sin_cos(call[0].as_float()).sin; },
        vm::elementwise<near_sine>());
    registry.add(
        "cos", {float_x}, [](const Call& call) { return sin_cos(call[0].as_float()).cos; },
        vm::elementwise<near_cosine>());
    add_scalar<[](double x) { return std::tan(x); }>(registry, "tan");
    add_scalar<[](double x) { return std::asin(x); }>(registry, "asin");
    add_scalar<[](double x) { return std::acos(x); }>(registry, "acos");
    add_scalar<[](double x) { return std::atan(x); }>(registry, "atan");
    add_scalar<[](double y, double x) { return std::atan2(y, x); }>(registry, "atan", {{"y", Type::Float}, float_x});
    add_scalar<[](double x) { return std::sinh(x); }>(registry, "sinh");
    add_scalar<[](double x) { return std::cosh(x); }>(registry, "cosh");
    add_scalar<[](double x) { return std::tanh(x); }>(registry, "tanh");
    add_scalar<[](double x) { return std::asinh(x); }>(registry, "asinh");
    add_scalar<[](double x) { return std::acosh(x); }>(registry, "acosh");
    add_scalar<[](double x) { return std::atanh(x); }>(registry, "atanh");
    add_scalar<[](double x, double y) { return std::hypot(x, y); }>(registry, "hypot", {float_x, {"y", Type::Float}});
    add_everywhere<[](double x) { return x * (pi / 180); }>(registry, "to_radians", {float_x});
    add_everywhere<[](double x) { return x * (180 / pi); }>(registry, "to_degrees", {float_x});
    add_everywhere<[] { return pi; }>(registry, "PI", {});
}

void add_powers(Registry& registry) {
    add_everywhere<[](double x) { return std::sqrt(x); }>(registry, "sqrt", {float_x});
    add_scalar<[](double x) { return std::exp(x); }>(registry, "exp");
    add_scalar<[](double x) { return std::log(x); }>(registry, "ln");
    add_scalar<[](double x) { return std::log10(x); }>(registry, "log");
    add_scalar<[](double x, double base) { return std::log(x) / std::log(base); }>(registry, "log",
                                                                                   {float_x, {"base", Type::Float}});
    add_everywhere<[] { return std::numbers::e; }>(registry, "E", {});
}

void add_rounding(Registry& registry) {
    add_everywhere<[](double x) { return std::floor(x); }>(registry, "floor", {float_x});
    add_everywhere<[](double x) { return std::ceil(x); }>(registry, "ceiling", {float_x});
    add_everywhere<round_half_away>(registry, "round", {float_x});
    add_everywhere<[](double x) { return std::trunc(x); }>(registry, "int", {float_x});
    add_everywhere<[](double x) { return x - std::trunc(x); }>(registry, "fraction", {float_x});
    registry.add("to_int", {{"character", Type::Char}}, [](const Call& call) { return Int{call[0].as_char()}; });
    add_everywhere<itself<Int>>(registry, "to_int", {int_x});
    add_everywhere<float_to_int>(registry, "to_int", {float_x});
    add_everywhere<itself<double>>(registry, "to_float", {{"x", vm::number_types}});
}

void add_signs(Registry& registry) {
    add_everywhere<itself<Int>>(registry, "+", {int_x});
    add_everywhere<itself<double>>(registry, "+", {float_x});
    add_everywhere<int_abs>(registry, "abs", {int_x});
    add_everywhere<[](double x) { return std::abs(x); }>(registry, "abs", {float_x});
    add_everywhere<sign_of<Int>>(registry, "sign", {int_x});
    add_everywhere<float_sign>(registry, "sign", {float_x});

    // Two Ints take the later overload, and any other mix is done in Floats.
    add_everywhere<least<double>>(registry, "min", {{"a", vm::number_types}, {"b", vm::number_types}});
    add_everywhere<least<Int>>(registry, "min", {{"a", Type::Int}, {"b", Type::Int}});
    add_everywhere<greatest<double>>(registry, "max", {{"a", vm::number_types}, {"b", vm::number_types}});
    add_everywhere<greatest<Int>>(registry, "max", {{"a", Type::Int}, {"b", Type::Int}});
}

void add_predicates(Registry& registry) {
    add_everywhere<is_zero<Int>>(registry, "is_zero", {int_x});
    add_everywhere<is_zero<double>>(registry, "is_zero", {float_x});
    add_everywhere<[](Int x) { return x % 2 != 0; }>(registry, "is_odd", {int_x});
    add_everywhere<[](Int x) { return x % 2 == 0; }>(registry, "is_even", {int_x});
    add_everywhere<[](double x) { return std::isnan(x); }>(registry, "is_nan", {float_x});
    add_everywhere<[](double x) { return std::isfinite(x); }>(registry, "is_finite", {float_x});
    add_everywhere<[](double x) { return std::isinf(x); }>(registry, "is_infinite", {float_x});
}

} // namespace

void add_math(Registry& registry) {
    add_trigonometry(registry);
    add_powers(registry);
    add_rounding(registry);
    add_signs(registry);
    add_predicates(registry);
}

} // namespace troupe::rhai::library
