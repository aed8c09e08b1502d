#pragma once

#include "troupe/vm/column.hpp"
#include "troupe/vm/heap.hpp"
#include "troupe/vm/lanes/mask.hpp"

#include <vector>

namespace troupe::vm {

class Hook;
class LaneProgram;
class Program;

/// The variables and heap of up to `lane_count` instances of one program. One thread uses it at a time.
/// An instance never moves to another chunk, since its values live on this one's heap.
class Chunk {
public:
    /// Both must outlive it.
    Chunk(const Program& program, Allowance& allowance);
    ~Chunk();
    Chunk(const Chunk&) = delete;
    Chunk& operator=(const Chunk&) = delete;

    /// Whether `Runner::start` has given the row variables.
    [[nodiscard]] bool is_started(std::size_t row) const { return started_[row] != 0; }
    /// A variable of a started row. Drop it before the chunk next runs.
    [[nodiscard]] Value get(std::size_t row, std::size_t global) const { return columns_[global].get(row, heap_); }
    /// Frees the row's values, if it has any. It may then be started as another instance.
    void release(std::size_t row);

    void prefetch_columns() const {
        for (const Column& column : columns_) __builtin_prefetch(&column);
    }

    /// For making values to `store`, or to pass to a call.
    [[nodiscard]] Heap& heap() { return heap_; }
    /// Sets a variable of a started row.
    void store(std::size_t row, std::size_t global, Value value) {
        columns_[global].set(row, std::move(value), owner());
    }
    /// Makes a variable `()` in every row.
    void clear(std::size_t global);
    /// Frees the storage of each variable on which all rows have come to agree.
    void compact();

    /// Carries on with another version of its program, which has the same `literals` and no fewer `globals`.
    void switch_to(const Program& program);

private:
    friend class Runner;
    friend class LaneRun;
    friend class Lookahead;

    /// What lanes have learnt of this chunk.
    struct LaneHistory {
        const LaneProgram* program = nullptr;
        /// Calls to leave to the interpreter before trying again, and how many that was last time.
        std::uint16_t rest = 0;
        std::uint16_t last_rest = 0;
    };

    [[nodiscard]] Column::Owner owner() { return {started_, started_count_, *literals_, heap_}; }

    std::vector<Column> columns_;
    /// That of `hook_`, the last to be run in lanes.
    LaneHistory lanes_;
    const Hook* hook_ = nullptr;
    std::size_t started_count_ = 0;
    const Program* program_;
    const Literals* literals_;
    Allowance* allowance_;
    Mask started_{};
    /// Reading a record makes a value on it.
    mutable Heap heap_;
    /// That of the hook before it, since two often take turns.
    LaneHistory other_lanes_;
};

} // namespace troupe::vm
