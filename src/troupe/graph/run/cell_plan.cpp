#include "troupe/graph/run/cell_plan.hpp"

#include <algorithm>
#include <set>

namespace troupe::graph {
namespace {

using Code = std::span<const IrInstruction>;

/// For one entry. Its Delays times its stored outputs can come to the square of a graph's size.
constexpr std::size_t most_handed_on = 64;

bool is_delay(const IrInstruction& instruction) {
    return instruction.opcode == IrOpcode::Call && instruction.callee == IrCallee::Delay;
}

/// The stored outputs that are read outside the rest of the block in which they are set.
std::vector<IrCell> find_inherited(const IrProgram& program, Code code, std::span<const IrCell> handed_on) {
    std::set<IrCell> inherited;
    std::set<IrCell> in_scope;
    std::vector<std::vector<IrCell>> blocks(1);
    const auto read = [&](std::span<const IrCell> cells) {
        for (const IrCell cell : cells) {
            if (cell < program.frame && !in_scope.contains(cell)) inherited.insert(cell);
        }
    };
    for (const IrInstruction& instruction : code) {
        read(instruction.operands);
        if (is_delay(instruction)) read(handed_on);
        if (instruction.target < program.frame) {
            in_scope.insert(instruction.target);
            blocks.back().push_back(instruction.target);
        }
        if (instruction.opcode == IrOpcode::Branch) blocks.emplace_back();
        if (instruction.opcode != IrOpcode::Label || &instruction == code.data()) continue;
        const IrLabel label = program.labels[instruction.index];
        if (label == IrLabel::Loop) continue;
        for (const IrCell cell : blocks.back()) in_scope.erase(cell);
        blocks.pop_back();
        if (label == IrLabel::Else) blocks.emplace_back();
    }
    return {inherited.begin(), inherited.end()};
}

} // namespace

std::vector<Code> split_code(const IrProgram& program) {
    std::vector<Code> parts;
    for (Code rest = program.code; !rest.empty(); rest = rest.subspan(parts.back().size())) {
        parts.emplace_back(rest.begin(), std::ranges::find(rest, IrOpcode::Return, &IrInstruction::opcode) + 1);
    }
    return parts;
}

std::vector<CellPlan> plan_cells(const IrProgram& program, std::span<const Code> parts) {
    const bool has_routines = parts.size() > program.entries.size();
    std::set<IrCell> read_after_delay;
    for (std::size_t entry = 0; entry < program.entries.size(); ++entry) {
        if (program.entries[entry].kind != NodeKind::Delay) continue;
        for (const IrInstruction& instruction : parts[entry]) read_after_delay.insert_range(instruction.operands);
    }

    std::vector<CellPlan> plans;
    for (const Code code : parts) {
        CellPlan& plan = plans.emplace_back();
        const auto delays = static_cast<std::size_t>(std::ranges::count_if(code, is_delay));
        plan.has_delay = delays != 0;
        for (const IrInstruction& instruction : code) {
            const bool is_wanted = instruction.target < program.frame && read_after_delay.contains(instruction.target);
            if (plan.has_delay && is_wanted) plan.handed_on.push_back(instruction.target);
        }
        plan.is_on_host = has_routines || delays * plan.handed_on.size() > most_handed_on;
        if (plan.is_on_host) {
            plan.handed_on.clear();
        } else {
            plan.inherited = find_inherited(program, code, plan.handed_on);
        }
    }
    return plans;
}

} // namespace troupe::graph
