// Reading and changing what lies under a variable: in the slots of a record or a vector, or else on the heap.

#include "troupe/vm/interpreter/places.hpp"
#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/specialiser.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

/// The interpreter charges for a `this` that lies deeper.
constexpr std::size_t most_steps = 16;

std::optional<std::uint8_t> vector_part_in(const Node& step) {
    return step.kind == Kind::Field ? vector_part(step.value.as<String>()) : std::nullopt;
}

} // namespace

/// Walks its root, into `temporary` if that is no variable, and then its indices.
Specialiser::Reference Specialiser::reference_to(const Node& place, Variable& temporary) {
    if (place.kind == Kind::Field || place.kind == Kind::Index) {
        Reference reference = reference_to(place.children[0], temporary);
        if (reference.steps.size() == most_steps) give_up(place, "it is too long or too deeply nested");
        ++nodes_;
        Typed key = place.kind == Kind::Field ? constant(place.value) : narrowed(place, 1, walk(place.children[1]));
        reference.steps.push_back({&place, std::move(key)});
        return reference;
    }
    Reference reference{.root = &temporary};
    if (place.kind == Kind::Local) {
        reference.root = &at_.frame->locals.at(place.index);
    } else if (place.kind == Kind::Global) {
        reference.root = &global(place.index);
    } else if (place.kind == Kind::Self) {
        if (at_.frame->self == nullptr) give_up(place, "`this` has no value");
        reference = *at_.frame->self;
    } else {
        Typed value = walk(place);
        temporary = {&place.span, at_.region};
        assign(place, temporary, std::move(value));
    }
    reference.is_read_only = reference.is_read_only || place.read_only;
    return reference;
}

Typed Specialiser::read(const Reference& place) {
    const Typed* home = &*place.root->home;
    std::span steps = place.steps;
    for (; !steps.empty() && home->layout == Layout::Record; steps = steps.subspan(1)) {
        const std::optional<std::size_t> part = fixed_part(*home, steps.front());
        if (!part) break;
        home = &home->parts[*part];
    }
    Typed value = read(*home);
    for (const Step& step : steps) value = look_up(step, std::move(value));
    return value;
}

Typed Specialiser::read_place(const Node& place) {
    Variable temporary;
    return retained(read(reference_to(place, temporary)));
}

/// Gives a value that has been read out of a place the reference that the interpreter would, so that a later change
/// to either copies it. The reference lasts until the run ends, which can only cause more copying.
Typed Specialiser::retained(Typed value) {
    if (!lessons_.changes_heap) return value;
    value.for_each_leaf([&](const Typed& leaf) {
        if (leaf.layout == Layout::Boxed && !leaf.is_known)
            emit(kernels::retain(), Draft::Effect::Acts, {}, leaf.used());
    });
    return value;
}

Place::Step Specialiser::as_stored(const Step& step) const {
    if (step.node->kind != Kind::Field) return {};
    const auto& name = step.node->value.as<String>();
    return {&name, at_.frame->function.program->likely_slots().of(name)};
}

Typed Specialiser::look_up(const Step& step, Typed base) {
    const Node& node = *step.node;
    const bool is_field = node.kind == Kind::Field;
    if (const std::optional<std::size_t> part = vector_part_in(node)) {
        base = narrowed(node, 0, std::move(base));
        if (base.layout == Layout::Vec3) {
            Typed result = new_value(Layout::Float);
            compute(kernels::part_to_float(), result.used(), {&base.slots[*part], 1});
            return result;
        }
    }
    const Type type = base.is_record(Type::Array) ? Type::Array : base.example.type();
    const bool may_have_getter = is_field && type != Type::Map && !base.is_record(Type::Map);
    if (const Native* getter =
            may_have_getter ? specimen_.machine.language().getter(type, text_of(node.value)) : nullptr) {
        if (getter->role == Role::Size && type == Type::Array)
            return size_of(node, evaluators::of_node, base, Type::Array);
        if (getter->lanes && layout_of(getter->lanes->parameters.front()) == base.layout)
            return emit_lane_form(node, *getter, base.used());
    }
    if (base.layout == Layout::Record) {
        if (const std::optional<Choice> choice = choose_part(base, step)) {
            return choice->fixed ? std::move(base.parts[*choice->fixed])
                                 : pick(node, choice->slot, std::move(base.parts));
        }
        if (base.is_record(Type::Map) && step.key.is_known && step.key.layout == Layout::Literal) return {};
        base = boxed(node, base);
    }
    if (base.is_known && step.key.is_known) {
        if (const Value* stored = peek_index(base.example, step.key.example)) return constant(*stored);
    }
    wish(base, Wish::Spread);
    const bool may_be_stored = base.layout == Layout::Boxed && (!is_field || step.key.layout == Layout::Literal);
    const std::array operands{std::move(base), step.key};
    return by_lane(may_be_stored ? kernels::look_up() : kernels::by_lane(),
                   {.evaluate = evaluators::of_node, .node = &node, .steps = {as_stored(step)}},
                   std::span{operands}.first(is_field ? 1 : 2));
}

