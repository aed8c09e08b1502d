// Calls of natives and of methods.

#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/specialiser.hpp"
#include "troupe/vm/record.hpp"

#include <algorithm>
#include <format>

namespace troupe::vm {
namespace {

const Native* match(const Overloads& natives, std::span<const Value> arguments) {
    return natives.match(arguments.data(), arguments.subspan(arguments.empty() ? 0 : 1).data());
}

bool reads_host(const Native* native) {
    return native->reading.has_value();
}

bool has_kernels(const Native* native) {
    return native->lanes && native->lanes->shortcut == nullptr;
}

bool wants_types(const Native* native) {
    return has_kernels(native) || native->role == Role::Contains || native->role == Role::TypeName;
}

bool takes_function(const Parameter& parameter) {
    return parameter.types.has(Type::Fn);
}

bool changes_nothing(const Native* native) {
    return native->is_plain() || reads_host(native);
}

bool changes_only_its_argument(const Native* native) {
    return native->pure && native->mutates && !native->calls_back;
}

/// Whether every one of them that takes a number there would make a Float of it in lanes.
bool take_as_float(const Overloads& natives, std::size_t at) {
    return std::ranges::all_of(natives.all(), [at](const Native* native) {
        const TypeSet types = native->parameters[at].types;
        if (!types.has(Type::Int) && !types.has(Type::Float)) return true;
        return types.has(Type::Int) && types.has(Type::Float) && has_kernels(native) &&
               native->lanes->parameters[at] == Type::Float;
    });
}

} // namespace

/// Of a `Method` or a `CallNative`. If the first is a place, `place` is set to it, and may lead to `temporary`.
std::vector<Typed> Specialiser::arguments_of(const Node& call, Reference& place, Variable& temporary) {
    if (call.kind == Kind::CallNative && !call.flag) return walk_all(call.children);
    place = reference_to(call.children[0], temporary);
    std::vector<Typed> values = walk_all(std::span{call.children}.subspan(1));
    values.insert(values.begin(), read(place));
    return values;
}

/// A `Method`, or a `CallNative` whose first argument is a place.
Typed Specialiser::call_on_place(const Node& node, bool wanted) {
    Variable temporary;
    Reference place;
    std::vector<Typed> values = arguments_of(node, place, temporary);
    const std::span<Typed> rest = std::span{values}.subspan(1);

    if (node.kind == Kind::Method && values[0].is_record(Type::Map)) {
        const std::optional<std::size_t> own = slot_of_key(values[0].form, node.value.as<String>());
        if (own && values[0].parts[*own].layout == Layout::Boxed)
            give_up(node, "it uses a closure or a function pointer");
    }
    if (!node.methods.empty()) {
        if (!node.methods.front()->self_type.empty()) give_up(node, "it calls a method of one type");
        if (values[0].layout == Layout::Boxed) {
            emit_by_lane(kernels::by_lane(), {.evaluate = evaluators::no_own_method, .node = &node}, {values.data(), 1},
                         Layout::Unit);
            explain(node, "it uses a closure or a function pointer");
        }
        Frame frame{.caller = at_.frame, .function = *node.methods.front(), .self = &place};
        return inline_call(node, frame, rest, wanted);
    }

    if (node.natives == nullptr && values[0].example.is(Type::Map))
        give_up(node, "it uses a closure or a function pointer");
    const Native* likely = node.natives != nullptr ? likely_native(node, values) : nullptr;
    const bool may_be_any = likely == nullptr && node.natives != nullptr && values[0].layout == Layout::Boxed;
    if (may_be_any ? std::ranges::any_of(node.natives->all(), changes_only_its_argument)
                   : likely != nullptr && changes_only_its_argument(likely)) {
        return change({node, rest, true}, place);
    }
    return call_native(node, std::move(values));
}

/// The one that takes the examples, which is certain unless an argument is boxed. Null if there is none.
const Native* Specialiser::likely_native(const Node& node, std::span<const Typed> arguments) const {
    std::vector<Value> examples;
    examples.reserve(arguments.size());
    for (const Typed& argument : arguments) examples.push_back(example_of(argument));
    return match(*node.natives, examples);
}

Typed Specialiser::call_native(const Node& node, std::vector<Typed> arguments) {
    if (node.natives == nullptr) give_up(node, std::format("`{}` is not a built-in function", text_of(node.value)));
    if (std::ranges::any_of(node.natives->all(), wants_types)) {
        for (std::size_t at = 0; at < arguments.size(); ++at)
            arguments[at] = narrowed(node, at, std::move(arguments[at]));
    }
    return call_with_narrowed(node, std::move(arguments));
}

Typed Specialiser::call_with_narrowed(const Node& node, std::vector<Typed> arguments) {
    const std::span<const Native* const> natives = node.natives->all();
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        if (arguments[at].numbers == nullptr) continue;
        if (take_as_float(*node.natives, at)) {
            arguments[at] = as_float(node, arguments[at]);
            continue;
        }
        return for_each_number_type(node, arguments[at], [&](const Typed& number) {
            std::vector<Typed> typed = arguments;
            typed[at] = number;
            return call_with_narrowed(node, std::move(typed));
        });
    }

