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

/// The offset of each slot's register. The most recently freed is used first, since it is still in the cache.
std::vector<std::uint32_t> place_slots(Draft& draft, std::size_t& total_bytes) {
    const std::vector<Life> lives = lives_of(draft);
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

} // namespace

void assemble(Draft draft, LaneProgram& program) {
    remove_unused(draft);
    elide_copies(draft);
    const std::vector<std::uint32_t> offsets = place_slots(draft, program.register_bytes);

    const auto size = [&] { return static_cast<std::uint32_t>(program.steps.size()); };
    const auto add = [&](Draft::Step& step) {
        if (does_nothing(step)) return;
        program.steps.push_back({step.kernels[std::to_underlying(program.instructions)], step.data,
                                 static_cast<std::uint32_t>(program.operands.size()), offsets[step.mask], step.number,
                                 step.control});
        for (const Slot slot : step.outputs) program.operands.push_back(offsets[slot]);
        for (const Slot slot : step.inputs) program.operands.push_back(offsets[slot]);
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
}

} // namespace troupe::vm
