#include "troupe/vm/interpreter/places.hpp"
#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/specialiser.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

using Effect = Draft::Effect;

/// Each attempt finds at least one more variable of mixed type, and usually all of them.
constexpr int most_attempts = 16;

} // namespace

std::shared_ptr<const LaneProgram> specialise(const Specimen& specimen) {
    std::set<const void*> boxed;
    for (int attempt = 1;; ++attempt) {
        const std::size_t known = boxed.size();
        auto program = std::make_shared<LaneProgram>();
        std::optional<Draft> draft = Specialiser{specimen, boxed, *program}.run();
        if (boxed.size() == known) {
            if (draft) assemble(std::move(*draft), *program);
        } else if (attempt == most_attempts) {
            program->hopeless = {{&specimen.function, specimen.function.span}, "too many variables change type"};
        } else {
            continue;
        }
        return program;
    }
}

Specialiser::Specialiser(const Specimen& specimen, std::set<const void*>& boxed, LaneProgram& program)
    : specimen_(specimen), boxed_(boxed), program_(program), literals_(*specimen.function.program->literals) {
    program.function = &specimen.function;
    program.instructions = specimen.instructions;
}

std::optional<Draft> Specialiser::run() {
    const Function& function = specimen_.function;
    std::vector<Typed> arguments;
    for (const Value& argument : specimen_.arguments) {
        Typed& value = arguments.emplace_back(new_value(layout_of(argument, literals_)));
        value.example = argument;
        steady_.insert_range(value.used());
        draft_.prologue.push_back({kernels::argument(),
                                   Effect::Computes,
                                   {std::from_range, value.used()},
                                   {},
                                   nullptr,
                                   static_cast<std::uint32_t>(program_.arguments.size())});
        program_.arguments.push_back(value.layout);
    }

    Frame frame{nullptr, function};
    at_.frame = &frame;
    draft_.steps.push_back({.control = Control::Charge, .reason = {{&function, function.span}, "it makes many calls"}});
    try {
        inline_call(function.body, frame, arguments, false);
        store_globals();
    } catch (const Unreachable&) {
        // Where a guess is to blame, only running it can correct that.
        if (!program_.edition) {
            program_.hopeless = first_refusal_.value_or(DropReason{{&function, function.span}, "it never ends"});
            return std::nullopt;
        }
        draft_.commit = draft_.steps.size();
    }

    const auto shift = static_cast<std::uint32_t>(loads_.size());
    for (Draft::Step& step : draft_.steps) {
        if (step.control == Control::SkipIfNone || step.control == Control::RepeatIfAny) step.number += shift;
    }
    draft_.steps.insert_range(draft_.steps.begin(), loads_);
    draft_.commit += shift;
    return std::move(draft_);
}

Value Specialiser::example_of(Layout layout) {
    switch (layout) {
    case Layout::Bool: return Value::boolean(true);
    case Layout::Int: return Value::integer(1);
    case Layout::Float: return Value::number(1);
    case Layout::Vec3: return Value::vec3({1, 1, 1});
    case Layout::Entity: return Value::entity({});
    default: return {};
    }
}

Slot Specialiser::new_slot(std::size_t width) {
    draft_.widths.push_back(static_cast<std::uint8_t>(width));
    return static_cast<Slot>(draft_.widths.size() - 1);
}

Specialiser::Typed Specialiser::new_value(Layout layout) {
    Typed value{layout, {}, example_of(layout)};
    for (std::size_t part = 0; part < parts_of(layout); ++part) value.slots[part] = new_slot(width_of(layout));
    return value;
}

Draft::Step& Specialiser::emit(const LaneKernels& kernels, Effect effect, std::span<const Slot> outputs,
                               std::span<const Slot> inputs) {
    const bool masked = effect == Effect::Acts || effect == Effect::Amends;
    return draft_.steps.emplace_back(
        Draft::Step{.kernels = kernels,
                    .effect = effect,
                    .outputs = {std::from_range, outputs},
                    .inputs = {std::from_range, inputs},
                    .mask = masked ? at_.mask : Draft::rows,
                    .reason = {{&specimen_.function, specimen_.function.span}, "it fails"}});
}

