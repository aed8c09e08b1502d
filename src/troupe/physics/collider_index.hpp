#pragma once

#include "troupe/physics/body.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

namespace troupe::physics {

/// Finds colliders by place. Bullet's own world will not do: it has no sensors, takes a body's parts for one, and
/// cannot be searched by several threads at once, as this can.
class ColliderIndex {
public:
    using Visit = FunctionRef<void(Body&)>;

    /// No more colliders may cover one point, since the pairs among them grow with the square.
    static constexpr int most_in_one_place = 256;
    static constexpr int most_dynamic_in_one_place = 32;

    /// Adds or moves a body that has a shape. One that becomes a sensor, or ceases to be, must be removed before.
    void place(Body& body);
    /// The same, but it is left out if too many are there already.
    [[nodiscard]] bool place_if_room(Body& body);
    /// Lets a body be found anywhere along `motion`.
    void stretch(Body& body, const btVector3& motion);
    void remove(Body& body);

    /// Each visits a few more than it must.
    void solids_in(const Bounds& area, Visit visit) const;
    void sensors_in(const Bounds& area, Visit visit) const;
    void solids_along(const btVector3& from, const btVector3& to, Visit visit) const;

    [[nodiscard]] bool has_sensors() const { return !sensors_.empty(); }

private:
    void cover(Body& body, const Bounds& bounds);
    [[nodiscard]] btDbvt& tree_of(const Body& body) { return body.is_sensor() ? sensors_ : solids_; }

    btDbvt solids_;
    btDbvt sensors_;
};

} // namespace troupe::physics
