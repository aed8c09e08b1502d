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
    PassRunner(App& app, Roster& roster, bool batch);

    void begin_frame();

    /// A pass is `begin_pass`, any number of `start`s and `update`s, and `end_pass`.
    void begin_pass();
    /// The groups are of one slot, so that no two share an entity, and those of one script are together.
    void start(Roster::Groups groups);
    void update(Roster::Groups groups);
    void end_pass();

    [[nodiscard]] bool is_batching() const { return pass_.batch; }
    [[nodiscard]] std::uint64_t dropped_lines() const { return dropped_lines_; }

private:
    /// Consecutive groups of one script, for one worker.
    struct Task {
        Roster::Groups groups;
        ScriptUnit* script = nullptr;
        Worker::Counts counts;
        double seconds = 0;
    };

    void run_tasks(Roster::Groups groups, FunctionRef<void(Task&, Worker&)> work);
    /// Pauses the rest of the script's instances, and counts them in `failure`.
    void stop_runaway(Failure& failure);

    Pass pass_;
    App* app_;
    Roster* roster_;
    std::vector<std::unique_ptr<Worker>> workers_;
    std::vector<Task> tasks_;
    /// Scripts whose `past_limit` is not 0.
    std::vector<ScriptUnit*> past_limit_;
    std::uint64_t passes_ = 0;
    std::uint64_t dropped_lines_ = 0;
};

} // namespace troupe::script
