#pragma once

#include "troupe/graph/run/instances.hpp"
#include "troupe/graph/trace.hpp"

namespace troupe::graph {

/// Finds out what runs do without touching them. A run is made as usual while its environment's answers are noted, and
/// then again by a copy of the program that has probes, on scratch variables and those answers.
class Tracer {
public:
    using Run = FunctionRef<Instances::Outcome(Environment&)>;

    Tracer(const IrProgram& program, const VmConfig& config, const Limits& limits);

    /// Gives what `run` does, which is the run of `entry` on `frame` by an instance that has `variables`. `now` is the
    /// time to note in `trace`.
    [[nodiscard]] Instances::Outcome follow(std::uint32_t entry, std::span<const Value> frame,
                                            const Variables& variables, Environment& environment, Run run,
                                            GraphTrace& trace, double now);

private:
    std::vector<IrEntry> entries_;
    Executable probed_;
    vm::Allowance allowance_;
    Instances scratch_;
    GraphRunner runner_;
};

} // namespace troupe::graph
