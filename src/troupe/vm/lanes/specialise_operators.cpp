// Operators: folded, by a kernel, or lane by lane.

#include "troupe/vm/arithmetic.hpp"
#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/specialiser.hpp"
#include "troupe/vm/record.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

bool is_number(Layout layout) {
    return layout == Layout::Int || layout == Layout::Float;
}

/// Whether `op` does the same with an Int as with that Int's Float, when the other operand is `other`.
bool takes_as_float(BinaryOp op, const Typed& other) {
    if (op == BinaryOp::Same || is_bitwise(op)) return false;
    if (is_comparison(op)) return is_number(other.layout) || other.numbers != nullptr;
    return other.layout == Layout::Float || other.layout == Layout::Vec3;
}

} // namespace

/// With no `result`, the layout is guessed from earlier runs, and at first from `example`.
Typed Specialiser::emit_by_lane(const LaneKernels& kernels, ByLane work, std::span<const Typed> operands,
                                std::optional<Layout> result, const Value& example) {
    const Node& node = *work.node;
    std::vector<Slot> inputs;
    for (const Typed& operand : operands) {
        const Typed whole = operand.layout == Layout::Record ? boxed(node, operand) : operand;
        work.operands.push_back(whole.layout);
        inputs.append_range(whole.used());
    }
    work.is_steady = are_steady(inputs);
    work.result = result.value_or(Layout::Boxed);
    // `()` usually stands for "nothing yet".
    const Layout hint = layout_of(example, literals_);
    if (!result && hint != Layout::Boxed) {
        const Guesses::Guess guess = guess_at(node, 0, hint == Layout::Unit ? Layout::Boxed : hint);
        work.result = guess.layout;
        work.site = guess.is_number ? nullptr : guess.site;
    }
    Typed value = new_value(work.result);
    if (work.result == Layout::Boxed) value.example = example;
    emit(kernels, Draft::Effect::Acts, value.used(), inputs).data = keep(std::move(work));
    explain(node, "this fails, or its type differs between instances");
    return value;
}

/// `emit_by_lane`, with the example that the operands' examples give.
Typed Specialiser::by_lane(const LaneKernels& kernels, ByLane work, std::span<const Typed> operands,
                           std::optional<Layout> result) {
    std::vector<Value> examples;
    examples.reserve(operands.size());
    for (const Typed& operand : operands) examples.push_back(example_of(operand));
    const Kind kind = work.node->kind;
    const bool is_any_item = (kind == Kind::Index || kind == Kind::ForEach) && !operands[1].is_known;
    // A scalar that is boxed is so because its type differs between lanes.
    const auto varies = [](const Typed& operand) {
        return operand.layout == Layout::Boxed && !operand.example.is_object();
    };

    Value example;
    if (is_any_item && !parts_in(examples[0]).empty()) {
        example = parts_in(examples[0]).front();
    } else if (result == Layout::Boxed || std::ranges::none_of(operands, varies)) {
        try {
            example = work.evaluate(specimen_.machine, work, examples).value_or(Value{});
        } catch (...) { // NOLINT(bugprone-empty-catch): the example is only a guess, and so there is none
        }
    }
    return emit_by_lane(kernels, std::move(work), operands, result, example);
}

/// Does what `node` says, lane by lane.
Typed Specialiser::by_lane(const Node& node, std::span<const Typed> operands, std::optional<Layout> result) {
    return by_lane(kernels::by_lane(), {.evaluate = evaluators::of_node, .node = &node}, operands, result);
}

Typed Specialiser::apply_kernel(const Node& node, const LaneKernels& kernels, bool is_total, Layout result,
                                std::span<const Typed> operands) {
    std::vector<Slot> inputs;
    for (const Typed& operand : operands) inputs.append_range(operand.used());
    Typed value = new_value(result);
    if (is_total) {
        compute(kernels, value.used(), inputs);
    } else {
        emit(kernels, Draft::Effect::Acts, value.used(), inputs);
        explain(node, "this overflows or divides by zero");
    }
    return value;
}

/// For what a kernel could do, and so costs no operations. Nothing unless all are known, and it succeeds.
std::optional<Typed> Specialiser::folded(std::span<const Typed> operands,
                                         FunctionRef<Value(std::span<Value>)> evaluate) {
    if (!std::ranges::all_of(operands, &Typed::is_known)) return std::nullopt;
    std::vector<Value> values;
    values.reserve(operands.size());
    for (const Typed& operand : operands) values.push_back(operand.example);
    try {
        return constant(evaluate(values));
    } catch (const Fault&) {
        return std::nullopt;
    }
}

