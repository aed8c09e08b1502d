#include "troupe/world/app.hpp"

#include "troupe/base/log.hpp"
#include "troupe/base/worker_pool.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/action.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/game_components.hpp"
#include "troupe/world/input.hpp"
#include "troupe/world/prefab.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/view_effects.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <map>
#include <ranges>
#include <stdexcept>
#include <vector>

namespace troupe {
namespace {

/// Numbers the modules from 1. What is added outside any module's `build` belongs to 0, and stays.
using Owner = std::uint64_t;

/// Gives a variable a value until the end of the scope, however that is left.
template <class T>
class Override {
public:
    Override(T& variable, T value) : variable_(variable), before_(std::exchange(variable, value)) {}
    ~Override() { variable_ = before_; }
    Override(const Override&) = delete;
    Override& operator=(const Override&) = delete;

private:
    T& variable_;
    T before_;
};

} // namespace

struct App::State {
    struct LoadedModule {
        Owner id = 0;
        Owner added_by = 0;
        std::unique_ptr<Module> module;
    };

    struct Resource {
        Owner owner = 0;
        std::type_index type;
        std::shared_ptr<void> value;
    };

    struct ScheduledSystem {
        Owner owner = 0;
        Schedule schedule = Schedule::Update;
        System run;
    };

    struct OwnedObserver {
        Owner owner = 0;
        Observer receive;
    };

    struct Undo {
        Owner owner = 0;
        System run;
    };

    struct Declaration {
        Owner owner = 0;
        std::type_index type;
    };

    explicit State(const AppOptions& options)
        : limits(options.limits), seed(options.seed), workers(options.threads), scene(types, limits, options.borrowed),
          prefabs(types, scene, log) {
        types.on_add([this](const TypeInfo& type) { declarations.push_back({owner, type.id}); });
        declare_components(types);
        detail::add_game_components(types, prefabs);
    }

    void set_owner(Owner module) {
        owner = module;
        prefabs.set_owner(module);
    }

    [[nodiscard]] Owner find_module(std::string_view name) const {
        const auto found =
            std::ranges::find(modules, name, [](const LoadedModule& each) { return each.module->name(); });
        return found != modules.end() ? found->id : 0;
    }

    /// Drops the newest match, if any. It is out of the list before its destructor runs, which may use the list.
    template <class Predicate>
    bool drop_resource(Predicate matches) {
        const auto found = std::find_if(resources.rbegin(), resources.rend(), matches);
        if (found == resources.rend()) return false;
        const std::shared_ptr<void> dropped = std::move(found->value);
        resources.erase(std::next(found).base());
        return true;
    }

    /// A type stays for as long as anyone who declared it does.
    void drop_types_of(Owner module) {
        std::vector<std::type_index> declared;
        for (const Declaration& each : declarations) {
            if (each.owner == module) declared.push_back(each.type);
        }
        std::erase_if(declarations, [&](const Declaration& each) { return each.owner == module; });
        for (const std::type_index type : declared) {
            if (std::ranges::contains(declarations, type, &Declaration::type)) continue;
            for (const Entity entity : scene.entities_with(type)) scene.remove(entity, type);
            types.remove(type);
        }
    }

    void drop_module(App& app, Owner id) {
        const auto loaded = std::ranges::find(modules, id, &LoadedModule::id);
        if (loaded == modules.end()) return;
        loaded->module->remove(app);
        drop_additions(app, id);
    }

    /// Drops what the module added, and then the module.
    void drop_additions(App& app, Owner id) {
        for (;;) {
            const auto last = std::ranges::find(undos.rbegin(), undos.rend(), id, &Undo::owner);
            if (last == undos.rend()) break;
            const System undo = std::move(last->run);
            undos.erase(std::next(last).base());
            undo(app);
        }
        for (auto& [name, list] : observers)
            list.remove_if([&](const OwnedObserver& each) { return each.owner == id; });
        std::erase_if(systems, [&](const auto& system) { return system.second.owner == id; });
        while (drop_resource([&](const Resource& resource) { return resource.owner == id; })) {
        }
        prefabs.remove_all_of(id);
        drop_types_of(id);
        // The modules that it added go after its own things, which may rest on theirs.
        for (;;) {
            const auto inner = std::ranges::find(modules.rbegin(), modules.rend(), id, &LoadedModule::added_by);
            if (inner == modules.rend()) break;
            drop_module(app, inner->id);
        }
        modules.remove_if([&](const LoadedModule& loaded) { return loaded.id == id; });
    }

