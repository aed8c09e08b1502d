#include "troupe/graph/run/builtins.hpp"
#include "troupe/graph/run/operations.hpp"
#include "troupe/vm/lanes/kernel.hpp"

#include <cmath>
#include <concepts>
#include <initializer_list>

namespace troupe::graph {
namespace {

using vm::BinaryOp;
using vm::Type;
using Int = std::int64_t;
using Run = vm::Value (*)(const vm::Call&);

/// One native that takes anything, and then one for each lane form, all with the same `run`. Of two forms that take the
/// same arguments the later wins, and an Int serves as a Float.
void add(vm::Natives& natives, std::string_view name, Run run, std::initializer_list<vm::LaneForm> forms,
         std::size_t arity) {
    natives.add({.name = std::string{name}, .parameters = std::vector<vm::Parameter>(arity), .run = run, .pure = true});
    for (const vm::LaneForm& form : forms) {
        vm::Native native{.name = std::string{name}, .run = run, .pure = true, .lanes = form};
        for (const Type type : form.parameters) {
            native.parameters.push_back({.types = type == Type::Float ? vm::number_types : vm::TypeSet{type}});
        }
        natives.add(std::move(native));
    }
}

/// The type in which an `A` and a `B` meet.
template <class A, class B>
using Common = std::conditional_t<std::same_as<A, B>, A, Vec3>;

template <class To, class From>
To widened(From value) {
    if constexpr (std::same_as<To, From>) {
        return value;
    } else {
        return vm::spread(value);
    }
}

template <BinaryOp Op, class A, class B>
auto computed(A a, B b) {
    using T = Common<A, B>;
    if constexpr (Op == BinaryOp::Divide) {
        return vm::Checked<T>{widened<T>(a) / widened<T>(b), !has_zero(widened<T>(b))};
    } else {
        return vm::arithmetic<Op>(widened<T>(a), widened<T>(b));
    }
}

template <BinaryOp Op>
void add_arithmetic(vm::Natives& natives, std::string_view name) {
    const Run run = [](const vm::Call& call) { return arithmetic(call.machine, Op, call[0], call[1]); };
    add(natives, name, run,
        {vm::elementwise<computed<Op, Vec3, Vec3>>(), vm::elementwise<computed<Op, Vec3, double>>(),
         vm::elementwise<computed<Op, double, Vec3>>(), vm::elementwise<computed<Op, double, double>>()},
        2);
    if constexpr (Op != BinaryOp::Divide) {
        natives.add({.name = std::string{name},
                     .parameters = {{.types = Type::Int}, {.types = Type::Int}},
                     .run = run,
                     .pure = true,
                     .lanes = vm::elementwise<wrapping<Op>>()});
    }
}

template <class A, class B>
Common<A, B> interpolated(A a, B b, double t) {
    using T = Common<A, B>;
    return between(widened<T>(a), widened<T>(b), widened<T>(t));
}

template <class T>
bool equal(T a, T b) {
    return a == b;
}

template <class T>
T same(T value) {
    return value;
}

template <class T>
T zero() {
    return {};
}

/// What does not fit an Int is left to the interpreter.
vm::Checked<Int> truncated(double number) {
    const bool fits = std::abs(number) < 0x1p63;
    return {static_cast<Int>(fits ? number : 0.0), fits};
}

/// Nil has no column, so this is the kernel of a function with no parameters.
template <class T>
vm::LaneForm from_nil() {
    vm::LaneForm form = vm::elementwise<zero<T>>();
    form.parameters = {Type::Unit};
    return form;
}

template <DataType To>
void add_conversion(vm::Natives& natives, std::initializer_list<vm::LaneForm> forms) {
    add(natives, name_of(To), [](const vm::Call& call) { return converted(call.machine, call[0], To); }, forms, 1);
}

} // namespace

void add_pure_builtins(vm::Natives& natives) {
    using vm::elementwise;
    add_arithmetic<BinaryOp::Add>(natives, "Add");
    add_arithmetic<BinaryOp::Subtract>(natives, "Subtract");
    add_arithmetic<BinaryOp::Multiply>(natives, "Multiply");
    add_arithmetic<BinaryOp::Divide>(natives, "Divide");

    const Run run_lerp = [](const vm::Call& call) { return lerp(call[0], call[1], call[2].to_float()); };
    add(natives, "Lerp", run_lerp,
        {elementwise<interpolated<Vec3, Vec3>>(), elementwise<interpolated<Vec3, double>>(),
         elementwise<interpolated<double, Vec3>>(), elementwise<interpolated<double, double>>()},
        3);
    const Run run_clamp = [](const vm::Call& call) {
        return vm::Value::number(clamped(call[0].to_float(), call[1].to_float(), call[2].to_float()));
    };
    add(natives, "Clamp", run_clamp, {elementwise<clamped>()}, 3);
    const Run run_equal = [](const vm::Call& call) { return vm::Value::boolean(are_equal(call[0], call[1])); };
    add(natives, "Equal", run_equal,
        {elementwise<equal<Entity>>(), elementwise<equal<Vec3>>(), elementwise<equal<bool>>(),
         elementwise<equal<double>>(), elementwise<equal<Int>>()},
        2);

    add_conversion<DataType::Bool>(natives, {from_nil<bool>(), elementwise<same<bool>>()});
    add_conversion<DataType::Int>(natives, {from_nil<Int>(), elementwise<truncated>(), elementwise<same<Int>>()});
    add_conversion<DataType::Float>(natives, {from_nil<double>(), elementwise<same<double>>()});
    add_conversion<DataType::Vec3>(natives, {from_nil<Vec3>(), elementwise<same<Vec3>>()});
    add_conversion<DataType::Entity>(natives, {elementwise<same<Entity>>()});
    add_conversion<DataType::String>(natives, {});
}

} // namespace troupe::graph
