#pragma once

#include "troupe/physics/collider_index.hpp"

#include <span>
#include <vector>

namespace troupe::physics {

[[nodiscard]] bool is_scripted(const Scene& scene, Entity entity);

/// Knows which colliders touch or overlap, and tells scripts when that changes.
class Contacts {
public:
    explicit Contacts(App& app) : app_(&app) {}

    /// Notes two solids that touch in this step.
    void add(Body& a, Body& b);
    /// Finds the rest of this step's contacts, and reports those that have begun or ended.
    void end_step(std::span<Body* const> stirred, const ColliderIndex& index);
    /// Clears `entered` and `exited` from the last frame. `find` gives the body of an entity that still has one.
    void begin_frame(FunctionRef<Body*(Entity)> find);
    /// Forgets all, and reports nothing.
    void clear();

private:
    struct Touch {
        /// The bodies' `order`s, the lower first.
        std::pair<std::uint64_t, std::uint64_t> key;
        Body* first = nullptr;
        Body* second = nullptr;
        /// One of them was a sensor.
        bool is_overlap = false;
    };

    void search_around(Body& body, const ColliderIndex& index);
    [[nodiscard]] bool are_attached(const Body& a, const Body& b) const;
    [[nodiscard]] bool lasts(const Touch& touch) const;
    void report(const Touch& touch, bool has_begun);

    App* app_;
    /// Sorted by key.
    std::vector<Touch> touches_;
    std::vector<Touch> found_;
    /// Those whose `CollisionReadState` tells of this frame's events.
    std::vector<Entity> told_;
};

} // namespace troupe::physics
