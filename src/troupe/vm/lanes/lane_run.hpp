#pragma once

#include "troupe/vm/chunk.hpp"
#include "troupe/vm/lanes/guesses.hpp"
#include "troupe/vm/lanes/lane_program.hpp"
#include "troupe/vm/lanes/lookahead.hpp"
#include "troupe/vm/lanes/undo_log.hpp"
#include "troupe/vm/machine.hpp"

#include <memory>
#include <vector>

namespace troupe::vm {

class LaneCache;

/// One thread's lane registers, and the run of a chunk through them.
class LaneRun final : public LaneCall {
public:
    LaneRun(Machine& machine, InstructionSet instructions) : machine_(machine), instructions_(instructions) {}

    /// See `Runner::run_lanes`.
    std::size_t run(LaneCache& cache, Chunk& chunk, const Chunk* next, std::span<const Value> arguments, Mask& rows,
                    LaneHost& host, Host* reader);

    // The rest is for the VM's own kernels.

    [[nodiscard]] static LaneRun& of(LaneCall& call) { return static_cast<LaneRun&>(call); }

    [[nodiscard]] std::uint32_t number() const { return step_->number; }
    /// The operand that starts at column `first`.
    [[nodiscard]] Cells cells(std::size_t first, Layout layout) const {
        Cells result{layout};
        for (std::size_t part = 0; part < parts_of(layout); ++part)
            result.parts[part] = column<std::byte>(first + part);
        return result;
    }
    /// The `Guesses::bit_of` each value in the lanes that are alive and active.
    [[nodiscard]] std::uint32_t layouts_in(const Value* boxed) const;
    /// For a step whose `data` is a site, or null.
    void tell_guesses(std::uint32_t layouts) const;
    /// For a step that keeps something for each lane until the run ends, so that an endless loop keeps little.
    void charge_for_lanes() const { machine_.charge(lane_count / 4); }

    /// While the variables are stored: whether every row of the chunk gets a value.
    [[nodiscard]] bool have_all_finished() const { return finished_ == lane_count; }

    [[nodiscard]] Machine& machine() const { return machine_; }
    [[nodiscard]] Host* reader() const { return reader_; }
    [[nodiscard]] const LaneProgram& program() const { return *program_; }
    [[nodiscard]] Guesses& guesses() const;
    [[nodiscard]] const Literals& literals() const { return *chunk_->literals_; }
    [[nodiscard]] const Value& argument(std::size_t index) const { return arguments_[index]; }
    /// The column of one of the program's `variables`.
    [[nodiscard]] Column& variable(std::size_t number) const { return *columns_[number]; }
    [[nodiscard]] Column::Owner owner() const { return chunk_->owner(); }

    /// Keeps a value alive until the run ends.
    void keep(Value value) { kept_.push_back(std::move(value)); }
    [[nodiscard]] UndoLog& undo_log() { return undo_log_; }

    /// What the host told an earlier chunk at this step, which holds for every chunk while its stamp is the same.
    struct Answer {
        std::optional<std::uint64_t> stamp;
        /// Never counted.
        Value value;
        std::uint64_t operations = 0;
    };
    [[nodiscard]] Answer& answer() { return answers_[step_ - program_->steps.data()]; }

    /// Room for one step's operands. `values` is empty between uses.
    struct Scratch {
        std::vector<Cells> cells;
        std::vector<Value> values;
    };
    [[nodiscard]] Scratch& scratch() { return scratch_; }

private:
    friend class LaneCall;

    struct alignas(64) Line {
        std::array<std::byte, 64> bytes;
    };

    [[nodiscard]] Mask& mask_at(std::uint32_t offset) const { return *reinterpret_cast<Mask*>(registers_ + offset); }
    [[nodiscard]] const DropReason& reason() const { return program_->reasons[step_ - program_->steps.data()]; }
    /// If so, `columns_` are those of its variables.
    [[nodiscard]] bool fits(const LaneProgram& program, std::span<const Value> arguments);
    /// Whether that has changed a column.
    bool grant_wishes(const LaneProgram& program);
    const LaneProgram* choose_program(LaneCache& cache, std::span<const Value> arguments, const Mask& rows);
    void prepare(const LaneProgram& program, std::span<const Value> arguments);
    void bind_cells();
    void run_body(const Chunk* next);
    void run_steps(std::uint32_t first, std::uint32_t end);
    void note_outcome(bool was_worthwhile);
    void note_drops(std::size_t count);

    Machine& machine_;
    InstructionSet instructions_;
    std::vector<Line> memory_;
    /// The program and arguments whose prologue is in the registers. Held, so that no other can take its address.
    std::shared_ptr<const LaneProgram> program_;
    std::vector<Value> arguments_;
    /// Of its operands.
    std::vector<std::byte*> addresses_;
    /// One for each of its steps.
    std::vector<Answer> answers_;

    Chunk* chunk_ = nullptr;
    LaneCache* cache_ = nullptr;
    Host* reader_ = nullptr;
    const LaneStep* step_ = nullptr;
    std::size_t finished_ = 0;
    std::vector<Column*> columns_;
    std::vector<Value> kept_;
    UndoLog undo_log_;
    Scratch scratch_;
    Lookahead lookahead_;
};

} // namespace troupe::vm
