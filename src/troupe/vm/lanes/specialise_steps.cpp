// Slots, steps and constants.

#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/specialiser.hpp"
#include "troupe/vm/record.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

/// More than `most_leaves` if it is nested too deeply to be a record.
std::size_t leaves_in(const Value& value, Trail trail) {
    if (form_of(value).is(Type::Unit)) return 1;
    if (trail > deepest_record) return most_leaves + 1;
    std::size_t count = 0;
    for (const Value& part : parts_in(value)) count += leaves_in(part, below(trail, 0));
    return count;
}

} // namespace

Value Specialiser::example_of(Layout layout) const {
    switch (layout) {
    case Layout::Bool: return Value::boolean(true);
    case Layout::Int: return Value::integer(1);
    case Layout::Float: return Value::number(1);
    case Layout::Vec3: return Value::vec3({1, 1, 1});
    case Layout::Entity: return Value::entity({});
    case Layout::Literal: return make_string(specimen_.machine.heap(), {});
    default: return {};
    }
}

Value Specialiser::example_of(const Typed& value) const {
    if (value.layout != Layout::Record || value.is_known) return value.example;
    Value record = make_record(specimen_.machine.heap(), value.form);
    std::ranges::transform(value.parts, edit_parts(record).begin(),
                           [&](const Typed& part) { return example_of(part); });
    return record;
}

Slot Specialiser::new_slot(std::size_t width) {
    draft_.widths.push_back(static_cast<std::uint8_t>(width));
    return static_cast<Slot>(draft_.widths.size() - 1);
}

Typed Specialiser::new_value(Layout layout) {
    Typed value{layout, {}, example_of(layout)};
    for (std::size_t part = 0; part < parts_of(layout); ++part) value.slots[part] = new_slot(width_of(layout));
    return value;
}

Draft::Step& Specialiser::emit(const LaneKernels& kernels, Draft::Effect effect, std::span<const Slot> outputs,
                               std::span<const Slot> inputs) {
    const bool masked = effect == Draft::Effect::Acts || effect == Draft::Effect::Amends;
    return draft_.steps.emplace_back(
        Draft::Step{.kernels = kernels,
                    .effect = effect,
                    .outputs = {std::from_range, outputs},
                    .inputs = {std::from_range, inputs},
                    .mask = masked ? at_.mask : Draft::rows,
                    .reason = {{&specimen_.function, specimen_.function.span}, "it fails"}});
}

/// For a kernel that cannot drop a lane. It goes in the prologue if it can.
Draft::Step& Specialiser::compute(const LaneKernels& kernels, std::span<const Slot> outputs,
                                  std::span<const Slot> inputs) {
    Draft::Step& step = emit(kernels, Draft::Effect::Computes, outputs, inputs);
    if (!are_steady(inputs)) return step;
    draft_.prologue.push_back(std::move(step));
    draft_.steps.pop_back();
    steady_.insert_range(outputs);
    return draft_.prologue.back();
}

bool Specialiser::are_steady(std::span<const Slot> slots) const {
    return std::ranges::all_of(slots, [&](Slot slot) { return steady_.contains(slot); });
}

/// Says why lanes would drop out at the last step.
void Specialiser::explain(const Node& node, std::string text) {
    draft_.steps.back().reason = {{&at_.frame->function, node.span}, std::move(text)};
}

void Specialiser::give_up(const Node& node, std::string text) {
    emit(kernels::drop(), Draft::Effect::Acts, {}, {});
    explain(node, std::move(text));
    if (!first_refusal_ || at_.region == 0) first_refusal_ = draft_.steps.back().reason;
    throw Unreachable{};
}

/// Whether it is a record down to its last leaf.
bool Specialiser::suits_record(const Value& value) const {
    return has_records_ && !form_of(value).is(Type::Unit) && leaves_in(value, 0) <= most_leaves;
}

/// `value` is not counted.
Typed Specialiser::constant(const Value& value) {
    if (!suits_record(value)) return constant(value, layout_of(value, literals_));
    Typed record{.layout = Layout::Record, .example = value, .is_known = true, .form = form_of(value)};
    for (const Value& part : parts_in(value)) record.parts.push_back(constant(part));
    return record;
}

Typed Specialiser::constant(const Value& value, Layout layout) {
    const auto known = std::ranges::find_if(
        constants_, [&](const Typed& other) { return other.layout == layout && other.example.is_identical(value); });
    if (known != constants_.end()) return *known;
    Typed result = new_value(layout);
    result.example = value;
    result.is_known = true;
    Draft::Step& step = compute(kernels::constant(), result.used(), {});
    step.data = keep(value);
    step.number = std::to_underlying(layout);
    return constants_.emplace_back(std::move(result));
}

/// Not for a record.
Typed Specialiser::copy_of(const Typed& value) {
    Typed copy = value;
    for (std::size_t part = 0; part < parts_of(value.layout); ++part) {
        copy.slots[part] = new_slot(width_of(value.layout));
        emit(kernels::copy(width_of(value.layout)), Draft::Effect::Copies, {&copy.slots[part], 1},
             {&value.slots[part], 1});
    }
    return copy;
}

/// Drafts `body` as if at the very start, then moves its steps aside.
void Specialiser::at_start(Body body) {
    const Position here = std::exchange(at_, {.frame = at_.frame});
    const auto first = static_cast<std::ptrdiff_t>(draft_.steps.size());
    body();
    loads_.insert(loads_.end(), draft_.steps.begin() + first, draft_.steps.end());
    draft_.steps.erase(draft_.steps.begin() + first, draft_.steps.end());
    at_ = here;
}

} // namespace troupe::vm
