#include "troupe/script/director.hpp"

#include "troupe/base/worker_pool.hpp"
#include "troupe/world/scene_state.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <unordered_set>
#include <utility>

namespace troupe::script {
namespace {

/// Calls `visit` with as many at a time as the scene can prefetch.
template <class Visit>
void in_batches(std::span<const Entity> entities, const Visit& visit) {
    for (std::size_t first = 0; first < entities.size(); first += detail::SceneState::most_prefetched)
        visit(entities.subspan(first, std::min(detail::SceneState::most_prefetched, entities.size() - first)));
}

} // namespace

Director::Director(App& owner, AssetServer assets, const ScriptOptions& options)
    : app(owner), reload_mode(options.reload),
      pass{.app = owner, .scene = owner.scene(), .limits = owner.limits(), .batch = options.batch},
      library(owner, std::move(assets)), roster(pass, library), passes(owner, pass, roster) {}

void Director::start() {
    library.begin_frame(app.workers().size());
    passes.begin_frame();
    pass.clock = app.time().elapsed - app.time().dt;
    pass.population.begin_frame(*library.bindings());
    mailroom.begin_frame();

    // What has gone since the last frame says farewell in the code that it knew.
    settle();
    std::vector<std::pair<const ScriptUnit*, std::string_view>> reloaded;
    for (ScriptUnit* unit : library.take_stale()) reloaded.emplace_back(unit, reload(*unit));

    std::vector<std::vector<InstanceGroup*>> waves;
    for (std::size_t slot = 0; slot < roster.slot_count(); ++slot) {
        std::vector<InstanceGroup*> waiting = roster.take_waiting(slot);
        for (InstanceGroup* group : waiting) ready_for_start(*group);
        if (!waiting.empty()) waves.push_back(std::move(waiting));
    }
    for (const auto& [unit, deed] : reloaded) log_reload(*unit, deed);
    library.declare_imports();
    if (waves.empty()) return;

    run_pass(false, [&] {
        for (const std::vector<InstanceGroup*>& wave : waves) passes.start(wave);
    });
    settle();
}

std::string_view Director::reload(ScriptUnit& unit) {
    if (reload_mode == ReloadMode::Restart || !unit.can_keep()) {
        roster.restart(unit);
        return "restarting";
    }
    const SharedError error = unit.recompile([&] { roster.keep(unit); });
    if (!error) return "keeping the state of";
    constexpr std::string_view outcome = "script not reloaded, so its last version runs on";
    app.log().write({.level = LogLevel::Warn,
                     .channel = script_log_channel,
                     .message = std::format("{}: {}", outcome, error->message()),
                     .script = unit.path(),
                     .outcome = outcome});
    app.log().report(error->diagnostic);
    return "it cannot run, so the last version goes on in";
}

void Director::log_reload(const ScriptUnit& unit, std::string_view deed) const {
    const Build* build = unit.build();
    if (build != nullptr && !build->program) deed = "it cannot run, which pauses";
    const std::string outcome =
        build == nullptr ? "nothing runs it"
                         : std::format("{} {} instance{}", deed, unit.instances, unit.instances == 1 ? "" : "s");
    app.log().write({.level = LogLevel::Debug,
                     .channel = script_log_channel,
                     .message = std::format("reloaded {}: {}", unit.path(), outcome),
                     .script = unit.path(),
                     .is_reload = true});
}

void Director::ready_for_start(InstanceGroup& group) {
    ScriptUnit& unit = group.script();
    const Build& build = unit.compile();
    if (!build.program) return;
    build.program->set_instance_count(unit.instances);
    const Scene& scene = app.scene();
    group.waiting().each([&](std::size_t row) {
        if (const ScriptProps* overrides = group.overrides(row)) {
            unit.check_overrides(*overrides, scene.name_of(scene.entity_of(group.handles()[row])));
        }
    });
}

void Director::fixed_update() {
    settle();
    for (std::size_t slot = 0; slot < roster.slot_count(); ++slot) {
        const Roster::Groups groups =
            roster.running(slot, true, [](const ScriptUnit& unit) { return unit.has_hook(ScriptHook::FixedUpdate); });
        if (groups.empty()) continue;
        run_pass(true, [&] { passes.update(groups); });
        settle();
    }
}

void Director::update() {
    settle();
    pass.clock = app.time().elapsed;
    library.begin_updates(pass.clock);
    pass.mail = mailroom.collect(library, app.limits().commands);
    const auto has_turn = [this](const ScriptUnit& unit) {
        return unit.has_hook(ScriptHook::Update) || unit.agendas.has_due(pass.clock) ||
               unit.has_any_hook(pass.mail.hooks);
    };
    for (std::size_t slot = 0; slot < roster.slot_count(); ++slot) {
        const Roster::Groups groups = roster.running(slot, false, has_turn);
        if (groups.empty()) continue;
        distribute(pass.mail, roster, app.scene(), slot);
        run_pass(false, [&] { passes.update(groups); });
        settle();
    }
    pass.mail = {};
}

void Director::run_pass(bool is_fixed_step, FunctionRef<void()> work) {
    has_farewells_ = library.instances_with(ScriptHook::Destroy) != 0;
    passes.begin_pass(is_fixed_step, library.instances_with(ScriptHook::Event));
    work();
    library.declare_imports();
    is_in_pass_ = true;
    try {
        passes.end_pass();
    } catch (...) {
        is_in_pass_ = false;
        throw;
    }
    is_in_pass_ = false;
}

std::vector<Handle> Director::find_farewells(std::span<const Entity> roots) const {
    const detail::SceneState& scene = detail::SceneState::of(app.scene());
    std::vector<Handle> found;
    // Doomed entities in a tree that has been walked, so that a long chain of them is walked once.
    std::unordered_set<Handle> visited;
    in_batches(roots, [&](std::span<const Entity> batch) {
        std::array<Handle, detail::SceneState::most_prefetched> handles{};
        scene.table.find_all(batch, handles.data());
        for (const Handle root : std::span{handles}.first(batch.size())) {
            if (visited.contains(root)) continue;
            for (Handle member = root; member != Handle::Null; member = scene.tree.next_under(root, member)) {
                if (member != root && is_doomed(member) && !visited.insert(member).second) continue;
                if (roster.has_farewell(member)) found.push_back(member);
            }
        }
    });
    return found;
}

bool Director::is_doomed(Handle handle) const {
    return doom_marks_.has_page_of(slot_of(handle)) && doom_marks_[slot_of(handle)].handle == handle;
}

bool Director::mark_doomed(Handle handle) {
    if (is_doomed(handle)) return false;
    doom_marks_.assure(slot_of(handle)) = {handle};
    marked_.push_back(handle);
    return true;
}

void Director::settle() {
    Scene& scene = app.scene();
    const detail::SceneState& state = detail::SceneState::of(scene);
    // It ends, since each round uses up instances that have started, and none starts meanwhile.
    for (;;) {
        roster.sync();
        std::vector<Entity> doomed = std::exchange(doomed_, {});
        // Whatever says farewell goes, even if a hook of this round moves it out of its subtree.
        for (const Handle handle : find_farewells(doomed)) {
            roster.dismiss(handle);
            if (mark_doomed(handle)) doomed.push_back(scene.entity_of(handle));
        }
        const std::vector<InstanceGroup*> leaving = roster.leaving();
        if (leaving.empty() && doomed.empty()) break;

        const std::uint64_t tree_before = state.tree.revision();
        run_pass(false, [&] {
            const auto in_one_slot = [](const InstanceGroup* a, const InstanceGroup* b) {
                return a->slot() == b->slot();
            };
            for (const auto wave : leaving | std::views::chunk_by(in_one_slot)) passes.say_farewell(wave);
        });
        roster.drop_leaving();
        // And what a hook has moved into one has its own round first.
        if (state.tree.revision() == tree_before || find_farewells(doomed).empty()) {
            in_batches(doomed, [&](std::span<const Entity> batch) {
                state.prefetch({}, batch);
                for (const Entity root : batch) scene.despawn(root);
            });
        } else {
            doomed_.insert_range(doomed_.begin(), doomed);
        }
    }
    for (const Handle handle : std::exchange(marked_, {})) doom_marks_[slot_of(handle)] = {};
}

void Director::despawn(Entity entity) {
    Scene& scene = app.scene();
    const Handle root = scene.handle_of(entity);
    if (root == Handle::Null || is_doomed(root)) return;
    const detail::Hierarchy& tree = detail::SceneState::of(scene).tree;
    Handle member = is_in_pass_ && !has_farewells_ ? Handle::Null : root;
    while (member != Handle::Null && !roster.has_farewell(member)) member = tree.next_under(root, member);
    if (member == Handle::Null) {
        scene.despawn(entity);
        return;
    }
    doomed_.push_back(entity);
    mark_doomed(root);
    if (!is_in_pass_) settle();
}

void Director::despawn_all() {
    Scene& scene = app.scene();
    settle();
    if (library.instances_with(ScriptHook::Destroy) != 0) {
        for (const Entity entity : scene.entities()) roster.dismiss(scene.handle_of(entity));
        settle();
    }
    scene.clear();
    settle();
    mailroom = {};
}

void Director::reset() {
    for (const std::unique_ptr<InstanceGroup>& group : roster.groups()) {
        if (group->script().build() != nullptr) roster.restart(group->script());
    }
    roster.sync();
    mailroom = {};
}

} // namespace troupe::script
