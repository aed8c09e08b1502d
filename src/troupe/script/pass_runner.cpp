#include "troupe/script/pass_runner.hpp"

#include "troupe/base/worker_pool.hpp"
#include "troupe/script/hash.hpp"
#include "troupe/script/script_host.hpp"

#include <algorithm>
#include <chrono>
#include <format>
#include <limits>

namespace troupe::script {
namespace {

/// Long enough that prefetching pays and reading the clock does not show.
constexpr std::size_t max_groups_in_task = 32;
/// A small crowd is cut finer, so that workers finish together.
constexpr std::size_t min_tasks_per_worker = 4;

} // namespace

PassRunner::PassRunner(App& app, Roster& roster, bool batch)
    : pass_{.scene = app.scene(), .limits = app.limits(), .batch = batch}, app_(&app), roster_(&roster) {
    for (unsigned worker = 0; worker < app.workers().size(); ++worker) {
        workers_.push_back(std::make_unique<Worker>(pass_, worker));
    }
}

void PassRunner::begin_frame() {
    pass_.commands = 0;
    for (ScriptUnit* script : past_limit_) script->past_limit = 0;
    past_limit_.clear();
}

void PassRunner::begin_pass() {
    const Time& time = app_->time();
    pass_.dt = time.dt;
    pass_.elapsed = time.elapsed;
    // The frame too, since a host that replaces this one counts its passes from 0 again.
    pass_.stamp = mix(time.frame, passes_++);
    pass_.spawns = 0;
}

void PassRunner::start(Roster::Groups groups) {
    run_tasks(groups, [](Task& task, Worker& worker) { worker.start(task.groups); });
}

void PassRunner::update(Roster::Groups groups) {
    run_tasks(groups, [](Task& task, Worker& worker) {
        const auto began = std::chrono::steady_clock::now();
        task.counts = worker.update(task.groups);
        task.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    });
    for (const Task& task : tasks_) {
        task.script->update_seconds += task.seconds;
        task.script->build()->updates += task.counts.calls;
        task.script->build()->updates_in_lanes += task.counts.in_lanes;
    }
}

void PassRunner::run_tasks(Roster::Groups groups, FunctionRef<void(Task&, Worker&)> work) {
    const std::size_t longest =
        std::clamp<std::size_t>(groups.size() / (workers_.size() * min_tasks_per_worker), 1, max_groups_in_task);
    tasks_.clear();
    while (!groups.empty()) {
        ScriptUnit* script = &groups.front()->script();
        const auto is_same = [script](const InstanceGroup* group) { return &group->script() == script; };
        // Each group that is looked at is a cache miss, so the last is tried first.
        Roster::Groups run = groups.first(std::min(longest, groups.size()));
        if (!is_same(run.back())) run = {run.begin(), std::ranges::partition_point(run, is_same)};
        tasks_.push_back({.groups = run, .script = script});
        groups = groups.subspan(run.size());
    }

    const auto is_parallel = [](const Task& task) {
        const ScriptBackend* backend = task.script->build()->backend;
        return backend != nullptr && backend->is_parallel();
    };
    const auto serial = std::ranges::stable_partition(tasks_, is_parallel);
    for (Task& task : serial) work(task, *workers_.front());
    app_->workers().run(tasks_.size() - serial.size(),
                        [&](std::size_t index, unsigned worker) { work(tasks_[index], *workers_[worker]); });
}

void PassRunner::end_pass() {
    Worker& all = *workers_.front();
    for (const std::unique_ptr<Worker>& other : std::span{workers_}.subspan(1)) {
        all.queue.absorb(other->queue);
        all.failures.absorb(other->failures);
    }

    std::vector<Failure> failures = all.failures.take();
    for (Failure& failure : failures) {
        ScriptUnit& script = *failure.first->script;
        if (failure.passed_limit) {
            past_limit_.push_back(&script);
            if (script.has_run_away() && !script.build()->failure) stop_runaway(failure);
        }
        if (script.build()->logged_errors.insert(failure.key()).second) {
            const Origin end_of_call{failure.first, std::numeric_limits<std::uint64_t>::max()};
            all.queue.push_warning(end_of_call, "script paused: " + failure.error->message());
        }
    }
    if (!failures.empty()) roster_->note_paused();

    const Log& log = app_->log();
    if (const std::uint64_t dropped = all.queue.apply(pass_.scene, log); dropped != 0) {
        dropped_lines_ += dropped;
        log.write({.level = LogLevel::Warn,
                   .channel = script_log_channel,
                   .message = std::format("{} lines were dropped: scripts may log {} MiB in one pass", dropped,
                                          CommandQueue::line_budget >> 20U)});
    }
    for (const Failure& failure : failures) log.report(failure.error->diagnostic, failure.first->entity, failure.count);
}

void PassRunner::stop_runaway(Failure& failure) {
    ScriptUnit& script = *failure.first->script;
    script.build()->failure = failure.error;
    for (InstanceGroup* group : roster_->groups_of(script)) {
        for (std::size_t row = 0; row < group->handles().size(); ++row) {
            if (!group->is_started(row) || group->error(row) != nullptr) continue;
            group->pause(row, failure.error);
            ++failure.count;
        }
    }
}

} // namespace troupe::script