/// `Assign` or `Update`.
void Specialiser::change(const Node& node) {
    const Node& place = node.children[0];
    Typed value = walk(node.children[1]);
    if (const Node* reader = host_reader_of(place)) {
        change_host_variable(node, *reader, std::move(value));
        return;
    }
    if (const Node& root = root_of(place); root.kind == Kind::Content) {
        give_up(node, host_reader_of(root) != nullptr ? "it changes a part of a context global"
                                                      : "it changes a captured variable");
    }
    Variable temporary;
    const Reference reference = reference_to(place, temporary);
    if (node.kind == Kind::Update) value = binary(node, node.binary, read(reference), value);
    change({node, {&value, 1}}, reference);
}

Typed Specialiser::change(const Change& change, const Reference& place) {
    if (place.is_read_only) give_up(change.node, "it changes a constant");
    if (place.root->is_pinned) lessons_.changing.insert(place.root->key);
    return this->change(change, *place.root, 0, *place.root->home, place.steps);
}

Typed Specialiser::change(const Change& change, Variable& variable, Trail trail, Typed& home,
                          std::span<const Step> steps) {
    const Node& node = change.node;
    if (steps.empty() && !change.is_call) {
        assign(node, variable, trail, home, change.operands[0]);
        return {};
    }
    const std::optional<Choice> choice =
        home.layout == Layout::Record && !steps.empty() ? choose_part(home, steps.front()) : std::nullopt;
    if (choice) {
        home.is_known = false;
        const auto change_part = [&](std::size_t part) {
            return this->change(change, variable, below(trail, part), home.parts[part], steps.subspan(1));
        };
        if (choice->fixed) return change_part(*choice->fixed);
        return with_result(&node.methods, change.is_call, [&](Variable* result) {
            for (std::uint32_t part = 0; part < home.parts.size(); ++part) {
                const Slot chosen = new_slot(1);
                emit(kernels::is_chosen(), Draft::Effect::Amends, {&chosen, 1}, {&choice->slot, 1}).number = part;
                within(chosen, [&] {
                    Typed value = change_part(part);
                    if (result != nullptr) assign(node, *result, std::move(value));
                });
            }
        });
    }

    const std::optional<std::size_t> part = steps.size() == 1 ? vector_part_in(*steps[0].node) : std::nullopt;
    if (part && home.layout == Layout::Vec3 && !change.is_call) {
        Typed value = variable.region == at_.region ? read(home) : home;
        value.forget();
        value.slots[*part] = vector_part_of(node, narrowed(node, 2, change.operands[0]));
        assign(node, variable, trail, home, std::move(value));
        return {};
    }
    if (home.layout != Layout::Boxed) {
        if (home.layout != Layout::Record && !steps.empty()) give_up(node, "this change needs the interpreter");
        learn_to_box(variable, trail, home);
    }
    variable.changed.insert(trail);
    return change_heap(change, home, steps);
}

Typed Specialiser::change_heap(const Change& change, Typed& home, std::span<const Step> steps) {
    const Node& node = change.node;
    lessons_.changes_heap = true;
    wish(home, steps.empty() ? Wish::Whole : Wish::Spread);
    home.forget();
    // A `this` that names a missing key is not given one by being left `()`, nor is one that is updated.
    ByLane work{.node = &node, .may_add_key = node.kind == Kind::Assign && node.children[0].kind != Kind::Self};
    std::vector<Typed> operands{home};
    for (const Step& step : steps) {
        if (step.node->kind == Kind::Field && step.key.layout != Layout::Literal)
            give_up(node, "this name is too long");
        work.steps.push_back(as_stored(step));
        if (step.node->kind != Kind::Field) operands.push_back(step.key);
    }
    operands.append_range(change.operands);
    // Most give nothing, and a boxed result is narrowed where it is used.
    Typed result =
        emit_by_lane(kernels::change(), std::move(work), operands, change.is_call ? Layout::Boxed : Layout::Unit);
    // The register is written as well as read. As the last output it stands where the first operand did.
    Draft::Step& step = draft_.steps.back();
    step.outputs.push_back(step.inputs.front());
    std::ranges::rotate(step.inputs, step.inputs.begin() + 1);
    explain(node, "this fails, or would copy a large value");
    return result;
}

} // namespace troupe::vm
