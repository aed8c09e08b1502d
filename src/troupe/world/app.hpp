#pragma once

#include "troupe/base/limits.hpp"

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <typeindex>
#include <utility>

namespace troupe {

class App;
class BorrowedRegistry;
class Log;
class PrefabRegistry;
class Scene;
class TypeRegistry;
class WorkerPool;
struct ScriptAction;

/// The parts of a frame, in the order in which they run.
enum class Schedule : std::uint8_t {
    /// Once: reloads, input, and the start of new scripts.
    First,
    /// Once for each `Time::fixed_dt` that has passed, up to `Time::max_fixed_steps` times.
    FixedUpdate,
    /// Once.
    Update,
    /// Once, when all else is done: the change of scene.
    Last,
};

/// The game's clock, in seconds. Every `App` has this resource.
struct Time {
    static constexpr double fixed_dt = 1.0 / 60.0;
    static constexpr int max_fixed_steps = 5;
    /// What a loop that follows the wall clock caps `dt` at, so that a stall is not a leap.
    static constexpr double max_real_dt = 0.1;
    /// A moment is due when the clock is within this of it, so that sixty steps of 1/60 reach one second.
    static constexpr double slack = 1e-6;

    /// Counts from 1, and is 0 before the first frame.
    std::uint64_t frame = 0;
    /// This frame's length, in every schedule.
    double dt = 0;
    /// Includes this frame.
    double elapsed = 0;
    /// The part of `elapsed` that no fixed step has covered. A step that is running counts as done.
    double unstepped = 0;
    /// Whether `Schedule::FixedUpdate` is running.
    bool is_fixed_step = false;
};

/// A feature that can be added to an `App` and taken out again.
class Module {
public:
    virtual ~Module() = default;

    [[nodiscard]] virtual std::string_view name() const = 0;
    /// The systems, resources, types, prefabs, observers, script extensions and modules that this call adds leave with
    /// the module.
    virtual void build(App& app) = 0;
    /// Undoes anything else that `build` did. Called by `App::remove_module` while all of it is still there.
    virtual void remove(App& /*app*/) {}
};

struct AppOptions {
    Limits limits;
    /// Of the worker pool; 0 means one for each core.
    unsigned threads = 0;
    std::uint64_t seed = 0;
    /// A host's own EnTT registry for the scene to live in (see borrowed_registry.hpp). Read only by the constructor.
    const BorrowedRegistry* borrowed = nullptr;
};

/// One world: a scene, and the modules that act on it. Apps share nothing; use each from one thread at a time.
class App {
public:
    using System = std::function<void(App&)>;
    using Observer = std::function<void(Scene&, const ScriptAction&)>;

    /// Starts with the components of components.hpp, camera.hpp, lights.hpp and health.hpp, the built-in prefabs, and
    /// the resources `Time` and `ViewEffects`.
    explicit App(const AppOptions& options = {});
    /// Resources go before the rest, newest first, so each may use the scene and older resources to the end.
    ~App();
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    [[nodiscard]] TypeRegistry& types();
    [[nodiscard]] const TypeRegistry& types() const;
    [[nodiscard]] Scene& scene();
    [[nodiscard]] const Scene& scene() const;
    [[nodiscard]] PrefabRegistry& prefabs();
    [[nodiscard]] const PrefabRegistry& prefabs() const;
    [[nodiscard]] Log& log();
    [[nodiscard]] const Log& log() const;
    [[nodiscard]] Limits& limits();
    [[nodiscard]] const Limits& limits() const;
    [[nodiscard]] WorkerPool& workers();
    [[nodiscard]] std::uint64_t seed() const;
    [[nodiscard]] const Time& time() const;

    /// Makes the app's one `T`, which stays at one address until it is replaced or removed. One that a module puts in
    /// place of another's only hides it, until that module is removed.
    template <class T, class... Args>
    T& insert_resource(Args&&... args) {
        auto made = std::make_shared<T>(std::forward<Args>(args)...);
        T& result = *made;
        insert_resource(typeid(T), std::move(made));
        return result;
    }
    /// Null if there is none.
    template <class T>
    [[nodiscard]] T* resource() {
        return static_cast<T*>(find_resource(typeid(T)));
    }
    template <class T>
    [[nodiscard]] const T* resource() const {
        return static_cast<const T*>(find_resource(typeid(T)));
    }
    template <class T>
    bool remove_resource() {
        return remove_resource(typeid(T));
    }

    /// Builds the module. Returns false, and does nothing, if one of that name is there already. If `build`
    /// throws, what it added is dropped.
    bool add_module(std::unique_ptr<Module> module);
    template <std::derived_from<Module> M, class... Args>
    bool add_module(Args&&... args) {
        return add_module(std::make_unique<M>(std::forward<Args>(args)...));
    }
    [[nodiscard]] bool has_module(std::string_view name) const;
    /// Drops all that the module added, and every entity's components of its types. Called from a system or from a
    /// module's `build`, it takes effect when that returns.
    bool remove_module(std::string_view name);

    /// A schedule's systems run in the order in which they were added. One added during a frame starts in the next.
    void add_system(Schedule schedule, System system);

    /// Receives each action of that name (action.hpp), on the thread that steps the world, after those added earlier.
    /// If a script sent it, an exception that the observer throws is logged as a warning with the script's line.
    void observe(std::string_view action, Observer observer);
    /// Hands an action to its observers at once. False if it has none.
    bool dispatch(const ScriptAction& action);

    /// Calls `undo` when the module that is being built is removed; never, if none is being built.
    void on_module_removed(System undo);

    /// Runs one frame of `dt` seconds; a negative or non-finite `dt` counts as 0. Not to be called from a system.
    void step(double dt);

    /// Asks whoever calls `step` to stop after this frame.
    void request_quit();
    [[nodiscard]] bool quit_requested() const;

private:
    void insert_resource(std::type_index type, std::shared_ptr<void> value);
    [[nodiscard]] void* find_resource(std::type_index type) const;
    bool remove_resource(std::type_index type);

    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe
