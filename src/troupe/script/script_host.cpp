#include "troupe/script/script_host.hpp"

#include "troupe/base/worker_pool.hpp"
#include "troupe/ron/visitor.hpp"
#include "troupe/script/hash.hpp"
#include "troupe/script/library.hpp"
#include "troupe/script/pass_runner.hpp"
#include "troupe/script/roster.hpp"

#include <algorithm>
#include <format>

namespace troupe {

using script::Build;
using script::InstanceGroup;
using script::Roster;
using script::ScriptUnit;

namespace {

void log_reload(const Log& log, const ScriptUnit& unit) {
    const Build* build = unit.build();
    const std::string count = std::format("{} instance{}", unit.instances, unit.instances == 1 ? "" : "s");
    std::string outcome = "nothing runs it";
    if (build != nullptr) outcome = build->failure ? "it cannot run, which pauses " + count : "restarting " + count;
    log.write({.level = LogLevel::Debug,
               .channel = script_log_channel,
               .message = std::format("reloaded {}: {}", unit.path(), outcome),
               .script = unit.path()});
}

/// Empty if its updates run in lanes.
std::string why_not_batched(const Build* build, bool batching) {
    if (build == nullptr) return "no instance has started";
    if (!build->program) return "it does not compile";
    if (!build->program->has_hook(ScriptHook::Update)) return "it has no update";
    if (!batching) return "batching is off";
    if (build->updates == 0) return "no update has run";
    if (build->updates_in_lanes * 2 > build->updates) return {};
    const std::string reason = build->program->why_not_batched();
    return reason.empty() ? "its instances ran one at a time" : reason;
}

} // namespace

std::string_view name_of(ScriptState state) {
    switch (state) {
    case ScriptState::Running: return "running";
    case ScriptState::Paused: return "paused";
    case ScriptState::Disabled: return "disabled";
    }
    std::unreachable();
}

struct ScriptHost::State {
    State(App& owner, AssetServer assets, const ScriptOptions& options)
        : app(owner), library(std::move(assets), owner.limits(), owner.log()), roster(owner.scene(), library),
          passes(owner, roster, options.batch) {}

    [[nodiscard]] Roster::Seat find(Entity entity, std::size_t slot) const {
        return roster.find(app.scene().handle_of(entity), slot);
    }

    void end_pass() {
        library.declare_imports();
        passes.end_pass();
        roster.sync();
    }

