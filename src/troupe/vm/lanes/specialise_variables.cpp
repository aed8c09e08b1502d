// A variable has slots of its own, its home. An assignment by all its lanes gives it a new home, of any type; one by
// only some moves their values into the home that it has, which must then be boxed if the types differ.

#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/specialiser.hpp"

#include <algorithm>

namespace troupe::vm {

Specialiser::Variable Specialiser::declare(const void* key) {
    draft_.steps.emplace_back();
    return {key, at_.region, draft_.steps.size() - 1};
}

void Specialiser::declare_local(const Node& node, std::uint32_t index, const void* key, Typed value) {
    Variable& variable = at_.frame->locals[index] = {key, at_.region};
    assign(node, variable, std::move(value));
}

void Specialiser::assign(const Node& node, Variable& variable, Typed value) {
    if (!variable.home && variable.region != at_.region) {
        value = conformed(node, variable, 0, std::move(value));
        variable.home = empty_home_for(variable, value);
    } else if (!variable.home) {
        variable.home.emplace();
    }
    assign(node, variable, 0, *variable.home, std::move(value));
}

/// To the part of `variable` that `trail` leads to, and that has `home`.
void Specialiser::assign(const Node& node, Variable& variable, Trail trail, Typed& home, Typed value) {
    variable.changed.insert(trail);
    value = conformed(node, variable, trail, std::move(value));
    if (variable.region == at_.region) {
        home = home_for(value);
    } else {
        merge(node, variable, trail, home, value);
    }
}

/// Boxes what earlier attempts have found must be.
Typed Specialiser::conformed(const Node& node, const Variable& variable, Trail trail, Typed value) {
    if (lessons_.boxed.contains({variable.key, trail}) || (value.layout == Layout::Record && trail > deepest_record)) {
        return boxed(node, value);
    }
    for (std::size_t part = 0; part < value.parts.size(); ++part) {
        value.parts[part] = conformed(node, variable, below(trail, part), std::move(value.parts[part]));
    }
    return value;
}

Typed Specialiser::home_for(const Typed& value) {
    Typed home = value;
    home.for_each_leaf([&](Typed& leaf) {
        leaf.steady = are_steady(leaf.used()) ? std::optional{leaf.slots} : std::nullopt;
        leaf.numbers = nullptr;
        leaf = copy_of(leaf);
    });
    return home;
}

/// A home like `value` that is zero from the variable's declaration on.
Typed Specialiser::empty_home_for(const Variable& variable, const Typed& value) {
    Typed home = value;
    home.forget();
    std::vector<Slot> slots;
    std::vector<std::uint8_t> widths;
    home.for_each_leaf([&](Typed& leaf) {
        leaf.numbers = nullptr;
        leaf.slots = new_value(leaf.layout).slots;
        slots.append_range(leaf.used());
        widths.resize(slots.size(), static_cast<std::uint8_t>(width_of(leaf.layout)));
    });
    draft_.steps[variable.birth] = {.kernels = kernels::zero(),
                                    .effect = Draft::Effect::Computes,
                                    .outputs = std::move(slots),
                                    .data = keep(std::move(widths))};
    return home;
}

void Specialiser::merge(const Node& node, const Variable& variable, Trail trail, Typed& home, const Typed& value) {
    if (!home.is_like(value)) {
        if (home.layout != Layout::Boxed) learn_to_box(variable, trail, home);
        merge(node, variable, trail, home, boxed(node, value));
        return;
    }
    home.forget();
    // The later value is the better guess where the first was "nothing yet".
    if (home.layout == Layout::Boxed && home.example.is(Type::Unit)) home.example = value.example;
    for (const std::uint32_t source : value.sources) {
        if (!std::ranges::contains(home.sources, source)) home.sources.push_back(source);
    }
    for (std::size_t part = 0; part < home.parts.size(); ++part) {
        merge(node, variable, below(trail, part), home.parts[part], value.parts[part]);
    }
    for (std::size_t part = 0; part < parts_of(value.layout); ++part) {
        // Assigning one part of a vector brings the other two along.
        if (value.slots[part] == home.slots[part]) continue;
        emit(kernels::move(width_of(value.layout)), Draft::Effect::Amends, {&home.slots[part], 1},
             {&value.slots[part], 1});
    }
}

/// This attempt is void, and carries on only to learn more.
void Specialiser::learn_to_box(const Variable& variable, Trail trail, Typed& home) {
    lessons_.boxed.emplace(variable.key, trail);
    Value example = example_of(home);
    home = new_value(Layout::Boxed);
    home.example = std::move(example);
}

/// What a home holds now.
Typed Specialiser::read(const Typed& home) {
    if (home.is_known) return constant(home.example);
    Typed value = home;
    for (Typed& part : value.parts) part = read(part);
    if (!home.steady) return copy_of(value);
    value.slots = *std::exchange(value.steady, std::nullopt);
    return value;
}

Typed Specialiser::read(const Variable& variable) {
    return variable.home ? read(*variable.home) : Typed{};
}

/// A loop's steps serve every turn, so they must not rest on what a variable held before the first.
void Specialiser::forget_what_changes_in(const Node& loop) {
    const auto forget = [](Variable& variable) {
        if (variable.home && !variable.is_pinned) variable.home->forget();
    };
    for (auto& [index, local] : at_.frame->locals) {
        if (may_change_local(loop, index)) forget(local);
    }
    for (auto& [index, variable] : globals_) forget(variable);
    if (at_.frame->self != nullptr) forget(*at_.frame->self->root);
}

} // namespace troupe::vm
