#pragma once

// Questions about two shapes. They change nothing, so any thread may ask them.

#include "troupe/base/function_ref.hpp"
#include "troupe/physics/bullet_math.hpp"

#include <optional>

class btCollisionShape;

namespace troupe::physics {

/// A shape at a place in the world.
struct Solid {
    const btCollisionShape* shape = nullptr;
    btTransform pose;

    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] Solid moved(const btVector3& offset) const { return {shape, shifted(pose, offset)}; }
};

/// Between a shape and an obstacle, where they are nearest.
struct Gap {
    /// Negative if they overlap.
    double distance = 0;
    /// Both are of the obstacle's surface.
    btVector3 normal = zero();
    btVector3 point = zero();
};

struct Impact {
    /// Of the motion.
    double fraction = 0;
    Gap gap;
};

/// When a sweep counts as a hit: once the gap is down to `distance`, and also `give` less than it was at the start. So
/// a shape may move along what it touches, and out of what it overlaps.
struct Clearance {
    double distance = 0;
    double give = 0;
};

/// Visits the solid if it is convex, and otherwise those of its triangles that may be within `area`.
void for_each_convex(const Solid& solid, const Bounds& area, FunctionRef<void(const Solid&)> visit);

/// Both must be convex. Nothing if Bullet cannot tell.
[[nodiscard]] std::optional<Gap> gap_between(const Solid& convex, const Solid& obstacle);
/// Whether the gap is less than `distance`, which is cheaper to tell than its size. Two meshes never are.
[[nodiscard]] bool is_within(const Solid& a, const Solid& b, double distance);
/// The first hit of a convex shape that moves without turning.
[[nodiscard]] std::optional<Impact> sweep(const Solid& convex, const btVector3& motion, const Solid& obstacle,
                                          Clearance clearance);
/// A ray that starts inside a convex shape does not hit it.
[[nodiscard]] std::optional<Impact> cast_ray(const btVector3& from, const btVector3& motion, const Solid& obstacle);

} // namespace troupe::physics