/// For a kernel that cannot drop a lane.
void Specialiser::compute(const LaneKernels& kernels, std::span<const Slot> outputs, std::span<const Slot> inputs) {
    emit(kernels, Effect::Computes, outputs, inputs);
    if (std::ranges::all_of(inputs, [&](Slot slot) { return steady_.contains(slot); })) {
        draft_.prologue.push_back(std::move(draft_.steps.back()));
        draft_.steps.pop_back();
        steady_.insert_range(outputs);
    }
}

/// Says why lanes would drop out at the last step.
void Specialiser::explain(const Node& node, std::string text) {
    draft_.steps.back().reason = {{&at_.frame->function, node.span}, std::move(text)};
}

void Specialiser::give_up(const Node& node, std::string text) {
    emit(kernels::drop(), Effect::Acts, {}, {});
    explain(node, std::move(text));
    if (!first_refusal_ || at_.region == 0) first_refusal_ = draft_.steps.back().reason;
    throw Unreachable{};
}

Specialiser::Typed Specialiser::constant(const Value& value) {
    const auto known =
        std::ranges::find_if(constants_, [&](const Typed& other) { return other.example.is_identical(value); });
    if (known != constants_.end()) return *known;
    Typed result = new_value(layout_of(value, literals_));
    result.example = value;
    compute(kernels::constant(), result.used(), {});
    draft_.prologue.back().data = program_.data.emplace_back(std::make_shared<Value>(value)).get();
    draft_.prologue.back().number = std::to_underlying(result.layout);
    return constants_.emplace_back(std::move(result));
}

/// If so, its example is its value.
bool Specialiser::is_constant(const Typed& value) const {
    return std::ranges::any_of(
        constants_, [&](const Typed& known) { return known.layout == value.layout && known.slots == value.slots; });
}

