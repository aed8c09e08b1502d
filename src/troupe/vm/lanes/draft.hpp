#pragma once

#include "troupe/vm/lanes/lane_program.hpp"

#include <vector>

namespace troupe::vm {

/// A column of a draft. There are as many as are wanted; assembly packs them into a few registers.
using Slot = std::uint32_t;

/// A lane program before it is tidied and given registers.
struct Draft {
    enum class Effect : std::uint8_t {
        /// It may drop lanes or touch the host, so it stays where it is.
        Acts,
        /// It only sets its outputs from its inputs, in every lane.
        Computes,
        /// `Computes`, where the one output is the one input.
        Copies,
        /// It changes its outputs in the active lanes, and does nothing else.
        Amends,
    };
    struct Step {
        LaneKernels kernels{};
        Effect effect = Effect::Acts;
        std::vector<Slot> outputs;
        std::vector<Slot> inputs;
        const void* data = nullptr;
        /// For a jump, the index in `steps` of where it goes.
        std::uint32_t number = 0;
        Control control = Control::Run;
        Slot mask = rows;
        DropReason reason;
    };

    /// The slots that stand for the cells of one of the program's variables. Only the steps from `commit` on write
    /// them.
    struct Cells {
        std::uint32_t variable = 0;
        std::vector<Slot> slots;
    };

    static constexpr Slot alive = 0;
    static constexpr Slot rows = 1;

    /// The bytes a lane of each slot.
    std::vector<std::uint8_t> widths{1, 1};
    std::vector<Cells> cells;
    std::vector<Step> prologue;
    /// A step with no kernel and `Control::Run` does nothing.
    std::vector<Step> steps;
    /// The index of the first step that stores a variable.
    std::size_t commit = 0;
};

/// Removes unused steps and needless copies, packs the slots into registers, and fills in the steps of `program`.
void assemble(Draft draft, LaneProgram& program);

} // namespace troupe::vm
