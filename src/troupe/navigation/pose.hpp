#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/base/math.hpp"
#include "troupe/world/world_space.hpp"

namespace troupe::navigation {

/// A live entity's transform, to read and edit in world space.
class Pose {
public:
    Pose(const Scene& scene, Entity entity);

    [[nodiscard]] const Transform& local() const { return local_; }
    [[nodiscard]] Vec3 position() const;

    /// False, with nothing changed, under a parent that has no size.
    bool move_to(Vec3 position);
    /// Turns about the world's Y, by `most` radians at most, to bring -Z over `heading`. It keeps any tilt.
    void turn_towards(Vec3 heading, float most);

private:
    Transform local_;
    ParentFrame parent_;
};

} // namespace troupe::navigation
