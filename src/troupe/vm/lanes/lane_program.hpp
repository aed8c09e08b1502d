#pragma once

#include "troupe/vm/cells.hpp"
#include "troupe/vm/fault.hpp"
#include "troupe/vm/lanes/kernel.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe::vm {

enum class Control : std::uint8_t {
    /// Calls the kernel.
    Run,
    /// Goes to step `number` if no live lane is in the mask.
    SkipIfNone,
    /// Goes to step `number` if any is.
    RepeatIfAny,
    /// Charges for a loop turn, and the calls that may follow it.
    Charge,
};

struct LaneStep {
    LaneKernel kernel = nullptr;
    const void* data = nullptr;
    /// Where its columns start in `LaneProgram::operands`.
    std::uint32_t operands = 0;
    std::uint32_t mask = 0;
    std::uint32_t number = 0;
    Control control = Control::Run;
};

/// Why lanes drop out at a step.
struct DropReason {
    Fault::Place place{};
    std::string text;
};

/// A hook, made for one mix of variable types: straight-line kernels under masks. Immutable once built.
class LaneProgram : public std::enable_shared_from_this<LaneProgram> {
public:
    /// A column that it expects of a chunk.
    struct Variable {
        /// What would suit it better, for a column of records.
        enum class Wish : std::uint8_t { None, Spread, Whole };

        static constexpr std::uint32_t no_parent = -1U;

        /// The earlier variable that it is a part of.
        std::uint32_t parent = no_parent;
        /// Which part, or which global.
        std::uint32_t index = 0;
        Layout layout = Layout::Unit;
        /// What the column's `shared` must be: the form of its records, or a value that the steps take as a constant.
        std::optional<Value> shared;
        /// The steps are not to be run while a wish for `Whole` is unmet.
        Wish wish = Wish::None;
    };
    /// A variable whose cells the steps use where they lie.
    struct Binding {
        std::uint32_t variable = 0;
        /// Whether steps write to them, so that each row needs its own.
        bool is_stored = false;
        /// For each part: the places in `operands` that stand for it, and a register for when the column has no cells.
        std::array<std::vector<std::uint32_t>, 3> uses;
        std::array<std::uint32_t, 3> spare{};
    };

    /// The registers at these offsets are the lanes that have not dropped out, and those that the run began with.
    static constexpr std::uint32_t alive_offset = 0;
    static constexpr std::uint32_t rows_offset = lane_count;

    // What it was made for.
    const Function* function = nullptr;
    InstructionSet instructions = InstructionSet::Baseline;
    std::vector<Layout> arguments;
    std::vector<Variable> variables;
    std::vector<Binding> bindings;
    bool has_wishes = false;
    /// Of the hook's `Guesses`, if it rests on any.
    std::optional<std::uint64_t> edition;

    /// The steps before `body` depend only on constants and the arguments, and run again only when those change.
    /// Those from `commit` on store the variables.
    std::vector<LaneStep> steps;
    std::uint32_t body = 0;
    std::uint32_t commit = 0;
    /// Offsets of registers.
    std::vector<std::uint32_t> operands;
    std::size_t register_bytes = 0;
    /// No lane makes more script calls and unrolled turns than this between one loop turn and the next.
    std::uint64_t calls = 0;
    /// Whether a counted value could outlast the run, in a variable or a container.
    bool keeps_values = false;

    /// One for each step.
    std::vector<DropReason> reasons;
    /// Set if no lane could ever finish; there are then no steps.
    std::optional<DropReason> hopeless;
    /// What the steps' `data` points to.
    std::vector<std::shared_ptr<const void>> data;
};

} // namespace troupe::vm
