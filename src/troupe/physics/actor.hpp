#pragma once

#include "troupe/physics/body.hpp"

#include <BulletCollision/CollisionShapes/btCollisionShape.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <memory>
#include <optional>
#include <vector>

namespace troupe::physics {

/// A body as Bullet simulates it: a dynamic one with all its parts, or one wall.
struct Actor {
    struct Part {
        Body* body = nullptr;
        /// A copy, since the body may be given another before this actor has left the world.
        Shape shape;
        /// From the centre of mass.
        btTransform offset;
    };

    /// The body must be placed, and dynamic or a wall.
    explicit Actor(Body& body);

    [[nodiscard]] static Actor& of(const btCollisionObject* object) {
        return *static_cast<Actor*>(object->getUserPointer());
    }
    [[nodiscard]] btTransform centre_at(const btTransform& pose) const {
        return btTransform{pose.getBasis(), pose * centre};
    }
    /// Whether a part has been moved within the body since this was made.
    [[nodiscard]] bool is_bent() const;

    Body* owner;
    /// The user index of each one's shape is its place here.
    std::vector<Part> parts;
    /// Null where the one part serves as the whole.
    std::unique_ptr<btCollisionShape> whole;
    /// The centre of mass, in the body's own axes.
    btVector3 centre = zero();
    /// Never empty; it is made last.
    std::optional<btRigidBody> rigid;

    // Of a dynamic body, in this step.
    btTransform start = btTransform::getIdentity();
    btVector3 start_velocity = zero();
    /// What gravity and forces alone would add to its velocity.
    btVector3 gain = zero();
    btVector3 motion = zero();
    bool is_in_flight = false;

    // Of a wall, which glides to where its body is.
    btTransform goal = btTransform::getIdentity();
    std::uint64_t goal_step = 0;
    double seconds_left = 0;
};

} // namespace troupe::physics
