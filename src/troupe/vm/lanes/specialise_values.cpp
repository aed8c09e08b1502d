#include "troupe/vm/arithmetic.hpp"
#include "troupe/vm/interpreter/places.hpp"
#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/specialiser.hpp"

#include <algorithm>
#include <format>

namespace troupe::vm {
namespace {

bool is_number(Layout layout) {
    return layout == Layout::Int || layout == Layout::Float;
}

/// The layout to expect of a result like `example`. Strings stay boxed, since only some are interned, and so does
/// `()`, which usually stands for "nothing yet".
Layout expected_layout(const Value& example) {
    return example.is(Type::Unit) || example.tag() != 0 ? Layout::Boxed : layout_of(example.type());
}

const Native* match(const Overloads& natives, std::span<const Value> arguments) {
    return natives.match(arguments.data(), arguments.subspan(arguments.empty() ? 0 : 1).data());
}

} // namespace

/// With no `result`, the layout is guessed from what the examples give, or else from earlier runs.
Specialiser::Typed Specialiser::by_lane(const Node& node, Evaluator evaluate, std::span<const Typed> operands,
                                        std::optional<Layout> result) {
    ByLane work{evaluate, &node};
    std::vector<Slot> inputs;
    std::vector<Value> examples;
    bool varies = false;
    for (const Typed& operand : operands) {
        work.operands.push_back(operand.layout);
        inputs.append_range(operand.used());
        examples.push_back(operand.example);
        // A scalar that is boxed is so because its type differs between lanes.
        varies = varies || (operand.layout == Layout::Boxed && !operand.example.is_object());
    }

    Value example;
    const bool indexing = evaluate == evaluators::of_node && (node.kind == Kind::Index || node.kind == Kind::ForEach);
    if (indexing && examples[0].is(Type::Array) && examples[0].as<Array>().size() != 0) {
        example = examples[0].as<Array>().items().front();
    } else if (indexing && examples[0].is(Type::Map) && examples[0].as<Map>().size() != 0 &&
               operands[1].example.is(Type::Unit)) {
        example = examples[0].as<Map>().values().front();
    } else {
        try {
            example = evaluate(specimen_.machine, node, examples).value_or(Value{});
        } catch (...) { // NOLINT(bugprone-empty-catch): the example is only a guess, and so there is none
        }
    }

    work.result = result.value_or(varies ? Layout::Boxed : expected_layout(example));
    const bool is_unknown = std::ranges::any_of(operands, &Typed::is_unknown);
    if (is_unknown && !result) {
        const Guesses::Guess guess = guess_at(node);
        work.result = guess.layout;
        work.site = guess.site;
        example = {};
    }
    if (node.kind == Kind::Field)
        work.likely_slot = at_.frame->function.program->likely_slots().of(node.value.as<String>());
    Typed value = new_value(work.result);
    if (work.result == Layout::Boxed) value.example = std::move(example);
    value.is_unknown = is_unknown && work.result == Layout::Boxed;
    const bool stored = (indexing || (evaluate == evaluators::of_node && node.kind == Kind::Field)) &&
                        operands[0].layout == Layout::Boxed;
    LaneKernels chosen = stored ? kernels::look_up() : kernels::by_lane();
    if (evaluate == evaluators::array_size && operands[0].layout == Layout::Boxed) chosen = kernels::array_size();
    emit(chosen, Draft::Effect::Acts, value.used(), inputs).data =
        program_.data.emplace_back(std::make_shared<ByLane>(std::move(work))).get();
    explain(node, "this fails, or its type differs between instances");
    return value;
}

/// Lanes where it is not of that layout drop out. Nothing is converted, but to box it.
Specialiser::Typed Specialiser::convert(const Node& node, const Typed& value, Layout layout) {
    if (value.layout == layout) return value;
    if (value.layout != Layout::Boxed && layout != Layout::Boxed) give_up(node, "a value here has the wrong type");
    return by_lane(node, evaluators::same, {&value, 1}, layout);
}

/// Any number, as a Float.
Specialiser::Typed Specialiser::as_float(const Node& node, const Typed& number) {
    if (number.layout == Layout::Boxed) return by_lane(node, evaluators::as_float, {&number, 1}, Layout::Float);
    if (number.layout != Layout::Int) return convert(node, number, Layout::Float);
    Typed result = new_value(Layout::Float);
    compute(kernels::int_to_float(), result.used(), number.used());
    return result;
}

Slot Specialiser::vector_part_of(const Node& node, const Typed& number) {
    const Slot part = new_slot(sizeof(float));
    compute(kernels::float_to_part(), {&part, 1}, as_float(node, number).used());
    return part;
}

Specialiser::Typed Specialiser::apply_kernel(const Node& node, const LaneKernels& kernels, Layout result,
                                             std::span<const Typed> operands) {
    std::vector<Slot> inputs;
    for (const Typed& operand : operands) inputs.append_range(operand.used());
    Typed value = new_value(result);
    // Of the VM's kernels, only integer arithmetic can fail.
    if (result == Layout::Int) {
        emit(kernels, Draft::Effect::Acts, value.used(), inputs);
        explain(node, "this overflows or divides by zero");
    } else {
        compute(kernels, value.used(), inputs);
    }
    return value;
}

Specialiser::Typed Specialiser::unary(const Node& node, const Typed& operand) {
    if (const auto kernels = kernels::unary(node.unary, operand.layout)) {
        return apply_kernel(node, *kernels, operand.layout, {&operand, 1});
    }
    return by_lane(node, evaluators::of_node, {&operand, 1}, node.unary == UnaryOp::Not ? Layout::Bool : Layout::Boxed);
}

Specialiser::Typed Specialiser::binary(const Node& node, BinaryOp op, Typed left, Typed right) {
    if (std::optional<Typed> settled = compare_with_unit(op, left, right)) return *settled;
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
    const auto kernels = left.layout == right.layout ? kernels::binary(op, left.layout) : std::nullopt;
    if (kernels)
        return apply_kernel(node, *kernels, is_comparison(op) ? Layout::Bool : left.layout, std::array{left, right});
    if (op == BinaryOp::Same && left.layout != right.layout && left.layout != Layout::Boxed &&
        right.layout != Layout::Boxed) {
        return constant(Value::boolean(false));
    }
    return by_lane(node, evaluators::of_node, given, is_comparison(op) ? std::optional{Layout::Bool} : std::nullopt);
}

/// Whether a value equals `()` depends on its type alone. Nothing if this is not such a test, or a type is not known.
std::optional<Specialiser::Typed> Specialiser::compare_with_unit(BinaryOp op, const Typed& left, const Typed& right) {
    const std::array layouts{left.layout, right.layout};
    if (!is_equality(op) || !std::ranges::contains(layouts, Layout::Unit)) return std::nullopt;
    if (std::ranges::contains(layouts, Layout::Boxed)) return std::nullopt;
    return constant(Value::boolean((left.layout == right.layout) == (op != BinaryOp::NotEqual)));
}

/// A `Field`, an `Index` or the item of a `ForEach`.
Specialiser::Typed Specialiser::look_up(const Node& node, std::span<const Typed> operands) {
    const Typed& base = operands[0];
    if (node.kind == Kind::Field && base.layout == Layout::Vec3) {
        if (const auto part = vector_part(node.value.as<String>())) {
            Typed result = new_value(Layout::Float);
            compute(kernels::part_to_float(), result.used(), {&base.slots[*part], 1});
            return result;
        }
    }
    return by_lane(node, evaluators::of_node, operands, std::nullopt);
}

/// The value in `place`, then those of `arguments`; they are walked in the order that the IR gives for a place.
std::vector<Specialiser::Typed> Specialiser::walk_place(const Node& place, std::span<const Node> arguments) {
    std::vector<const Node*> steps;
    const Node* root = &place;
    for (; root->kind == Kind::Field || root->kind == Kind::Index; root = root->children.data()) steps.push_back(root);
    std::ranges::reverse(steps);

    const bool is_variable = variable_of(*root) != nullptr;
    Typed value = is_variable ? Typed{} : walk(*root);
    std::vector<Typed> indices;
    indices.reserve(steps.size());
    for (const Node* step : steps) indices.push_back(step->kind == Kind::Index ? walk(step->children[1]) : Typed{});
    std::vector<Typed> values = walk_all(arguments);
    if (is_variable) value = walk(*root);
    nodes_ += steps.size();
    for (std::size_t at = 0; at < steps.size(); ++at) {
        const std::array operands{value, indices[at]};
        value = look_up(*steps[at], std::span{operands}.first(steps[at]->children.size()));
    }
    values.insert(values.begin(), std::move(value));
    return values;
}

std::vector<Specialiser::Typed> Specialiser::walk_all(std::span<const Node> nodes) {
    std::vector<Typed> values;
    values.reserve(nodes.size());
    for (const Node& node : nodes) values.push_back(walk(node));
    return values;
}

Specialiser::Typed Specialiser::call_method(const Node& node, bool wanted) {
    const Node& place = node.children[0];
    std::vector<Typed> values = walk_place(place, std::span{node.children}.subspan(1));
    if (node.methods.empty()) return call_native(node, values);
    if (!node.methods.front()->self_type.empty()) give_up(node, "it calls a method of one type");
    if (values[0].layout == Layout::Boxed) by_lane(node, evaluators::no_own_method, {values.data(), 1}, Layout::Unit);

    Frame frame{at_.frame, *node.methods.front()};
    Variable copy{&node.methods, at_.region};
    frame.self = variable_of(place);
    frame.self_is_copy =
        frame.self == nullptr || place.read_only || (place.kind == Kind::Self && at_.frame->self_is_copy);
    if (frame.self == nullptr) {
        // The interpreter would see a change to a global through `this`, and a copy would not.
        if (root_of(place).kind == Kind::Global || root_of(place).kind == Kind::Self) {
            give_up(node, "it calls a method on part of a top-level variable");
        }
        assign(node, copy, values[0]);
        frame.self = &copy;
    }
    return inline_call(node, frame, std::span{values}.subspan(1), wanted);
}

Specialiser::Typed Specialiser::call_native(const Node& node, std::span<const Typed> arguments) {
    const std::string_view name = text_of(node.value);
    if (node.natives == nullptr) give_up(node, std::format("`{}` is not a built-in function", name));
    std::vector<Value> examples;
    examples.reserve(arguments.size());
    for (const Typed& argument : arguments) examples.push_back(argument.example);
    const Native* likely = match(*node.natives, examples);
    const bool any_boxed = std::ranges::contains(arguments, Layout::Boxed, &Typed::layout);
    const auto reads = [](const Native* native) { return native->reading.has_value(); };
    const auto is_plain = [&](const Native* native) { return native->is_plain() || reads(native); };
    const bool plain = likely != nullptr ? is_plain(likely) : std::ranges::any_of(node.natives->all(), is_plain);

    if (!plain || !any_boxed) {
        for (const Native* native : node.natives->all()) {
            if (likely != nullptr && native != likely) continue;
            if (std::optional<Typed> result = call_lane_form(node, *native, arguments)) return *result;
        }
    }
    const Native* certain = any_boxed ? nullptr : likely;
    if (node.natives->all().size() == 1) certain = node.natives->all().front();
    if (plain && (certain != nullptr ? reads(certain) : std::ranges::any_of(node.natives->all(), reads))) {
        return read_host(node, certain, arguments);
    }
    if (plain) return by_lane(node, evaluators::of_node, arguments, std::nullopt);
    const bool mutates = likely != nullptr && likely->mutates;
    // A compiler's own natives have names that no script could write.
    if (name.contains('$')) give_up(node, "this needs the interpreter");
    give_up(node, std::format("`{}` {}", name, mutates ? "changes a string, array or map" : "cannot run in lanes"));
}

/// Nothing unless `native` has a lane form, and is what every lane that survives the conversions would call.
std::optional<Specialiser::Typed> Specialiser::call_lane_form(const Node& node, const Native& native,
                                                              std::span<const Typed> arguments) {
    if (!native.lanes) return std::nullopt;
    const LaneForm& form = *native.lanes;
    std::vector<Value> types;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Layout have = arguments[at].layout;
        const Layout want = layout_of(form.parameters[at]);
        if (have != want && have != Layout::Boxed && (have != Layout::Int || want != Layout::Float))
            return std::nullopt;
        types.push_back(example_of(have == Layout::Boxed ? want : have));
    }
    if (match(*node.natives, types) != &native) return std::nullopt;

    std::vector<Slot> inputs;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Layout want = layout_of(form.parameters[at]);
        bool takes_int = false;
        if (want == Layout::Float) {
            const Value kept = std::exchange(types[at], Value::integer(1));
            takes_int = match(*node.natives, types) == &native;
            types[at] = kept;
        }
        inputs.append_range((takes_int ? as_float(node, arguments[at]) : convert(node, arguments[at], want)).used());
    }
    Typed result = new_value(layout_of(form.result));
    emit(form.kernels, Draft::Effect::Acts, result.used(), inputs).data = native.data.get();
    explain(node, std::format("`{}` cannot run in lanes with these arguments", native.name));
    return result;
}

} // namespace troupe::vm
