#pragma once

#include "troupe/script/group_lanes.hpp"
#include "troupe/script/hook_call.hpp"

#include <span>
#include <vector>

namespace troupe::script {

/// All that one thread needs to run groups. The groups of one call share a compiled script.
class Worker final : private GroupRun {
public:
    using Groups = std::span<InstanceGroup* const>;

    /// Of `update` and `fixed_update`.
    struct Counts {
        std::uint64_t calls = 0;
        std::uint64_t in_lanes = 0;
    };

    Worker(Pass& pass, unsigned number);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// Whether the transforms of the groups that follow are staged until `land_transforms`.
    void set_staging(bool staging) { is_staging_ = staging; }
    void land_transforms() { transforms_.land(); }

    /// Migrates the rows that were kept in a reload, then runs the top level and `init` of those that are waiting.
    void start(Groups groups);
    Counts fixed_update(Groups groups);
    /// Messages, waits, timers and `update`.
    Counts update(Groups groups);
    /// Runs `on_destroy` for the rows that are leaving.
    void say_farewell(Groups groups);

    CommandQueue queue;
    Failures failures;
    /// Groups whose updates have used transforms that a `TransformPlacer` should be asked to bring together.
    std::vector<InstanceGroup*> unplaced;

private:
    enum class Purpose : std::uint8_t { Start, Update, Farewell };

    /// Calls `work` with each group open in turn.
    template <class Work>
    void for_each_group(Groups groups, Purpose purpose, const Work& work);
    /// Runs `init` for those of `rows` that have not had it.
    void initialise(RowSet rows);
    /// Pauses `rows_` with the error that stops their whole script.
    void refuse(const SharedError& error);
    void deliver_mail();
    void run_agenda(Agenda& agenda);
    void tick(ScriptHook hook, Counts& counts);

    /// For `rows_`. Returns how many finished in lanes.
    std::size_t run(ScriptHook hook);
    /// For those of `rows_` that are still running, if the script has the hook.
    void run_if_able(ScriptHook hook);
    void fail_unpopulated();

    [[nodiscard]] const GroupRows& rows() const override { return rows_; }
    [[nodiscard]] unsigned worker() const override { return number_; }
    [[nodiscard]] double dt() const override { return pass_->dt; }
    [[nodiscard]] std::span<const ScriptValue> arguments(std::size_t row) const override;
    [[nodiscard]] const ScriptProps* overrides(std::size_t row) const override { return group_->overrides(row); }
    [[nodiscard]] const ExtensionData& extension_data(std::size_t row) const override {
        return pass_->population.of(group_->handles()[row]).data;
    }
    [[nodiscard]] const ScriptGroup* next() const override { return next_ != nullptr ? next_->variables() : nullptr; }
    [[nodiscard]] vm::LaneHost* lanes() override;
    [[nodiscard]] WorldContext& peek(std::size_t row, const CallSite& site) override;
    [[nodiscard]] WorldContext* begin_call(std::size_t row, const CallSite& site) override;
    void end_call() override;
    void fail_call(Diagnostic error, bool passed_limit) override;
    bool suspend_call(double seconds, std::int64_t token) override;
    void rehearse(FunctionRef<void()> work) override { call_.rehearse(work); }

    Pass* pass_;
    unsigned number_;
    bool is_staging_ = false;
    InstanceGroup* group_ = nullptr;
    const InstanceGroup* next_ = nullptr;
    ScriptHook hook_ = ScriptHook::TopLevel;
    /// A copy, since a call that fails changes the group's own.
    GroupRows rows_{};
    TransformRows transforms_;
    HookCall call_;
    GroupLanes lanes_;

    // For `rows_`, by the kind of hook.
    InstanceGroup::PerRow<const Message*> messages_{};
    InstanceGroup::PerRow<ScriptValue> timers_and_tokens_;
    InstanceGroup::PerRow<ScriptHook> resumed_hooks_{};
};

} // namespace troupe::script
