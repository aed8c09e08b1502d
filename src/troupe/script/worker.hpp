#pragma once

#include "troupe/script/group_lanes.hpp"
#include "troupe/script/hook_call.hpp"

#include <span>

namespace troupe::script {

/// All that one thread needs to run groups.
class Worker final : private GroupRun {
public:
    struct Counts {
        std::uint64_t calls = 0;
        std::uint64_t in_lanes = 0;
    };

    Worker(Pass& pass, unsigned number);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// Runs the top level and `init` of the rows that are waiting. The groups of one call share a compiled script.
    void start(std::span<InstanceGroup* const> groups);
    Counts update(std::span<InstanceGroup* const> groups);

    CommandQueue queue;
    Failures failures;

private:
    /// Pauses `rows_` with the error that stops their whole script.
    void refuse(InstanceGroup& group, const SharedError& error);
    /// For `rows_`. Returns how many finished in lanes.
    std::size_t run(InstanceGroup& group, ScriptHook hook, const InstanceGroup* next);

    [[nodiscard]] const GroupRows& rows() const override { return rows_; }
    [[nodiscard]] unsigned worker() const override { return number_; }
    [[nodiscard]] double dt() const override { return pass_->dt; }
    [[nodiscard]] const ScriptGroup* next() const override { return next_ != nullptr ? next_->variables() : nullptr; }
    [[nodiscard]] vm::LaneHost* lanes() override;
    [[nodiscard]] CommandContext* begin_call(std::size_t row, const CallLocator& locator) override;
    void end_call() override { call_.end(); }
    void fail_call(Diagnostic error, bool passed_limit) override { call_.fail(std::move(error), passed_limit); }

    Pass* pass_;
    unsigned number_;
    InstanceGroup* group_ = nullptr;
    const InstanceGroup* next_ = nullptr;
    ScriptHook hook_ = ScriptHook::TopLevel;
    /// A copy, since a call that fails changes the group's own.
    GroupRows rows_{};
    TransformRows transforms_;
    HookCall call_;
    GroupLanes lanes_;
};

} // namespace troupe::script
