#pragma once

#include "troupe/script/pass.hpp"
#include "troupe/script/roster.hpp"
#include "troupe/script/worker.hpp"
#include "troupe/world/app.hpp"

#include <memory>
#include <vector>

namespace troupe::script {

/// Spreads groups over the app's workers, then settles what they leave: failures, commands and log lines.
class PassRunner {
public:
    /// `pass` must outlive it.
    PassRunner(App& app, Pass& pass, Roster& roster);

    void begin_frame();

    /// A pass is `begin_pass`, any number of the next three, and `end_pass`. The groups of each call are of one slot,
    /// so that no two share an entity, and those of one script are together.
    void begin_pass(bool is_fixed_step, std::uint64_t listeners);
    void start(Roster::Groups groups);
    /// Runs `fixed_update` in a fixed step, and else all that belongs to an update.
    void update(Roster::Groups groups);
    void say_farewell(Roster::Groups groups);
    void end_pass();

    [[nodiscard]] std::uint64_t dropped_lines() const { return dropped_lines_; }

private:
    /// Consecutive groups of one script, for one worker.
    struct Task {
        Roster::Groups groups;
        ScriptUnit* script = nullptr;
        bool reads_world = false;
        bool is_parallel = false;
        Worker::Counts counts;
        double seconds = 0;
    };
    using Work = FunctionRef<void(Task&, Worker&)>;

    void populate(Roster::Groups groups, FunctionRef<GroupRows(const InstanceGroup&)> rows);
    void cut_into_tasks(Roster::Groups groups, bool may_be_parallel);
    /// Those that read the world go first, and their transforms land once none of them is left to see it.
    void run_tasks(Work work);
    void run_stage(std::span<Task> tasks, bool staging, Work work);
    /// Pauses the rest of the script's instances, and counts them in `failure`.
    void stop_runaway(Failure& failure);

    App* app_;
    Pass* pass_;
    Roster* roster_;
    std::vector<std::unique_ptr<Worker>> workers_;
    std::vector<Task> tasks_;
    /// Scripts whose `past_limit` is not 0.
    std::vector<ScriptUnit*> past_limit_;
    std::uint64_t passes_ = 0;
    std::uint64_t dropped_lines_ = 0;
};

} // namespace troupe::script
