#include "troupe/vm/lanes/draft.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <ranges>

namespace troupe::vm {
namespace {

using Effect = Draft::Effect;

constexpr std::size_t forever = std::numeric_limits<std::size_t>::max();

bool does_nothing(const Draft::Step& step) {
    return step.control == Control::Run && step.kernels[0] == nullptr;
}

template <class Visit>
void for_each_slot(Draft::Step& step, const Visit& visit) {
    if (does_nothing(step)) return;
    for (Slot& slot : step.outputs) visit(slot);
    for (Slot& slot : step.inputs) visit(slot);
    visit(step.mask);
}

void remove_unused(Draft& draft) {
    std::vector<std::uint32_t> readers(draft.widths.size());
    const auto count = [&](const Draft::Step& step, std::uint32_t change) {
        for (const Slot slot : step.inputs) readers[slot] += change;
        readers[step.mask] += change;
    };
    const std::array lists{&draft.steps, &draft.prologue};
    for (const auto* list : lists) {
        for (const Draft::Step& step : *list) count(step, 1);
    }
    for (auto* list : lists) {
        for (Draft::Step& step : std::views::reverse(*list)) {
            const bool read = std::ranges::any_of(step.outputs, [&](Slot slot) { return readers[slot] != 0; });
            if (step.effect == Effect::Acts || read) continue;
            count(step, -1U);
            step = {};
        }
    }
}

struct Life {
    /// The steps that write it, in order. None if it is set before the body, in which case it lives `forever`.
    std::vector<std::size_t> writes;
    std::size_t end = forever;
};

std::vector<Life> lives_of(Draft& draft) {
    std::vector<Life> lives(draft.widths.size());
    for (std::size_t index = 0; index < draft.steps.size(); ++index) {
        Draft::Step& step = draft.steps[index];
        for (const Slot slot : step.outputs) lives[slot].writes.push_back(index);
        for_each_slot(step, [&](Slot slot) {
            if (!lives[slot].writes.empty()) lives[slot].end = index;
        });
        if (step.control != Control::RepeatIfAny) continue;
        // What was set before a loop and is used in it is needed on every turn.
        for (Life& life : lives) {
            if (!life.writes.empty() && life.writes.front() < step.number && life.end >= step.number) life.end = index;
        }
    }
    return lives;
}

/// Every read and every declaration of a variable is drafted as a copy. Most can share the original's register.
void elide_copies(Draft& draft) {
    std::vector<Life> lives = lives_of(draft);
    std::vector<Slot> same(draft.widths.size());
    std::ranges::copy(std::views::iota(0UZ, same.size()), same.begin());
    for (std::size_t index = 0; index < draft.steps.size(); ++index) {
        Draft::Step& step = draft.steps[index];
        for_each_slot(step, [&](Slot& slot) { slot = same[slot]; });
        if (step.effect != Effect::Copies) continue;
        Life& source = lives[step.inputs[0]];
        const Life& copy = lives[step.outputs[0]];
        const auto meanwhile = [&](std::size_t write) { return write > index && write < copy.end; };
        const bool both_steady = copy.writes.size() == 1 && std::ranges::none_of(source.writes, meanwhile);
        if (!both_steady && source.end != index) continue;
        source.writes.insert(source.writes.end(), copy.writes.begin() + 1, copy.writes.end());
        source.end = std::max(source.end, copy.end);
        same[step.outputs[0]] = step.inputs[0];
        step = {};
    }
}

/// Assigning to one part of a vector leaves the other two where they lie.
void remove_idle_stores(Draft& draft) {
    for (Draft::Step& step : std::span{draft.steps}.subspan(draft.commit)) {
        if (step.outputs == step.inputs) step = {};
    }
}

/// Testing a mask costs about as much as one step.
void remove_short_skips(Draft& draft) {
    for (std::size_t index = draft.steps.size(); index-- > 0;) {
        Draft::Step& step = draft.steps[index];
        if (step.control != Control::SkipIfNone) continue;
        std::size_t skipped = 0;
        for (std::size_t at = index + 1; at < step.number && skipped < 2; ++at) {
            if (!does_nothing(draft.steps[at])) skipped += draft.steps[at].effect == Effect::Acts ? 2 : 1;
        }
        if (skipped < 2) step = {};
    }
}

/// The offset of each slot's register. The most recently freed is used first, since it is still in the cache.
std::vector<std::uint32_t> place_slots(Draft& draft, std::size_t& total_bytes) {
    std::vector<Life> lives = lives_of(draft);
    std::vector<std::uint32_t> offsets{LaneProgram::alive_offset, LaneProgram::rows_offset};
    offsets.resize(draft.widths.size());
    total_bytes = 2 * lane_count;
    std::map<std::uint8_t, std::vector<std::uint32_t>> free;
    const auto place = [&](Slot slot) {
        std::vector<std::uint32_t>& spare = free[draft.widths[slot]];
        if (spare.empty()) spare.push_back(std::exchange(total_bytes, total_bytes + (draft.widths[slot] * lane_count)));
        offsets[slot] = spare.back();
        spare.pop_back();
    };
    for (const Draft::Step& step : draft.prologue) std::ranges::for_each(step.outputs, place);
    for (const Draft::Cells& cells : draft.cells) {
        for (const Slot slot : cells.slots) {
            place(slot);
            lives[slot] = {.writes = {forever}};
        }
    }

    std::vector<std::vector<Slot>> ending(draft.steps.size());
    for (Slot slot = 0; slot < lives.size(); ++slot) {
        if (lives[slot].end != forever) ending[lives[slot].end].push_back(slot);
    }
    for (std::size_t index = 0; index < draft.steps.size(); ++index) {
        for (const Slot slot : draft.steps[index].outputs) {
            if (lives[slot].writes.front() == index) place(slot);
        }
        for (const Slot slot : ending[index]) free[draft.widths[slot]].push_back(offsets[slot]);
    }
    return offsets;
}

void bind_cells(const Draft& draft, std::span<const Slot> operands, std::span<const std::uint32_t> offsets,
                LaneProgram& program) {
    std::vector<std::vector<std::uint32_t>> uses(draft.widths.size());
    for (std::uint32_t at = 0; at < operands.size(); ++at) uses[operands[at]].push_back(at);
    std::vector<bool> is_stored(draft.widths.size());
    for (const Draft::Step& step : std::span{draft.steps}.subspan(draft.commit)) {
        // What is boxed goes through the column, which may then stay uniform.
        if (!does_nothing(step) && draft.widths[step.inputs[0]] != sizeof(Value)) is_stored[step.outputs[0]] = true;
    }
    for (const Draft::Cells& cells : draft.cells) {
        LaneProgram::Binding binding{cells.variable};
        for (std::size_t part = 0; part < cells.slots.size(); ++part) {
            binding.is_stored = binding.is_stored || is_stored[cells.slots[part]];
            binding.uses[part] = std::move(uses[cells.slots[part]]);
            binding.spare[part] = offsets[cells.slots[part]];
        }
        if (!std::ranges::all_of(binding.uses, std::ranges::empty)) program.bindings.push_back(std::move(binding));
    }
}

} // namespace

void assemble(Draft draft, LaneProgram& program) {
    remove_unused(draft);
    elide_copies(draft);
    remove_idle_stores(draft);
    remove_short_skips(draft);
    const std::vector<std::uint32_t> offsets = place_slots(draft, program.register_bytes);

    std::vector<Slot> operands;
    const auto size = [&] { return static_cast<std::uint32_t>(program.steps.size()); };
    const auto add = [&](Draft::Step& step) {
        if (does_nothing(step)) return;
        program.steps.push_back({step.kernels[std::to_underlying(program.instructions)], step.data,
                                 static_cast<std::uint32_t>(operands.size()), offsets[step.mask], step.number,
                                 step.control});
        operands.append_range(step.outputs);
        operands.append_range(step.inputs);
        program.reasons.push_back(std::move(step.reason));
    };
    std::ranges::for_each(draft.prologue, add);
    program.body = size();
    std::vector<std::uint32_t> moved_to;
    for (Draft::Step& step : draft.steps) {
        moved_to.push_back(size());
        add(step);
    }
    moved_to.push_back(size());
    program.commit = moved_to[draft.commit];
    for (LaneStep& step : program.steps) {
        if (step.control == Control::SkipIfNone || step.control == Control::RepeatIfAny)
            step.number = moved_to[step.number];
    }
    for (const Slot slot : operands) program.operands.push_back(offsets[slot]);
    bind_cells(draft, operands, offsets, program);
}

} // namespace troupe::vm
