#pragma once

// `PhysicsModule` keeps both on every entity that has a `RigidBody` or a `Collider`. They are not saved.

#include "troupe/base/math.hpp"

#include <string>

namespace troupe {

/// Fresh after each step, and after each command that changes a velocity.
struct PhysicsReadState {
    /// False while it moves away from the ground.
    bool grounded = false;
    Vec3 ground_normal{0, 1, 0};
    /// In world space.
    Vec3 velocity;
    float speed = 0;

    bool operator==(const PhysicsReadState&) const = default;
};

/// Covers solid contacts and overlaps with sensors alike.
struct CollisionReadState {
    bool colliding = false;
    /// Whether one began, or ended, in this frame; and the name of the first entity with which it did.
    bool entered = false;
    bool exited = false;
    std::string entered_name;
    std::string exited_name;

    bool operator==(const CollisionReadState&) const = default;
};

} // namespace troupe
