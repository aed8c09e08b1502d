// Between a chunk's columns and the homes of the globals.

#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/specialiser.hpp"

#include <algorithm>

namespace troupe::vm {

Specialiser::Variable& Specialiser::global(std::uint32_t index) {
    const auto [found, is_new] = globals_.try_emplace(index);
    Variable& variable = found->second;
    if (!is_new) return variable;
    const Column& column = specimen_.columns[index];
    variable.key = &column;
    variable.number = static_cast<std::uint32_t>(program_.variables.size());
    const bool is_small = suits_record(column.get(specimen_.row, specimen_.machine.heap()));
    at_start(
        [&] { assign(at_.frame->function.body, variable, load(variable, column, {.index = index}, 0, is_small)); });
    variable.changed.clear();
    // It may be met for the first time in a loop.
    if (!variable.is_pinned) variable.home->forget();
    return variable;
}

/// Adds `entry` to the program's variables. Only the parts of a global that `is_small` are worth spreading in turn.
Typed Specialiser::load(Variable& variable, const Column& column, LaneProgram::Variable entry, Trail trail,
                        bool is_small) {
    const auto number = static_cast<std::uint32_t>(program_.variables.size());
    entry.layout = column.layout();
    program_.variables.push_back(entry);
    if (column.layout() == Layout::Record) {
        program_.variables.back().shared = column.shared();
        Typed record{.layout = Layout::Record, .form = column.shared()};
        for (const Column& part : column.parts()) {
            const auto index = static_cast<std::uint32_t>(record.parts.size());
            record.parts.push_back(
                load(variable, part, {.parent = number, .index = index}, below(trail, index), is_small));
        }
        return record;
    }

    const bool may_pin =
        column.layout() != Layout::Unit && !lessons_.pins_nothing && !lessons_.changing.contains(variable.key);
    if (may_pin && specimen_.guesses.may_pin({program_.variables[variable.number].index, trail}, column)) {
        program_.variables.back().shared = column.shared();
        variable.is_pinned = true;
        return constant(column.shared());
    }

    Typed value = new_value(column.layout());
    value.example = column.get(specimen_.row, specimen_.machine.heap());
    draft_.cells.push_back({number, {std::from_range, value.used()}});
    if (value.layout == Layout::Boxed && has_records_ && (trail == 0 || (is_small && trail <= deepest_record))) {
        value.sources.push_back(number);
    }
    return value;
}

/// `Whole` prevails.
void Specialiser::wish(const Typed& value, Wish wish) {
    for (const std::uint32_t source : value.sources) {
        program_.variables[source].wish = std::max(program_.variables[source].wish, wish);
    }
}

void Specialiser::store_globals() {
    std::vector<std::pair<std::uint32_t, Typed>> stores;
    for (const auto& [index, variable] : globals_) {
        // If one that is pinned has changed, this attempt is void.
        if (!variable.is_pinned) find_stores(variable, variable.number, 0, *variable.home, false, stores);
    }
    draft_.commit = draft_.steps.size();
    at_.mask = Draft::alive;
    for (const auto& [number, value] : stores) {
        const std::vector<Slot>& cells = std::ranges::find(draft_.cells, number, &Draft::Cells::variable)->slots;
        if (value.layout == Layout::Boxed) {
            program_.keeps_values = true;
            emit(kernels::store_boxed(), Draft::Effect::Acts, cells, value.used()).number = number;
            continue;
        }
        for (std::size_t part = 0; part < cells.size(); ++part) {
            emit(kernels::store(width_of(value.layout)), Draft::Effect::Acts, {&cells[part], 1},
                 {&value.slots[part], 1});
        }
    }
}

/// Lists what is to be stored in the program's variable `number`, which `trail` leads to, or in its parts.
void Specialiser::find_stores(const Variable& variable, std::uint32_t number, Trail trail, const Typed& home,
                              bool has_changed, std::vector<std::pair<std::uint32_t, Typed>>& stores) {
    LaneProgram::Variable& column = program_.variables[number];
    has_changed = has_changed || variable.changed.contains(trail);
    if (column.layout != Layout::Record) {
        if (!has_changed || (home.layout == Layout::Unit && column.layout == Layout::Unit)) return;
        if (home.layout == Layout::Record && column.layout == Layout::Boxed && trail == 0) {
            column.wish = std::max(column.wish, Wish::Spread);
        }
        stores.emplace_back(number, home.layout == column.layout ? home : boxed(specimen_.function.body, home));
    } else if (home.layout != Layout::Record || !home.form.is_identical(*column.shared)) {
        column.wish = Wish::Whole;
    } else {
        for (std::uint32_t other = number + 1; other < program_.variables.size(); ++other) {
            if (program_.variables[other].parent != number) continue;
            const std::uint32_t part = program_.variables[other].index;
            find_stores(variable, other, below(trail, part), home.parts[part], has_changed, stores);
        }
    }
}

} // namespace troupe::vm
