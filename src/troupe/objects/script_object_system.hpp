#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/entity.hpp"
#include "troupe/base/function_ref.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace troupe {

class App;
class AssetServer;
class ModuleLoader;
struct ObjectTree;

namespace ron {
class Value;
} // namespace ron

namespace objects {
class Stage;
} // namespace objects

struct ScriptObjectStats {
    struct Script {
        /// Now, in any state.
        std::size_t instances = 0;
        /// Spent so far in building and updating them, and in copying out what they made.
        double seconds = 0;
    };

    /// Those that are built.
    std::uint64_t objects = 0;
    /// What they hold between them.
    std::uint64_t geometries = 0;
    std::uint64_t materials = 0;
    std::uint64_t textures = 0;
    /// JavaScript's heap and the copies of its buffers, with garbage that has not been collected yet.
    std::uint64_t heap_bytes = 0;
    /// So far: attributes, indices and images copied out of JavaScript, and the times that three.js was loaded.
    std::uint64_t buffers_copied = 0;
    std::uint64_t contexts_started = 0;
    /// By path, each that an object has run.
    std::map<std::string, Script> scripts;
};

/// Loads, builds, updates and disposes the `ScriptObject`s of one world; a resource that `ScriptObjectModule` adds.
/// They share one JavaScript context, which starts with the first of them. Errors go to the app's log.
class ScriptObjectSystem {
public:
    /// `app` must outlive it. Its objects end with it, and get no `dispose()`.
    ScriptObjectSystem(App& app, const AssetServer& assets);
    ~ScriptObjectSystem();
    ScriptObjectSystem(const ScriptObjectSystem&) = delete;
    ScriptObjectSystem& operator=(const ScriptObjectSystem&) = delete;

    /// Follows the components, then gives each object its turn, in creation order. One that is new is loaded, built
    /// and updated in this call, unless it awaits a timer. The module calls it in `Schedule::Update`.
    void update();

    /// In the next `update`, disposes every object that runs or imports this file, or loaded it as a model or texture,
    /// and builds it from fresh code. Those that had failed are tried again. A file that reloads needs no such call.
    void invalidate(std::string_view url);
    void invalidate_all();

    /// Null brings back the default. Everything is invalidated.
    void set_loader(std::shared_ptr<ModuleLoader> loader);

    /// Null unless the entity's object is ready. It lasts until the next `update`.
    [[nodiscard]] const ObjectTree* tree_of(Entity entity) const;
    /// Visits the trees of the entities that were visible in the last `update`, in creation order.
    void each_visible(FunctionRef<void(Entity, const ObjectTree&)> visit) const;
    /// With its file and line. Null unless the entity's state is `Error`.
    [[nodiscard]] const Diagnostic* error_of(Entity entity) const;
    /// The instance's `data` now, as a map for an inspector: a colour is `"#rrggbb"`, what JSON cannot show is `None`,
    /// and what is very large is cut short. It has no entries unless the object is ready. Not from a log listener.
    [[nodiscard]] ron::Value data_of(Entity entity);
    [[nodiscard]] ScriptObjectStats stats() const;

    /// The notice that must accompany a program which has three.js in it.
    [[nodiscard]] static std::string_view three_license();

private:
    friend class ScriptObjectModule;

    std::unique_ptr<objects::Stage> stage_;
};

} // namespace troupe
