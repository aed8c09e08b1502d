#pragma once

#include "troupe/backends/graph/graph_program.hpp"
#include "troupe/backends/graph/group_clocks.hpp"

#include <array>
#include <map>
#include <memory>

namespace troupe::graph {

/// Turns the host's hooks into the runs of one group of instances.
class GraphGroup final : public ScriptGroup {
public:
    explicit GraphGroup(GraphProgram& program)
        : program_(&program), executor_(program.make_executor()), clocks_(program.delayed_bytes_) {}

    std::size_t run(ScriptHook hook, GroupRun& host) override;
    void release(std::size_t row) override;
    void drop_waits(std::size_t row) override { clocks_.drop_timeline(row); }
    void set_prop(std::size_t /*row*/, std::size_t /*prop*/, const ScriptValue& /*value*/) override {}
    void switch_to(ScriptProgram& program) override;

    void visit_variables(std::size_t row, ron::Visitor& visitor) const override;
    [[nodiscard]] std::uint64_t hash_variables(std::size_t row) const override;

private:
    void start(std::size_t row, GroupRun& host, bool is_new);
    void fire(NodeKind event, std::size_t row, GroupRun& host);
    std::size_t update(GroupRun& host);
    void run_due(std::size_t row, GroupRun& host);
    /// Nothing runs for a row that has stopped. False if this run fails.
    bool run_entry(std::size_t row, std::uint32_t entry, std::span<const Value> frame, GroupRun& host);
    [[nodiscard]] std::expected<void, RuntimeError> execute(std::size_t row, std::uint32_t entry,
                                                            std::span<const Value> frame, Environment& environment,
                                                            unsigned worker);
    /// The entity whose runs are traced, or none.
    [[nodiscard]] Entity watched() const;
    [[nodiscard]] Variables variables(std::size_t row) const;

    GraphProgram* program_;
    std::unique_ptr<Executor> executor_;
    GroupClocks clocks_;
    /// By row, for those that have started.
    std::array<Entity, script_group_size> entities_;
    /// By row: the variables that a reload has kept, until the new version has started with them.
    std::map<std::size_t, Variables> carried_;
};

} // namespace troupe::graph
