#pragma once

#include "troupe/backends/wasm/cells.hpp"
#include "troupe/backends/wasm/variable_store.hpp"
#include "troupe/graph/run/environment.hpp"

#include <cstdint>
#include <span>

namespace troupe::wasm {

/// The host that the ABI describes. It makes runs of one module, for any instance, on one thread at a time.
class Runner {
public:
    /// `module` must outlive it.
    Runner(const GuardedModule& module, const graph::VmConfig& config);

    /// Finds what would fail every run: a segment or frame that does not fit, or a start function that does not end
    /// well.
    [[nodiscard]] std::expected<void, Diagnostic> try_out();

    /// `frame` has the first of the frame's cells; the rest are nil. While the module's `node` is out of range,
    /// `Environment::node` is the number of its nodes.
    [[nodiscard]] Outcome<> run(std::uint32_t entry, std::span<const graph::Value> frame, VariableStore& variables,
                                graph::Environment& environment);
    /// Whether that is what ended the last run.
    [[nodiscard]] bool ran_out_of_fuel() const { return ran_out_of_fuel_; }

private:
    class Run;

    const GuardedModule& module_;
    graph::VmConfig config_;
    Sandbox sandbox_;
    StringTable strings_;
    bool ran_out_of_fuel_ = false;
};

} // namespace troupe::wasm