Typed Specialiser::unary(const Node& node, const Typed& operand) {
    if (operand.numbers != nullptr) {
        return for_each_number_type(node, operand, [&](const Typed& number) { return unary(node, number); });
    }
    const auto kernels = kernels::unary(node.unary, operand.layout);
    if (!kernels) return by_lane(node, {&operand, 1}, node.unary == UnaryOp::Not ? Layout::Bool : Layout::Boxed);
    const auto evaluate = [&](std::span<Value> values) { return apply(specimen_.machine, node.unary, values[0]); };
    if (std::optional<Typed> result = folded({&operand, 1}, evaluate)) return *result;
    return apply_kernel(node, *kernels, operand.layout != Layout::Int, operand.layout, {&operand, 1});
}

Typed Specialiser::binary(const Node& node, BinaryOp op, const Typed& left, const Typed& right) {
    if (is_equality(op) && (left.layout == Layout::Unit || right.layout == Layout::Unit)) {
        return compare_with_unit(node, op, left.layout == Layout::Unit ? right : left);
    }
    Typed first = narrowed(node, 0, left);
    return binary_of_narrowed(node, op, std::move(first), narrowed(node, 1, right));
}

Typed Specialiser::binary_of_narrowed(const Node& node, BinaryOp op, Typed left, Typed right) {
    if (left.numbers != nullptr && takes_as_float(op, right)) left = as_float(node, left);
    if (right.numbers != nullptr && takes_as_float(op, left)) right = as_float(node, right);
    if (left.numbers != nullptr || right.numbers != nullptr) {
        const bool is_left = left.numbers != nullptr;
        return for_each_number_type(node, is_left ? left : right, [&](const Typed& number) {
            return binary_of_narrowed(node, op, is_left ? number : left, is_left ? right : number);
        });
    }

    const std::array given{left, right};
    const auto spread_number = [&](const Typed& number) {
        const Slot part = vector_part_of(node, number);
        return Typed{Layout::Vec3, {part, part, part}};
    };
    if (left.layout != right.layout && op != BinaryOp::Same) {
        if (is_number(left.layout) && is_number(right.layout) && !is_bitwise(op)) {
            left = as_float(node, left);
            right = as_float(node, right);
        } else if (left.layout == Layout::Vec3 && is_number(right.layout) &&
                   (op == BinaryOp::Multiply || op == BinaryOp::Divide)) {
            right = spread_number(right);
        } else if (is_number(left.layout) && right.layout == Layout::Vec3 && op == BinaryOp::Multiply) {
            left = spread_number(left);
        }
    }
    if (op == BinaryOp::Power && right.layout == Layout::Float && right.is_known && right.example.as_float() == 2 &&
        left.layout == Layout::Float) {
        return binary_of_narrowed(node, BinaryOp::Multiply, left, left);
    }
    const auto kernels = left.layout == right.layout ? kernels::binary(op, left.layout) : std::nullopt;
    if (kernels || (is_comparison(op) && is_short_text(left.example) && is_short_text(right.example))) {
        const auto evaluate = [&](std::span<Value> values) {
            return apply(specimen_.machine, op, values[0], values[1]);
        };
        if (std::optional<Typed> result = folded(given, evaluate)) return *result;
    }
    if (kernels) {
        return apply_kernel(node, *kernels, kernels::is_total(op, left.layout),
                            is_comparison(op) ? Layout::Bool : left.layout, std::array{left, right});
    }
    if (op == BinaryOp::Same && left.layout != right.layout && left.layout != Layout::Boxed &&
        right.layout != Layout::Boxed) {
        return constant(Value::boolean(false));
    }
    return by_lane(node, given, is_comparison(op) ? std::optional{Layout::Bool} : std::nullopt);
}

/// Whether a value equals `()` depends on its type alone, unless that is a host's.
Typed Specialiser::compare_with_unit(const Node& node, BinaryOp op, const Typed& other) {
    if (other.layout != Layout::Boxed) {
        return constant(Value::boolean((other.layout == Layout::Unit) == (op != BinaryOp::NotEqual)));
    }
    if (op != BinaryOp::Same) {
        fork(has_type(other, Type::Foreign), [&] { give_up(node, "it compares a value of the host's"); }, [] {});
    }
    Typed is_unit = has_type(other, Type::Unit);
    if (op != BinaryOp::NotEqual) return is_unit;
    return apply_kernel(node, *kernels::unary(UnaryOp::Not, Layout::Bool), true, Layout::Bool, {&is_unit, 1});
}

} // namespace troupe::vm
