#pragma once

#include "troupe/vm/column.hpp"
#include "troupe/vm/lanes/guesses.hpp"
#include "troupe/vm/lanes/lane_program.hpp"
#include "troupe/vm/machine.hpp"

#include <memory>
#include <span>

namespace troupe::vm {

/// A call that a lane program is wanted for.
struct Specimen {
    /// Within `run_outside`.
    Machine& machine;
    const Function& function;
    InstructionSet instructions;
    std::span<const Value> arguments;
    std::span<const Column> columns;
    /// What this row's arrays and maps hold is taken as a guess at what all rows' do.
    std::size_t row;
    Guesses& guesses;
};

/// Types the function's IR from the layouts of the specimen's variables, inlining what it calls. A path that lanes
/// cannot take becomes a step that drops them.
[[nodiscard]] std::shared_ptr<const LaneProgram> specialise(const Specimen& specimen);

} // namespace troupe::vm