    const Native* likely = likely_native(node, arguments);
    if (std::optional<Typed> result = likely != nullptr ? call_by_role(node, *likely, arguments) : std::nullopt)
        return *result;
    const bool any_boxed = std::ranges::contains(arguments, Layout::Boxed, &Typed::layout);
    const bool plain = likely != nullptr ? changes_nothing(likely) : std::ranges::any_of(natives, changes_nothing);
    if (!plain || !any_boxed) {
        for (const Native* native : natives) {
            if (likely != nullptr && native != likely) continue;
            if (std::optional<Typed> result = call_lane_form(node, *native, arguments)) return *result;
        }
    }
    const Native* certain = natives.size() == 1 ? natives.front() : (any_boxed ? nullptr : likely);
    if (plain && (certain != nullptr ? reads_host(certain) : std::ranges::any_of(natives, reads_host))) {
        return read_host(node, certain, arguments);
    }
    if (plain) return by_lane(node, arguments);
    // A compiler's own natives have names that no script could write.
    const std::string_view name = text_of(node.value);
    if (name.contains('$')) give_up(node, "this needs the interpreter");
    const bool calls_back =
        likely != nullptr && likely->calls_back && std::ranges::any_of(likely->parameters, takes_function);
    give_up(node, std::format("`{}` {}", name, calls_back ? "can call a function" : "cannot run in lanes"));
}

/// For `likely_native`. Nothing unless its role gives a quicker way.
std::optional<Typed> Specialiser::call_by_role(const Node& node, const Native& native,
                                               std::span<const Typed> arguments) {
    if (native.role == Role::None) return std::nullopt;
    const Typed& subject = arguments[0];
    const bool is_record = subject.layout == Layout::Record;
    const Type type = example_of(subject).type();
    if (native.role == Role::IsEmpty && is_record) return constant(Value::boolean(false));
    if (native.role == Role::Size && (is_record || type == Type::Array || type == Type::String)) {
        return size_of(node, evaluators::of_node, subject, type);
    }
    if (native.role == Role::Keys || native.role == Role::Values) {
        if (is_record) return listed(subject, native.role);
        wish(subject, Wish::Spread);
    }
    if (native.role == Role::TypeName && subject.layout != Layout::Boxed) {
        Value example = example_of(subject);
        return constant(native.run({specimen_.machine, native, &example, nullptr}));
    }
    if (native.role != Role::Contains || arguments[1].layout == Layout::Boxed) return std::nullopt;
    if (std::optional<Typed> found = contains(node, subject, arguments[1])) return found;
    if (type != Type::Array || is_record) return std::nullopt;
    wish(subject, Wish::Spread);
    return by_lane(kernels::contains(), {.evaluate = evaluators::of_node, .node = &node}, arguments, Layout::Bool);
}

/// Nothing unless `native` has a lane form, and is what every lane that survives the conversions would call.
std::optional<Typed> Specialiser::call_lane_form(const Node& node, const Native& native,
                                                 std::span<const Typed> arguments) {
    if (!has_kernels(&native)) return std::nullopt;
    const LaneForm& form = *native.lanes;
    std::vector<Value> types;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Layout have = arguments[at].layout;
        const Layout want = layout_of(form.parameters[at]);
        const bool converts = want == Layout::Boxed ? have != Layout::Boxed || node.natives->all().size() == 1
                                                    : have == want || have == Layout::Boxed ||
                                                          (have == Layout::Int && want == Layout::Float);
        if (!converts) return std::nullopt;
        types.push_back(have == Layout::Boxed && want != Layout::Boxed ? example_of(want) : example_of(arguments[at]));
    }
    if (match(*node.natives, types) != &native) return std::nullopt;
    if (native.pure) {
        const auto evaluate = [&](std::span<Value> values) {
            return native.run({specimen_.machine, native, values.data(), rest_of(values)});
        };
        if (std::optional<Typed> result = folded(arguments, evaluate)) return result;
    }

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
    return emit_lane_form(node, native, inputs);
}

Typed Specialiser::emit_lane_form(const Node& node, const Native& native, std::span<const Slot> inputs) {
    const LaneForm& form = *native.lanes;
    Typed result = new_value(layout_of(form.result));
    if (form.is_total) {
        compute(form.kernels, result.used(), inputs).data = native.data.get();
    } else {
        emit(form.kernels, Draft::Effect::Acts, result.used(), inputs).data = native.data.get();
        explain(node, std::format("`{}` cannot run in lanes with these arguments", native.name));
    }
    return result;
}

} // namespace troupe::vm
