#include "troupe/script/script_host.hpp"

#include "troupe/base/worker_pool.hpp"
#include "troupe/ron/visitor.hpp"
#include "troupe/script/director.hpp"
#include "troupe/script/hash.hpp"
#include "troupe/script/script_check.hpp"

#include <algorithm>
#include <stdexcept>

namespace troupe {

using script::Build;
using script::InstanceGroup;
using script::Roster;
using script::ScriptUnit;

namespace {

script::Message make_message(ScriptHook hook, Entity target, std::vector<ScriptValue> arguments) {
    const auto info = std::ranges::find(script_hooks(), hook, &ScriptHookInfo::hook);
    if (!is_message_hook(hook) || info->parameters.size() != arguments.size()) {
        throw std::invalid_argument{
            "a message must be for a hook from Event to AnimationEvent, with all its arguments"};
    }
    return {hook, target, std::move(arguments)};
}

/// Empty if its updates run in lanes.
std::string why_not_batched(const Build* build, bool batching) {
    if (build == nullptr) return "no instance has started";
    if (!build->program) return "it does not compile";
    const ScriptProgram& program = *build->program;
    if (!program.has_hook(ScriptHook::Update) && !program.has_hook(ScriptHook::FixedUpdate)) return "it has no update";
    if (!batching) return "batching is off";
    if (build->updates == 0) return "no update has run";
    if (build->updates_in_lanes * 2 > build->updates) return {};
    const std::string reason = program.why_not_batched();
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

struct ScriptHost::State : script::Director {
    using Director::Director;

    [[nodiscard]] Roster::Seat find(Entity entity, std::size_t slot) const {
        return roster.find(app.scene().handle_of(entity), slot);
    }

    /// A script that is not in use is compiled for the look alone.
    void look_at_build(const AssetRef<ScriptAsset>& source, FunctionRef<void(const Build&)> look,
                       ScriptCheck* check = nullptr) {
        library.begin_frame(app.workers().size());
        ScriptUnit& unit = library.unit_for(source);
        const bool is_in_use = unit.build() != nullptr;
        if (is_in_use && check != nullptr) {
            look(*unit.compile_aside(check));
        } else {
            look(unit.compile(check));
        }
        library.declare_imports();
        if (!is_in_use) unit.discard();
    }
};

ScriptHost::ScriptHost(App& app, AssetServer assets, const ScriptOptions& options)
    : state_(std::make_unique<State>(app, std::move(assets), options)) {}

ScriptHost::~ScriptHost() = default;

void ScriptHost::set_reload_mode(ReloadMode mode) {
    state_->reload_mode = mode;
}

std::shared_ptr<const ScriptBindings> ScriptHost::bindings() {
    state_->library.refresh_bindings();
    return state_->library.bindings();
}

void ScriptHost::add_backend(std::unique_ptr<ScriptBackend> backend) {
    state_->library.add_backend(std::move(backend));
}

bool ScriptHost::remove_backend(std::string_view name) {
    return state_->library.remove_backend(name, [this](ScriptUnit& unit) { state_->roster.restart(unit); });
}

void ScriptHost::start() {
    state_->start();
}

void ScriptHost::fixed_update() {
    state_->fixed_update();
}

void ScriptHost::update() {
    state_->update();
}

std::expected<void, std::string> ScriptHost::push_command(const ScriptCommand::Action& action) {
    return action.deliver(state_->app);
}

void ScriptHost::notify(ScriptHook hook, Entity target, std::vector<ScriptValue> arguments) {
    state_->mailroom.add_for_this_frame(make_message(hook, target, std::move(arguments)));
}

void ScriptHost::post(ScriptHook hook, Entity target, std::vector<ScriptValue> arguments) {
    state_->mailroom.add_for_next_frame(make_message(hook, target, std::move(arguments)));
}

void ScriptHost::despawn(Entity entity) {
    state_->despawn(entity);
}

void ScriptHost::despawn_all() {
    state_->despawn_all();
}

void ScriptHost::reset() {
    state_->reset();
}

Diagnostics ScriptHost::check(const AssetRef<ScriptAsset>& source) {
    ScriptCheck found{state_->app};
    check(source, found);
    return found.problems();
}

void ScriptHost::check(const AssetRef<ScriptAsset>& source, ScriptCheck& found) {
    state_->look_at_build(source, [&](const Build& build) { found.add_unconditionally(build.problems); }, &found);
}

std::expected<std::vector<ScriptProp>, Diagnostic> ScriptHost::props_of(const AssetRef<ScriptAsset>& source) {
    std::expected<std::vector<ScriptProp>, Diagnostic> props;
    state_->look_at_build(source, [&](const Build& build) {
        if (build.program) {
            props->assign_range(build.program->props());
        } else {
            props = std::unexpected{build.failure->diagnostic};
        }
    });
    return props;
}

CompileOutcome ScriptHost::compiled(const AssetRef<ScriptAsset>& source) {
    CompileOutcome script;
    state_->look_at_build(source, [&](const Build& build) {
        script.problems = build.later_problems.empty() ? build.problems : build.later_problems;
        if (build.program) script.sources = build.sources;
    });
    return script;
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

std::vector<ScriptProp> ScriptHost::props_of(Entity entity, std::size_t slot) const {
    const Roster::Seat seat = state_->find(entity, slot);
    const Build* build = seat ? seat.group->script().build() : nullptr;
    if (build == nullptr || !build->program) return {};
    const std::span<const ScriptProp> props = build->program->props();
    return {props.begin(), props.end()};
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
        std::string why_not = why_not_batched(unit.build(), state_->pass.batch);
        all.push_back({unit.path(), unit.instances, unit.update_seconds, why_not.empty(), std::move(why_not)});
    }
    std::ranges::stable_sort(all, {}, &ScriptStats::source);
    return all;
}

std::uint64_t ScriptHost::dropped_log_lines() const {
    return state_->passes.dropped_lines();
}

} // namespace troupe
