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
constexpr std::size_t max_groups_in_task = 128;
/// A small crowd is cut finer, so that workers finish together.
constexpr std::size_t min_tasks_per_worker = 8;

} // namespace

PassRunner::PassRunner(App& app, Pass& pass, Roster& roster) : app_(&app), pass_(&pass), roster_(&roster) {
    for (unsigned worker = 0; worker < app.workers().size(); ++worker) {
        workers_.push_back(std::make_unique<Worker>(pass, worker));
    }
}

void PassRunner::begin_frame() {
    pass_->commands = 0;
    for (ScriptUnit* script : past_limit_) script->past_limit = 0;
    past_limit_.clear();
}

void PassRunner::begin_pass(bool is_fixed_step, std::uint64_t listeners) {
    const Time& time = app_->time();
    pass_->is_fixed_step = is_fixed_step;
    pass_->frame = time.frame;
    pass_->dt = is_fixed_step ? Time::fixed_dt : time.dt;
    pass_->elapsed = time.elapsed;
    // The frame too, since a host that replaces this one counts its passes from 0 again.
    pass_->stamp = mix(time.frame, passes_++);
    pass_->listeners = listeners;
    pass_->spawns = 0;
}

void PassRunner::start(Roster::Groups groups) {
    populate(groups, [](const InstanceGroup& group) { return group.waiting().rows(); });
    cut_into_tasks(groups, true);
    run_tasks([](Task& task, Worker& worker) { worker.start(task.groups); });
}

void PassRunner::update(Roster::Groups groups) {
    populate(groups, [](const InstanceGroup& group) { return group.running(); });
    cut_into_tasks(groups, true);
    run_tasks([this](Task& task, Worker& worker) {
        const auto began = std::chrono::steady_clock::now();
        task.counts = pass_->is_fixed_step ? worker.fixed_update(task.groups) : worker.update(task.groups);
        task.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    });
    for (const Task& task : tasks_) {
        task.script->update_seconds += task.seconds;
        task.script->build()->updates += task.counts.calls;
        task.script->build()->updates_in_lanes += task.counts.in_lanes;
    }
    for (const std::unique_ptr<Worker>& worker : workers_) {
        for (InstanceGroup* group : std::exchange(worker->unplaced, {})) roster_->placer().place(*group);
    }
}

// On one thread, since an entity that is already gone has no creation number to order its commands by.
void PassRunner::say_farewell(Roster::Groups groups) {
    populate(groups, [](const InstanceGroup& group) { return group.leaving(); });
    cut_into_tasks(groups, false);
    run_tasks([](Task& task, Worker& worker) { worker.say_farewell(task.groups); });
}

void PassRunner::populate(Roster::Groups groups, FunctionRef<GroupRows(const InstanceGroup&)> rows) {
    if (!pass_->population.is_active()) return;
    for (const InstanceGroup* group : groups) pass_->population.populate(*app_, group->handles(), rows(*group));
}

void PassRunner::cut_into_tasks(Roster::Groups groups, bool may_be_parallel) {
    const std::size_t longest =
        std::clamp<std::size_t>(groups.size() / (workers_.size() * min_tasks_per_worker), 1, max_groups_in_task);
    tasks_.clear();
    while (!groups.empty()) {
        ScriptUnit* script = &groups.front()->script();
        const auto is_same = [script](const InstanceGroup* group) { return &group->script() == script; };
        // Each group that is looked at is a cache miss, so the last is tried first.
        Roster::Groups run = groups.first(std::min(longest, groups.size()));
        if (!is_same(run.back())) run = {run.begin(), std::ranges::partition_point(run, is_same)};
        const Build& build = *script->build();
        tasks_.push_back({.groups = run,
                          .script = script,
                          .reads_world = build.program && build.program->reads_world(),
                          .is_parallel = may_be_parallel && build.program && build.backend->is_parallel()});
        groups = groups.subspan(run.size());
    }
}

void PassRunner::run_tasks(Work work) {
    const std::span<Task> others = std::ranges::stable_partition(tasks_, &Task::reads_world);
    const std::span<Task> readers = std::span{tasks_}.first(tasks_.size() - others.size());
    if (!readers.empty()) {
        run_stage(readers, true, work);
        app_->workers().run(workers_.size(),
                            [&](std::size_t index, unsigned /*worker*/) { workers_[index]->land_transforms(); });
    }
    run_stage(others, false, work);
}

void PassRunner::run_stage(std::span<Task> tasks, bool staging, Work work) {
    for (const std::unique_ptr<Worker>& worker : workers_) worker->set_staging(staging);
    const auto serial = std::ranges::stable_partition(tasks, &Task::is_parallel);
    for (Task& task : serial) work(task, *workers_.front());
    app_->workers().run(tasks.size() - serial.size(),
                        [&](std::size_t index, unsigned worker) { work(tasks[index], *workers_[worker]); });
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
            all.queue.push_pause(end_of_call, *failure.error);
        }
    }
    if (!failures.empty()) roster_->forget_selections();

    const Log& log = app_->log();
    if (const std::uint64_t dropped = all.queue.apply(*app_); dropped != 0) {
        dropped_lines_ += dropped;
        log.write({.level = LogLevel::Warn,
                   .channel = script_log_channel,
                   .message = std::format("{} lines were dropped: scripts may log {} MiB in one pass", dropped,
                                          CommandQueue::line_budget >> 20U)});
    }
    for (const Failure& failure : failures) {
        log.report(failure.error->diagnostic, failure.first->entity, failure.count, failure.first->entity_id);
    }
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
