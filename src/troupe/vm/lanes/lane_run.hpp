#pragma once

#include "troupe/vm/chunk.hpp"
#include "troupe/vm/lanes/lane_program.hpp"
#include "troupe/vm/lanes/prefetcher.hpp"
#include "troupe/vm/machine.hpp"

#include <memory>
#include <vector>

namespace troupe::vm {

class Guesses;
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
    /// Only in these lanes do boxed registers hold real values.
    [[nodiscard]] Mask live_and_active() const;

    [[nodiscard]] Machine& machine() const { return machine_; }
    [[nodiscard]] Host* reader() const { return reader_; }
    [[nodiscard]] const LaneProgram& program() const { return *program_; }
    [[nodiscard]] Guesses& guesses() const;
    [[nodiscard]] const Literals& literals() const { return *chunk_->literals_; }
    [[nodiscard]] const Value& argument(std::size_t index) const { return arguments_[index]; }
    [[nodiscard]] Column& variable(std::size_t global) const { return chunk_->columns_[global]; }
    void store(std::size_t row, std::size_t global, Value value) { chunk_->store(row, global, std::move(value)); }

    /// Keeps a value alive until the run ends.
    void keep(Value value) { kept_.push_back(std::move(value)); }
    /// Empty between uses.
    [[nodiscard]] std::vector<Value>& scratch() { return scratch_; }

private:
    friend class LaneCall;

    struct alignas(64) Line {
        std::array<std::byte, 64> bytes;
    };

    [[nodiscard]] Mask& mask_at(std::uint32_t offset) const { return *reinterpret_cast<Mask*>(registers_ + offset); }
    [[nodiscard]] bool fits(const LaneProgram& program, const Function& function,
                            std::span<const Value> arguments) const;
    const LaneProgram* choose_program(LaneCache& cache, std::span<const Value> arguments, const Mask& rows);
    void prepare(const LaneProgram& program, std::span<const Value> arguments);
    void run_body(const Chunk* next);
    void run_steps(std::uint32_t first, std::uint32_t end);
    void prefetch(std::size_t lines);
    void note_drops(std::size_t count);

    Machine& machine_;
    InstructionSet instructions_;
    std::vector<Line> memory_;
    /// The program and arguments whose prologue is in the registers. Held, so that no other can take its address.
    std::shared_ptr<const LaneProgram> program_;
    std::vector<Value> arguments_;

    Chunk* chunk_ = nullptr;
    LaneCache* cache_ = nullptr;
    Host* reader_ = nullptr;
    const LaneStep* step_ = nullptr;
    std::vector<Value> kept_;
    std::vector<Value> scratch_;

    Prefetcher prefetcher_;
    /// The next chunk, until its columns have been given to the prefetcher, and whether their list has been.
    const Chunk* next_ = nullptr;
    bool next_listed_ = false;
    std::span<const std::byte> upcoming_rest_;
    std::size_t lines_per_step_ = 0;
};

} // namespace troupe::vm
