#include "troupe/script/director.hpp"

#include "troupe/base/worker_pool.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

namespace troupe::script {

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
    vm::for_each_row(group.waiting(), [&](std::size_t row) {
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
    pass.mail = mailroom.collect(library, app.limits().commands);
    const auto has_turn = [this](const ScriptUnit& unit) {
        return unit.has_hook(ScriptHook::Update) || unit.has_agendas || unit.has_any_hook(pass.mail.hooks);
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

void Director::settle() {
    Scene& scene = app.scene();
    const auto find_farewells = [&](const std::vector<Entity>& roots) {
        std::vector<Entity> found;
        std::unordered_set<Entity> visited;
        for (const Entity root : roots) {
            if (visited.contains(root)) continue;
            for (const Entity entity : scene.subtree_of(root)) {
                if (is_doomed_.contains(entity) && !visited.insert(entity).second) continue;
                if (roster.has_farewell(scene.handle_of(entity))) found.push_back(entity);
            }
        }
        return found;
    };
    // It ends, since each round uses up instances that have started, and none starts meanwhile.
    for (;;) {
        roster.sync();
        std::vector<Entity> doomed = std::exchange(doomed_, {});
        // Whatever says farewell goes, even if a hook of this round moves it out of its subtree.
        for (const Entity entity : find_farewells(doomed)) {
            roster.dismiss(scene.handle_of(entity));
            if (is_doomed_.insert(entity).second) doomed.push_back(entity);
        }
        const std::vector<InstanceGroup*> leaving = roster.leaving();
        if (leaving.empty() && doomed.empty()) break;

        run_pass(false, [&] {
            const auto in_one_slot = [](const InstanceGroup* a, const InstanceGroup* b) {
                return a->slot() == b->slot();
            };
            for (const auto wave : leaving | std::views::chunk_by(in_one_slot)) passes.say_farewell(wave);
        });
        roster.drop_leaving();
        // And what a hook has moved into one has its own round first.
        if (find_farewells(doomed).empty()) {
            for (const Entity root : doomed) scene.despawn(root);
        } else {
            doomed_.insert_range(doomed_.begin(), doomed);
        }
    }
    if (!is_doomed_.empty()) is_doomed_ = {};
}

void Director::despawn(Entity entity) {
    Scene& scene = app.scene();
    if (is_doomed_.contains(entity)) return;
    const auto has_farewell = [&](Entity member) { return roster.has_farewell(scene.handle_of(member)); };
    if ((is_in_pass_ && !has_farewells_) || std::ranges::none_of(scene.subtree_of(entity), has_farewell)) {
        scene.despawn(entity);
        return;
    }
    doomed_.push_back(entity);
    is_doomed_.insert(entity);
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
