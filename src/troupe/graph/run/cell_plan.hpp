#pragma once

#include "troupe/graph/ir.hpp"

#include <span>
#include <vector>

namespace troupe::graph {

/// Where the function for one entry or routine keeps its cells. As a rule each write declares a local of the VM, which
/// then has one type, as lanes want it.
struct CellPlan {
    /// They all lie in `RunHost::cells` instead. That is slower, but serves routines, and costs no code at a Delay.
    bool is_on_host = false;
    bool has_delay = false;
    /// The stored outputs that it may read where it has not set them, and so declares first.
    std::vector<IrCell> inherited;
    /// Those that it sets and that code after a Delay reads. Each Delay hands them to the host.
    std::vector<IrCell> handed_on;
};

/// The code of each entry and then of each routine, from its `Label` to its `Return`.
[[nodiscard]] std::vector<std::span<const IrInstruction>> split_code(const IrProgram& program);

/// One for each of `parts`.
[[nodiscard]] std::vector<CellPlan> plan_cells(const IrProgram& program,
                                               std::span<const std::span<const IrInstruction>> parts);

} // namespace troupe::graph
