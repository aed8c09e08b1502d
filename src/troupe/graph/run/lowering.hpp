#pragma once

#include "troupe/graph/run/executable.hpp"

#include <vector>

namespace troupe::graph {

struct LoweringJob {
    const IrProgram& ir;
    const VmConfig& config;
    const VariableLayout& variables;
    /// These are empty at first. `calls` gets a native for each call of the host.
    vm::Program& program;
    vm::Natives& calls;
    Executable::Linker link;
};

/// Turns the flat IR into the VM's tree, with a function for each entry and routine, and finishes the program. Its top
/// level gives an instance its unset variables.
[[nodiscard]] std::vector<Executable::Entry> lower(const LoweringJob& job);

} // namespace troupe::graph
