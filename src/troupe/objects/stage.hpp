#pragma once

#include "troupe/objects/runner.hpp"
#include "troupe/objects/script_object_system.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/warn_once.hpp"

#include <unordered_map>

namespace troupe::objects {

/// Keeps an `Object` for each component that wants one, and decides when each is built again.
class Stage {
public:
    Stage(App& app, const AssetServer& assets);

    void update();
    void dispose_all();

    [[nodiscard]] Sources& sources() { return sources_; }
    /// By creation number.
    [[nodiscard]] const std::map<std::uint64_t, Object>& objects() const { return objects_; }
    [[nodiscard]] const Object* find(Entity entity) const;
    [[nodiscard]] ron::Value data_of(const Object& object) { return runner_ ? runner_->data_of(object) : ron::Value{}; }
    [[nodiscard]] ScriptObjectStats stats() const;

private:
    void follow_components();
    void follow(Entity entity);
    void forget(Entity entity);
    void follow_files();
    void play();
    /// False if the context had to end.
    [[nodiscard]] bool relieve_heap();
    /// Ends the context. What had not failed is built again in the next.
    void restart();

    App* app_;
    Watch watch_;
    Sources sources_;
    WarnOnce warnings_;
    std::uint64_t last_id_ = 0;
    /// The totals of the contexts and the objects that have ended.
    ScriptObjectStats past_;
    bool is_updating_ = false;

    /// Null until an object needs it. The objects hold its values, so they go first.
    std::unique_ptr<Runner> runner_;
    std::map<std::uint64_t, Object> objects_;
    std::unordered_map<Entity, Object*> by_entity_;
};

} // namespace troupe::objects
