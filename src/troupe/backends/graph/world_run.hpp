#pragma once

#include "troupe/backends/graph/graph_program.hpp"
#include "troupe/backends/graph/group_clocks.hpp"

#include <optional>

namespace troupe::graph {

/// One run of one instance, as one hook call of the `ScriptHost`.
class WorldRun final : public Environment, public CallSite {
public:
    /// `ahead` is as for `GroupClocks::now`.
    WorldRun(GraphProgram& program, GroupClocks& clocks, GroupRun& host, std::size_t row, double ahead);

    /// False if the instance or the whole script has stopped. Otherwise `close` must follow.
    [[nodiscard]] bool open();
    [[nodiscard]] Entity entity() const { return world_->entity(); }
    /// Lets the run's effects stand; or pauses the instance, drops its Delays, and is false.
    bool close(const std::expected<void, RuntimeError>& outcome);

    std::expected<Value, RuntimeError> call(std::string_view function, std::span<const Value> args) override;
    std::expected<double, RuntimeError> random() override { return world_->random(); }
    std::expected<void, RuntimeError> delay(std::uint32_t entry, double seconds, std::span<const Value> frame) override;

    [[nodiscard]] ScriptPlace place() const override;
    void charge(std::uint64_t operations) const override;

private:
    [[nodiscard]] std::expected<Value, RuntimeError> dispatch(std::string_view function, std::span<const Value> args);
    [[nodiscard]] std::string_view id_of(NodeIndex index) const;
    void note_if_spoiled();
    void fail(Diagnostic error, bool passed_limit);

    GraphProgram& program_;
    GroupClocks& clocks_;
    GroupRun& host_;
    std::size_t row_;
    double ahead_;
    WorldContext* world_ = nullptr;
    /// What declared functions may still charge, of `Limits::operations`.
    mutable std::uint64_t budget_;
    mutable bool is_over_budget_ = false;
    /// The first node that left the transform not finite.
    std::optional<NodeIndex> spoiler_;
};

} // namespace troupe::graph
