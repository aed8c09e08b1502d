// Making records, and finding their parts.

#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/specialiser.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/record.hpp"

#include <algorithm>

namespace troupe::vm {

/// `NewArray` or `NewMap`.
Typed Specialiser::construct(const Node& node, std::vector<Typed> parts) {
    Typed record{.layout = Layout::Record, .parts = std::move(parts)};
    const auto size = static_cast<std::int64_t>(record.parts.size());
    record.form = node.kind == Kind::NewMap ? form_of(node.value) : Value::integer(size);
    const bool suits = has_records_ && size != 0 && record.parts.size() <= most_record_parts &&
                       !record.form.is(Type::Unit) && record.leaves() <= most_leaves;
    return suits ? record : by_lane(node, record.parts, Layout::Boxed);
}

/// Nothing unless every lane names the same one, and it is there.
std::optional<std::size_t> Specialiser::fixed_part(const Typed& record, const Step& step) {
    if (!step.key.is_known) return std::nullopt;
    if (record.is_record(Type::Map)) {
        return step.key.layout == Layout::Literal ? slot_of_key(record.form, step.key.example.as<String>())
                                                  : std::nullopt;
    }
    const auto size = static_cast<std::int64_t>(record.parts.size());
    const std::int64_t index = step.key.layout == Layout::Int ? step.key.example.as_int() : size;
    if (index >= size || index < -size) return std::nullopt;
    return static_cast<std::size_t>(index < 0 ? index + size : index);
}

/// Drops the lanes that name no part. Nothing if that is all of them, or has been seen of a map.
std::optional<Specialiser::Choice> Specialiser::choose_part(const Typed& record, const Step& step) {
    if (const std::optional<std::size_t> part = fixed_part(record, step)) return Choice{part};
    const Node& node = *step.node;
    const bool is_map = record.is_record(Type::Map);
    const Layout wanted = is_map ? Layout::Literal : Layout::Int;
    if (step.key.is_known || (step.key.layout != wanted && step.key.layout != Layout::Boxed)) return std::nullopt;
    const Guesses::Guess guess = is_map ? guess_at(node, 3, Layout::Int) : Guesses::Guess{Layout::Int};
    if (guess.layout != Layout::Int) return std::nullopt;

    const Slot choice = new_slot(1);
    const auto count = static_cast<std::uint32_t>(record.parts.size());
    const auto is_interned = [&](const String* key) { return literals_.is_interned(Value::share(key)); };
    if (step.key.layout == Layout::Literal && std::ranges::all_of(keys_of_form(record.form), is_interned)) {
        compute(kernels::choose_key(), {&choice, 1}, step.key.used()).data = &record.form.as<Shape>();
    } else {
        const ByLane search{.evaluate = evaluators::find_key, .node = &node, .form = record.form, .site = guess.site};
        const Typed index = is_map ? emit_by_lane(kernels::by_lane(), search, {&step.key, 1}, Layout::Int)
                                   : convert(node, step.key, Layout::Int);
        compute(kernels::choose_item(), {&choice, 1}, index.used()).number = count;
    }
    Draft::Step& check = emit(kernels::check_choice(), Draft::Effect::Acts, {}, {&choice, 1});
    check.number = count;
    check.data = guess.site;
    explain(node, "there is no such item");
    return Choice{std::nullopt, choice};
}

Typed Specialiser::pick(const Node& node, Slot choice, std::vector<Typed> parts) {
    if (!std::ranges::all_of(parts, [&](const Typed& part) { return part.is_like(parts.front()); })) {
        for (Typed& part : parts) part = boxed(node, part);
    }
    Typed result = new_value(parts.front().layout);
    result.form = parts.front().form;
    if (result.layout == Layout::Boxed || result.layout == Layout::Literal) result.example = parts.front().example;
    for (const Typed& part : parts) result.sources.append_range(part.sources);
    for (std::size_t inner = 0; inner < parts.front().parts.size(); ++inner) {
        std::vector<Typed> alike;
        alike.reserve(parts.size());
        for (Typed& part : parts) alike.push_back(std::move(part.parts[inner]));
        result.parts.push_back(pick(node, choice, std::move(alike)));
    }
    for (std::size_t column = 0; column < parts_of(result.layout); ++column) {
        std::vector<Slot> inputs{choice};
        for (const Typed& part : parts) inputs.push_back(part.slots[column]);
        if (std::ranges::count(inputs, inputs.back()) == std::ssize(parts)) {
            result.slots[column] = inputs.back();
        } else {
            compute(kernels::pick(width_of(result.layout)), {&result.slots[column], 1}, inputs).number =
                static_cast<std::uint32_t>(parts.size());
        }
    }
    return result;
}

/// What a native with `Role::Keys` or `Role::Values` gives for a record.
Typed Specialiser::listed(const Typed& map, Role role) {
    const std::span<String* const> keys = keys_of_form(map.form);
    Typed list{.layout = Layout::Record, .form = Value::integer(std::ssize(keys))};
    // At least what the interpreter charges for sorting them.
    for (const String* key : keys) program_.calls += 1 + (key->size / 16);
    const Value example = example_of(map);
    for (const std::uint32_t slot : example.as<Map>().sorted_slots())
        list.parts.push_back(role == Role::Keys ? constant(Value::share(keys[slot])) : map.parts[slot]);
    return retained(std::move(list));
}

/// Of a record, or of what is likely to be an array or a string. `evaluate` is for the lanes where it is not.
Typed Specialiser::size_of(const Node& node, Evaluator evaluate, const Typed& container, Type type) {
    if (container.layout == Layout::Record || (container.is_known && container.example.is(Type::Array))) {
        const std::size_t size = container.is_known ? parts_in(container.example).size() : container.parts.size();
        return constant(Value::integer(static_cast<std::int64_t>(size)));
    }
    wish(container, Wish::Spread);
    const Typed whole = boxed(node, container);
    return emit_by_lane(kernels::size(type), {.evaluate = evaluate, .node = &node}, {&whole, 1}, Layout::Int);
}

/// For a native with `Role::Contains`. Nothing unless comparisons in lanes can tell.
std::optional<Typed> Specialiser::contains(const Node& node, const Typed& container, const Typed& sought) {
    if (container.is_known && container.example.is(Type::Range) && sought.layout == Layout::Int) {
        const auto& range = container.example.as<Range>();
        const BinaryOp short_of = range.inclusive ? BinaryOp::LessEqual : BinaryOp::Less;
        const Typed has_begun = binary(node, BinaryOp::GreaterEqual, sought, constant(Value::integer(range.start)));
        return binary(node, BinaryOp::BitAnd, has_begun,
                      binary(node, short_of, sought, constant(Value::integer(range.end))));
    }
    std::vector<Typed> members = container.parts;
    for (std::size_t slot = 0; container.is_record(Type::Map) && slot < members.size(); ++slot) {
        members[slot] = constant(Value::share(keys_of_form(container.form)[slot]));
    }
    const auto is_comparable = [&](const Typed& member) { return member.layout == sought.layout; };
    if (members.empty() || !std::ranges::all_of(members, is_comparable) ||
        !kernels::binary(BinaryOp::Equal, sought.layout)) {
        return std::nullopt;
    }
    std::optional<Typed> found;
    for (const Typed& member : members) {
        const Typed is_it = binary(node, BinaryOp::Equal, member, sought);
        found = found ? binary(node, BinaryOp::BitOr, *found, is_it) : is_it;
    }
    return found;
}

} // namespace troupe::vm
