#pragma once

#include "troupe/graph/run/environment.hpp"
#include "troupe/graph/run/executable.hpp"
#include "troupe/vm/runner.hpp"

#include <expected>
#include <span>
#include <vector>

namespace troupe::graph {

/// What a thread needs to run graphs.
struct GraphRunner {
    /// Graphs count their own operations, so the VM's limit is lifted.
    GraphRunner();

    vm::Runner runner;
    /// For `RunHost`. All nil between runs.
    std::vector<vm::Value> cells;
};

/// The variables of up to `vm::lane_count` instances of one graph. One thread uses it at a time.
class Instances {
public:
    using Outcome = std::expected<void, RuntimeError>;

    /// Both must outlive it.
    Instances(const Executable& executable, vm::Allowance& allowance);

    /// Makes a free row an instance that has these variables.
    [[nodiscard]] Outcome start(std::size_t row, const Variables& variables, GraphRunner& thread);
    /// None unless the row has started.
    [[nodiscard]] Variables variables(std::size_t row) const;

    /// Makes one run on the interpreter. `frame` has the first of the stored outputs; the rest are nil.
    [[nodiscard]] Outcome run(std::size_t row, std::uint32_t entry, std::span<const Value> frame,
                              Environment& environment, GraphRunner& thread);

    [[nodiscard]] vm::Chunk& chunk() { return chunk_; }
    [[nodiscard]] const vm::Chunk& chunk() const { return chunk_; }

private:
    void restore(std::size_t row, const Variables& variables);

    const Executable& executable_;
    vm::Chunk chunk_;
};

} // namespace troupe::graph
