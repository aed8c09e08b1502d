#pragma once

#include "troupe/backends/graph/graph_program.hpp"
#include "troupe/graph/run/instances.hpp"

#include <map>
#include <memory>
#include <vector>

namespace troupe::graph {

/// A graph that runs on the VM, and in lanes where it can.
class VmProgram final : public GraphProgram {
public:
    /// One for each worker.
    using Runners = std::vector<std::unique_ptr<GraphRunner>>;

    /// `app_limits` and `runners` must outlive it. `previous` is as in `ScriptCompilation`.
    VmProgram(const IrProgram& ir, std::shared_ptr<const SourceFile> file,
              const std::shared_ptr<const FunctionIndex>& index, const VmConfig& vm_config, const Limits& app_limits,
              const Runners& runners, const VmProgram* previous);

    [[nodiscard]] std::unique_ptr<Executor> make_executor() override;
    void set_instance_count(std::size_t count) override;
    [[nodiscard]] std::string why_not_batched() const override;

private:
    class Rows;

    const Runners& runners_;
    Executable executable_;
    vm::Allowance allowance_;
    /// One for each `OnUpdate`, by entry.
    std::map<std::uint32_t, vm::Hook> hooks_;
};

} // namespace troupe::graph