    void drop_leaving_modules(App& app) {
        if (in_callback) return;
        const Override calling(in_callback, true);
        while (!leaving.empty()) {
            const Owner id = leaving.front();
            leaving.erase(leaving.begin());
            drop_module(app, id);
        }
    }

    /// Runs the schedule's systems whose ids are at most `newest`.
    void run(App& app, Schedule schedule, std::uint64_t newest) {
        for (auto next = systems.begin(); next != systems.end() && next->first <= newest;) {
            const std::uint64_t id = next->first;
            if (next->second.schedule == schedule) {
                const Override calling(in_callback, true);
                next->second.run(app);
            }
            // This may take any system out, the one that just ran too.
            drop_leaving_modules(app);
            next = systems.upper_bound(id);
        }
    }

    Limits limits;
    std::uint64_t seed;
    Log log;
    WorkerPool workers;
    TypeRegistry types;
    Scene scene;
    PrefabRegistry prefabs;
    Time time;
    bool quit_requested = false;

    // Neither moves its items, since a module or system may add another while it runs.
    std::list<LoadedModule> modules;
    /// By an id that rises with each one added.
    std::map<std::uint64_t, ScheduledSystem> systems;
    std::map<std::string, std::list<OwnedObserver>, std::less<>> observers;
    std::vector<Undo> undos;
    /// Oldest first.
    std::vector<Resource> resources;
    std::vector<Declaration> declarations;
    std::vector<Owner> leaving;
    Owner owner = 0;
    Owner last_module = 0;
    std::uint64_t last_system = 0;
    /// A system or module is running, and nothing may be pulled from under it.
    bool in_callback = false;
};

App::App(const AppOptions& options) : state_(std::make_unique<State>(options)) {
    // The app owns the clock, so this pointer owns nothing.
    insert_resource(typeid(Time), std::shared_ptr<void>(std::shared_ptr<void>(), &state_->time));
    insert_resource<ViewEffects>();
}

App::~App() {
    state_->systems.clear();
    state_->observers.clear();
    while (state_->drop_resource([](const State::Resource& /*any*/) { return true; })) {
    }
    while (!state_->modules.empty()) state_->modules.pop_back();
}

TypeRegistry& App::types() {
    return state_->types;
}

const TypeRegistry& App::types() const {
    return state_->types;
}

Scene& App::scene() {
    return state_->scene;
}

const Scene& App::scene() const {
    return state_->scene;
}

PrefabRegistry& App::prefabs() {
    return state_->prefabs;
}

const PrefabRegistry& App::prefabs() const {
    return state_->prefabs;
}

Log& App::log() {
    return state_->log;
}

const Log& App::log() const {
    return state_->log;
}

Limits& App::limits() {
    return state_->limits;
}

const Limits& App::limits() const {
    return state_->limits;
}

WorkerPool& App::workers() {
    return state_->workers;
}

std::uint64_t App::seed() const {
    return state_->seed;
}

const Time& App::time() const {
    return state_->time;
}

void App::insert_resource(std::type_index type, std::shared_ptr<void> value) {
    const Owner owner = state_->owner;
    state_->drop_resource([&](const State::Resource& held) { return held.type == type && held.owner == owner; });
    // One type may have a name in each shared library. `find_resource` needs all that are held to have the same one.
    for (State::Resource& held : state_->resources) {
        if (held.type == type) type = held.type;
    }
    state_->resources.push_back({.owner = owner, .type = type, .value = std::move(value)});
}

void* App::find_resource(std::type_index type) const {
    const auto& resources = state_->resources;
    // By address first, since telling two types apart compares their names.
    for (const State::Resource& held : resources | std::views::reverse) {
        if (held.type.name() == type.name()) return held.value.get();
    }
    const auto found = std::ranges::find(resources.rbegin(), resources.rend(), type, &State::Resource::type);
    return found != resources.rend() ? found->value.get() : nullptr;
}

bool App::remove_resource(std::type_index type) {
    return state_->drop_resource([&](const State::Resource& held) { return held.type == type; });
}

bool App::add_module(std::unique_ptr<Module> module) {
    if (!module || has_module(module->name())) return false;
    const Owner outer = state_->owner;
    const Owner id = ++state_->last_module;
    Module& added = *state_->modules.emplace_back(id, outer, std::move(module)).module;
    state_->set_owner(id);
    try {
        const Override calling(state_->in_callback, true);
        added.build(*this);
    } catch (...) {
        state_->set_owner(outer);
        state_->drop_additions(*this, id);
        throw;
    }
    state_->set_owner(outer);
    state_->drop_leaving_modules(*this);
    return true;
}

bool App::has_module(std::string_view name) const {
    return state_->find_module(name) != 0;
}

bool App::remove_module(std::string_view name) {
    const Owner id = state_->find_module(name);
    if (id == 0) return false;
    state_->leaving.push_back(id);
    state_->drop_leaving_modules(*this);
    return true;
}

void App::add_system(Schedule schedule, System system) {
    state_->systems[++state_->last_system] = {.owner = state_->owner, .schedule = schedule, .run = std::move(system)};
}

void App::observe(std::string_view action, Observer observer) {
    state_->observers[std::string{action}].push_back({state_->owner, std::move(observer)});
}

bool App::dispatch(const ScriptAction& action) {
    const auto found = state_->observers.find(action.name);
    if (found == state_->observers.end() || found->second.empty()) return false;
    {
        const Override calling(state_->in_callback, true);
        // One that is added meanwhile waits for the next action.
        auto next = found->second.begin();
        for (std::size_t left = found->second.size(); left > 0; --left, ++next) next->receive(state_->scene, action);
    }
    state_->drop_leaving_modules(*this);
    return true;
}

void App::on_module_removed(System undo) {
    if (state_->owner != 0) state_->undos.push_back({state_->owner, std::move(undo)});
}

void App::step(double dt) {
    if (state_->in_callback) throw std::logic_error("App::step was called from a system or a module");
    Time& time = state_->time;
    time.dt = std::isfinite(dt) && dt > 0 ? dt : 0;
    time.elapsed += time.dt;
    ++time.frame;
    const std::uint64_t newest = state_->last_system;
    // Not a system, which would hide what was just pressed from those added after it.
    const auto end_input = [this](Input::Since period) {
        if (auto* input = resource<Input>()) input->end(period);
    };
    const auto run_fixed_step = [&] {
        time.is_fixed_step = true;
        state_->run(*this, Schedule::FixedUpdate, newest);
        time.is_fixed_step = false;
    };

    // A system that threw in the last frame may have left it set.
    time.is_fixed_step = false;
    state_->run(*this, Schedule::First, newest);
    double& unstepped = time.unstepped;
    unstepped += time.dt;
    const auto is_due = [&] { return unstepped + Time::slack >= Time::fixed_dt; };
    for (int steps = 0; steps < Time::max_fixed_steps && is_due(); ++steps) {
        unstepped -= Time::fixed_dt;
        run_fixed_step();
        end_input(Input::Since::LastStep);
    }
    // Steps that did not fit are dropped: catching up would only make the next frame longer.
    if (is_due()) unstepped = std::fmod(unstepped + Time::slack, Time::fixed_dt) - Time::slack;
    state_->run(*this, Schedule::Update, newest);
    state_->run(*this, Schedule::Last, newest);
    end_input(Input::Since::LastFrame);
}

void App::request_quit() {
    state_->quit_requested = true;
}

bool App::quit_requested() const {
    return state_->quit_requested;
}

} // namespace troupe