Specialiser::Typed Specialiser::copy_of(const Typed& value) {
    Typed copy = new_value(value.layout);
    copy.example = value.example;
    copy.is_unknown = value.is_unknown;
    for (std::size_t part = 0; part < parts_of(value.layout); ++part) {
        emit(kernels::copy(width_of(value.layout)), Effect::Copies, {&copy.slots[part], 1}, {&value.slots[part], 1});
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

Specialiser::Variable Specialiser::declare(const void* key) {
    draft_.steps.emplace_back();
    return {key, at_.region, draft_.steps.size() - 1};
}

void Specialiser::assign(const Node& node, Variable& variable, Typed value) {
    variable.written = true;
    if (variable.home && variable.home->layout != value.layout && variable.home->layout != Layout::Boxed &&
        variable.region != at_.region) {
        // This attempt is void; carry on only to find more such variables.
        boxed_.insert(variable.key);
        variable.home = new_value(Layout::Boxed);
    }
    const bool must_box = variable.home && variable.home->layout == Layout::Boxed && variable.region != at_.region;
    if (must_box || boxed_.contains(variable.key)) value = convert(node, value, Layout::Boxed);

    if (variable.region == at_.region) {
        variable.home = copy_of(value);
        return;
    }
    if (!variable.home) {
        variable.home = new_value(value.layout);
        variable.home->example = value.example;
        draft_.steps[variable.birth] = {.kernels = kernels::zero(),
                                        .effect = Effect::Computes,
                                        .outputs = {std::from_range, variable.home->used()},
                                        .number = std::to_underlying(value.layout)};
    }
    variable.home->is_unknown = variable.home->is_unknown || value.is_unknown;
    for (std::size_t part = 0; part < parts_of(value.layout); ++part) {
        // Assigning one part of a vector brings the other two along.
        if (value.slots[part] == variable.home->slots[part]) continue;
        emit(kernels::move(width_of(value.layout)), Effect::Amends, {&variable.home->slots[part], 1},
             {&value.slots[part], 1});
    }
}

Specialiser::Typed Specialiser::read(const Variable& variable) {
    return variable.home ? copy_of(*variable.home) : Typed{};
}

Specialiser::Variable& Specialiser::global(std::uint32_t index) {
    const auto [found, is_new] = globals_.try_emplace(index);
    Variable& variable = found->second;
    if (!is_new) return variable;
    const Column& column = specimen_.columns[index];
    program_.variables.push_back({index, column.layout()});
    variable.key = &column;

    at_start([&] {
        Typed loaded = new_value(column.layout());
        loaded.example = column.get(specimen_.row);
        emit(kernels::load(), Effect::Computes, loaded.used(), {}).number = index;
        assign(at_.frame->function.body, variable, std::move(loaded));
    });
    variable.written = false;
    return variable;
}

/// Null unless `node` is just a variable.
Specialiser::Variable* Specialiser::variable_of(const Node& node) {
    if (node.kind == Kind::Local) return &at_.frame->locals.at(node.index);
    if (node.kind == Kind::Global) return &global(node.index);
    if (node.kind != Kind::Self) return nullptr;
    if (at_.frame->self == nullptr) give_up(node, "`this` has no value");
    return at_.frame->self;
}

void Specialiser::declare_local(const Node& node, std::uint32_t index, const void* key, Typed value) {
    Variable& variable = at_.frame->locals[index] = {key, at_.region};
    assign(node, variable, std::move(value));
}

/// `Assign` or `Update`.
void Specialiser::change(const Node& node) {
    const Node& place = node.children[0];
    Typed value = walk(node.children[1]);
    if (const Node* reader = host_reader_of(place)) {
        change_host_variable(node, *reader, std::move(value));
        return;
    }
    const Node& root = place.kind == Kind::Field ? place.children[0] : place;
    Variable* variable = variable_of(root);
    const bool whole = &root == &place;
    const auto part = whole ? std::nullopt : vector_part(place.value.as<String>());
    if (variable == nullptr || (!whole && (!part || variable->home->layout != Layout::Vec3)) ||
        (root.kind == Kind::Self && at_.frame->self_is_copy)) {
        const bool is_captured = root_of(place).kind == Kind::Content && host_reader_of(root_of(place)) == nullptr;
        give_up(node, is_captured ? "it changes a captured variable" : "it changes an array or map");
    }
    if (root.read_only) give_up(node, "it changes a constant");

    if (node.kind == Kind::Update) {
        const Typed old = walk(place);
        if (old.example.is_object() || old.layout == Layout::Literal) give_up(node, "it grows a string, array or map");
        value = binary(node, node.binary, old, value);
    }
    if (part) {
        const Slot changed = vector_part_of(node, value);
        value = *variable->home;
        value.slots[*part] = changed;
    }
    assign(node, *variable, std::move(value));
}

void Specialiser::store_globals() {
    std::vector<std::pair<std::uint32_t, Typed>> changed;
    for (const auto& [index, variable] : globals_) {
        if (!variable.written) continue;
        const bool typed = variable.home->layout == specimen_.columns[index].layout();
        changed.emplace_back(index,
                             typed ? *variable.home : convert(specimen_.function.body, *variable.home, Layout::Boxed));
    }
    draft_.commit = draft_.steps.size();
    at_.mask = Draft::alive;
    for (const auto& [index, value] : changed) {
        if (value.layout == Layout::Unit) continue;
        program_.stores_boxed = program_.stores_boxed || value.layout == Layout::Boxed;
        emit(value.layout == Layout::Boxed ? kernels::store_boxed() : kernels::store(), Effect::Acts, {}, value.used())
            .number = index;
    }
}

} // namespace troupe::vm
