// From one layout to another, and guesses at what a boxed value holds.

#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/specialiser.hpp"

namespace troupe::vm {

/// `which` tells apart the values of one node: 0 for its result, and from 1 on for its operands.
Guesses::Guess Specialiser::guess_at(const Node& node, std::size_t which, Layout hint) {
    Guesses::Path path{which, std::bit_cast<std::uintptr_t>(&node)};
    for (const Frame* frame = at_.frame; frame != nullptr; frame = frame->caller) {
        path.push_back(std::bit_cast<std::uintptr_t>(frame->call));
    }
    const Guesses::Guess guess = specimen_.guesses.at(path, hint);
    if (guess.site != nullptr) program_.edition = edition_;
    return guess;
}

Typed Specialiser::boxed(const Node& node, const Typed& value) {
    if (value.layout == Layout::Boxed) return value;
    if (value.is_known) return constant(value.example, Layout::Boxed);
    if (value.layout == Layout::Record) {
        Typed whole =
            emit_by_lane(kernels::by_lane(), {.evaluate = evaluators::pack, .node = &node, .form = value.form},
                         value.parts, Layout::Boxed, example_of(value));
        draft_.steps.back().effect = Draft::Effect::Amends;
        return whole;
    }
    Typed result = new_value(Layout::Boxed);
    result.example = value.example;
    compute(kernels::box(value.layout), result.used(), value.used());
    return result;
}

/// Lanes where it is not of that layout drop out, and tell `site`. Nothing is converted, but to box it.
Typed Specialiser::convert(const Node& node, const Typed& value, Layout layout, Guesses::Site* site) {
    if (value.layout == layout) return value;
    if (layout == Layout::Boxed) return boxed(node, value);
    if (value.layout != Layout::Boxed) give_up(node, "a value here has the wrong type");
    Typed result = new_value(layout);
    Draft::Step& step = emit(kernels::unbox(layout), Draft::Effect::Acts, result.used(), value.used());
    step.number = std::to_underlying(layout);
    step.data = site;
    explain(node, "a type here differs between instances");
    return result;
}

/// Unboxes an operand that has only ever had one type at this node, or marks one that has only been a number.
Typed Specialiser::narrowed(const Node& node, std::size_t operand, Typed value) {
    if (value.layout != Layout::Boxed || value.example.is(Type::Array) || value.example.is(Type::Map)) return value;
    if (value.is_known) return constant(value.example);
    const Guesses::Guess guess = guess_at(node, operand + 1);
    if (guess.layout != Layout::Boxed) return convert(node, value, guess.layout, guess.site);
    if (guess.is_number) {
        value.numbers = guess.site;
    } else if (guess.site != nullptr) {
        emit(kernels::watch(), Draft::Effect::Acts, {}, value.used()).data = guess.site;
    }
    return value;
}

Typed Specialiser::has_type(const Typed& boxed, Type type) {
    Typed result = new_value(Layout::Bool);
    compute(kernels::has_type(), result.used(), boxed.used()).number = std::to_underlying(type);
    return result;
}

/// Drafts `body` once for the lanes where `number` is an Int, and once for those where it is a Float.
Typed Specialiser::for_each_number_type(const Node& node, const Typed& number, FunctionRef<Typed(const Typed&)> body) {
    return with_result(static_cast<const void*>(&node.natives), true, [&](Variable* result) {
        const auto give_as = [&](Layout layout) {
            assign(node, *result, body(convert(node, number, layout, number.numbers)));
        };
        fork(has_type(number, Type::Int), [&] { give_as(Layout::Int); }, [&] { give_as(Layout::Float); });
    });
}

/// Any number, as a Float.
Typed Specialiser::as_float(const Node& node, const Typed& number) {
    if (number.is_known && number.example.is_number()) return constant(Value::number(number.example.to_float()));
    if (number.layout != Layout::Int && number.layout != Layout::Boxed) return convert(node, number, Layout::Float);
    Typed result = new_value(Layout::Float);
    if (number.layout == Layout::Int) {
        compute(kernels::int_to_float(), result.used(), number.used());
    } else {
        emit(kernels::unbox_number(), Draft::Effect::Acts, result.used(), number.used()).data = number.numbers;
        explain(node, "this is no number, or a very large one");
    }
    return result;
}

Slot Specialiser::vector_part_of(const Node& node, const Typed& number) {
    const Slot part = new_slot(sizeof(float));
    compute(kernels::float_to_part(), {&part, 1}, as_float(node, number).used());
    return part;
}

} // namespace troupe::vm