    App& app;
    script::Library library;
    Roster roster;
    script::PassRunner passes;
};

ScriptHost::ScriptHost(App& app, AssetServer assets, const ScriptOptions& options)
    : state_(std::make_unique<State>(app, std::move(assets), options)) {}

ScriptHost::~ScriptHost() = default;

ScriptApi& ScriptHost::api() {
    return state_->library.api();
}

void ScriptHost::add_backend(std::unique_ptr<ScriptBackend> backend) {
    state_->library.add_backend(std::move(backend));
}

bool ScriptHost::remove_backend(std::string_view name) {
    return state_->library.remove_backend(name, [this](ScriptUnit& unit) { state_->roster.restart(unit); });
}

void ScriptHost::start() {
    auto& [app, library, roster, passes] = *state_;
    library.begin_frame(app.workers().size());
    passes.begin_frame();
    const std::vector<ScriptUnit*> reloaded = library.take_stale();
    for (ScriptUnit* unit : reloaded) roster.restart(*unit);
    roster.sync();

    std::vector<std::vector<InstanceGroup*>> waves;
    for (std::size_t slot = 0; slot < roster.slot_count(); ++slot) {
        std::vector<InstanceGroup*> waiting = roster.take_waiting(slot);
        for (const InstanceGroup* group : waiting) {
            const Build& build = group->script().compile();
            if (build.program) build.program->set_instance_count(group->script().instances);
        }
        if (!waiting.empty()) waves.push_back(std::move(waiting));
    }
    for (const ScriptUnit* unit : reloaded) log_reload(app.log(), *unit);
    if (waves.empty()) return;

    passes.begin_pass();
    for (const std::vector<InstanceGroup*>& wave : waves) passes.start(wave);
    state_->end_pass();
}

void ScriptHost::update() {
    auto& [app, library, roster, passes] = *state_;
    roster.sync();
    for (std::size_t slot = 0; slot < roster.slot_count(); ++slot) {
        const Roster::Groups groups = roster.updating(slot);
        if (groups.empty()) continue;
        passes.begin_pass();
        passes.update(groups);
        state_->end_pass();
    }
}

Diagnostics ScriptHost::check(const AssetRef<ScriptAsset>& source) {
    script::Library& library = state_->library;
    library.begin_frame(state_->app.workers().size());
    ScriptUnit& unit = library.unit_for(source);
    const Build& build = unit.compile();
    Diagnostics problems = build.problems;
    for (const auto& [path, file] : build.files) {
        if (!file || path == unit.path()) continue;
        const Build& module = library.unit_for(path).compile();
        if (!module.program) problems.append_range(module.problems);
    }
    library.declare_imports();
    return problems;
}

const ScriptError* ScriptHost::error_of(Entity entity) const {
    for (std::size_t slot = 0; slot < state_->roster.slot_count(); ++slot) {
        if (const ScriptError* error = error_of(entity, slot)) return error;
    }
    return nullptr;
}

const ScriptError* ScriptHost::error_of(Entity entity, std::size_t slot) const {
    const Roster::Seat seat = state_->find(entity, slot);
    return seat ? seat.group->error(seat.row) : nullptr;
}

std::vector<ScriptInstance> ScriptHost::instances_of(Entity entity) const {
    std::vector<ScriptInstance> instances;
    const auto add = [&](std::size_t slot, const Script& script) {
        ScriptState state = error_of(entity, slot) != nullptr ? ScriptState::Paused : ScriptState::Running;
        if (!script.enabled || script.source.empty()) state = ScriptState::Disabled;
        instances.push_back({slot, std::string{script.source.path()}, state});
    };
    const Scene& scene = state_->app.scene();
    if (const auto* first = scene.get<Script>(entity)) add(0, *first);
    if (const auto* further = scene.get<Scripts>(entity)) {
        for (std::size_t index = 0; index < further->list.size(); ++index) add(index + 1, further->list[index]);
    }
    return instances;
}

void ScriptHost::visit_variables(Entity entity, std::size_t slot, ron::Visitor& visitor) const {
    const Roster::Seat seat = state_->find(entity, slot);
    visitor.begin(ron::Kind::Map, {});
    if (seat && seat.group->variables() != nullptr) seat.group->variables()->visit_variables(seat.row, visitor);
    visitor.end(ron::Kind::Map);
}

// Each instance's hash holds its place in creation order, so a sum of them needs no sorting.
std::uint64_t ScriptHost::state_hash() const {
    const Scene& scene = state_->app.scene();
    std::uint64_t sum = 0;
    for (const std::unique_ptr<InstanceGroup>& group : state_->roster.groups()) {
        for (std::size_t row = 0; row < group->handles().size(); ++row) {
            const std::optional<std::uint64_t> number = scene.creation_number(group->handles()[row]);
            if (!number || !group->is_started(row)) continue;
            const std::uint64_t place = script::mix(*number, group->slot());
            const std::uint64_t values = group->variables() != nullptr ? group->variables()->hash_variables(row) : 0;
            sum += script::mix(script::mix(place, values), group->error(row) != nullptr ? 1 : 0);
        }
    }
    return sum;
}

std::vector<ScriptStats> ScriptHost::stats() const {
    std::vector<ScriptStats> all;
    for (const ScriptUnit& unit : state_->library.units()) {
        std::string why_not = why_not_batched(unit.build(), state_->passes.is_batching());
        all.push_back({unit.path(), unit.instances, unit.update_seconds, why_not.empty(), std::move(why_not)});
    }
    std::ranges::stable_sort(all, {}, &ScriptStats::source);
    return all;
}

std::uint64_t ScriptHost::dropped_log_lines() const {
    return state_->passes.dropped_lines();
}

} // namespace troupe
