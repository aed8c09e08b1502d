#include "troupe/backends/graph/graph_group.hpp"

#include "troupe/backends/graph/declared_call.hpp"
#include "troupe/backends/graph/delay_carrier.hpp"
#include "troupe/backends/graph/watcher.hpp"
#include "troupe/backends/graph/world_run.hpp"
#include "troupe/ron/visitor.hpp"
#include "troupe/script/hash.hpp"
#include "troupe/vm/lanes/mask.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace troupe::graph {

std::size_t GraphGroup::run(ScriptHook hook, GroupRun& host) {
    if (hook == ScriptHook::Update) return update(host);
    const std::optional<NodeKind> event = event_of(hook);
    vm::for_each_row(GroupRows{host.rows()}, [&](std::size_t row) {
        if (event) fire(*event, row, host);
        if (hook == ScriptHook::TopLevel || hook == ScriptHook::Migrate) start(row, host, hook == ScriptHook::TopLevel);
    });
    return 0;
}

void GraphGroup::start(std::size_t row, GroupRun& host, bool is_new) {
    WorldRun run{*program_, clocks_, host, row, 0};
    if (!run.open()) return;
    if (is_new) clocks_.start(row);
    entities_[row] = run.entity();

    const auto kept = carried_.find(row);
    std::expected<void, RuntimeError> outcome;
    if (program_->outline().registers > program_->config().max_stack) {
        outcome = std::unexpected{RuntimeError::of(RuntimeError::Kind::StackOverflow, program_->config())};
        outcome.error().node = program_->outline().largest_step;
    } else if (kept == carried_.end()) {
        outcome = executor_->start(row, {}, host.worker());
    } else {
        executor_->release(row);
        outcome = executor_->start(row, kept->second, host.worker());
        if (outcome) carried_.erase(kept);
    }
    if (!run.close(outcome)) return;
    if (!program_->timers_.empty()) clocks_.assure_timeline(row).skip_ticks(clocks_.now(row).clock);
    clocks_.schedule(row, program_->timers_);
}

void GraphGroup::fire(NodeKind event, std::size_t row, GroupRun& host) {
    const std::span<const ScriptValue> arguments = host.arguments(row);
    const std::string_view channel = event == NodeKind::OnMessage ? arguments[0].as_string().value_or("") : "";
    const auto field = [&](std::string_view key) {
        const ScriptValue* found = arguments[1].find(key);
        return found != nullptr ? from_script_value(*found) : Value{};
    };

    const GraphOutline& outline = program_->outline();
    for (std::size_t index = 0; index < outline.events.size(); ++index) {
        if (outline.events[index].kind != event) continue;
        std::array<Value, 2> frame;
        if (event == NodeKind::OnMessage) {
            if (outline.events[index].channel != channel) continue;
            frame = {field("message"), field("sender")};
        } else if (event == NodeKind::OnCollision) {
            frame[1] = from_script_value(arguments[0]);
        } else if (event != NodeKind::OnStart) {
            frame[0] = from_script_value(arguments[0]);
        }
        // The clock has grown before a frame's events, though the host calls `Update` after them.
        WorldRun run{*program_, clocks_, host, row, event == NodeKind::OnStart ? 0 : host.dt()};
        if (!run.open()) return;
        if (event == NodeKind::OnCollision) frame[0] = run.entity();
        run.close(execute(row, outline.event_entries[index], frame, run, host.worker()));
    }
}

std::size_t GraphGroup::update(GroupRun& host) {
    const auto* next = static_cast<const GraphGroup*>(host.next());
    if (next != nullptr) next->clocks_.prefetch();
    clocks_.advance(host.dt(), host.rows());
    clocks_.for_each_due([&](std::size_t row) { run_due(row, host); });

    const Value dt{host.dt()};
    GroupRows in_lanes = program_->updates_.empty() ? GroupRows{} : host.rows();
    for (const std::uint32_t entry : program_->updates_) {
        GroupRows left = host.rows();
        // Lanes leave no trace.
        const Entity traced = watched();
        const auto row_traced = traced ? std::ranges::find(entities_, traced) - entities_.begin() : std::ssize(left);
        const bool sets_aside = row_traced < std::ssize(left) && std::exchange(left[row_traced], 0) != 0;
        executor_->update_in_lanes(entry, left, host, next != nullptr ? next->executor_.get() : nullptr);
        if (sets_aside) left[row_traced] = 1;
        vm::for_each_row(left, [&](std::size_t row) {
            in_lanes[row] = 0;
            run_entry(row, entry, {&dt, 1}, host);
        });
    }
    clocks_.end_frame();
    return vm::count_rows(in_lanes);
}

void GraphGroup::run_due(std::size_t row, GroupRun& host) {
    if (host.rows()[row] == 0) return;
    // A run that fails resets the timeline, which then touches nothing more.
    clocks_.assure_timeline(row).run_due(
        clocks_.now(row), program_->timers_,
        [&](std::uint32_t entry, std::span<const Value> frame) { return run_entry(row, entry, frame, host); });
    if (host.rows()[row] != 0) clocks_.schedule(row, program_->timers_);
}

bool GraphGroup::run_entry(std::size_t row, std::uint32_t entry, std::span<const Value> frame, GroupRun& host) {
    WorldRun run{*program_, clocks_, host, row, 0};
    return run.open() && run.close(execute(row, entry, frame, run, host.worker()));
}

std::expected<void, RuntimeError> GraphGroup::execute(std::size_t row, std::uint32_t entry,
                                                      std::span<const Value> frame, Environment& environment,
                                                      unsigned worker) {
    const auto run = [&](Environment& outside) { return executor_->run(row, entry, frame, outside, worker); };
    if (entities_[row] != watched()) return run(environment);
    return program_->watcher_->follow(*program_, entry, frame, executor_->variables(row), environment, run);
}

Entity GraphGroup::watched() const {
    return program_->watcher_ != nullptr ? program_->watcher_->entity() : Entity{};
}

void GraphGroup::release(std::size_t row) {
    executor_->release(row);
    clocks_.release(row);
    carried_.erase(row);
    entities_[row] = {};
}

void GraphGroup::switch_to(ScriptProgram& program) {
    auto& next = static_cast<GraphProgram&>(program);
    const DelayCarrier carrier{program_->outline(), next.outline()};
    for (std::size_t row = 0; row < script_group_size; ++row) carried_.try_emplace(row, executor_->variables(row));
    clocks_.carry_delays(carrier, next.delayed_bytes_);
    std::erase_if(carried_, [](const auto& kept) { return kept.second.empty(); });
    executor_ = next.make_executor();
    program_ = &next;
}

Variables GraphGroup::variables(std::size_t row) const {
    const auto kept = carried_.find(row);
    return kept != carried_.end() ? kept->second : executor_->variables(row);
}

void GraphGroup::visit_variables(std::size_t row, ron::Visitor& visitor) const {
    for (const auto& [name, value] : variables(row)) {
        visitor.string(name);
        to_script_value(value).visit(visitor);
    }
}

std::uint64_t GraphGroup::hash_variables(std::size_t row) const {
    std::uint64_t hash = 0;
    for (const auto& [name, value] : variables(row)) {
        hash = script::mix(script::mix(hash, name), to_script_value(value).hash());
    }
    return hash;
}

} // namespace troupe::graph
