#pragma once

#include <cstdint>

namespace troupe {

enum class BodyType : std::uint8_t { Dynamic, Static, Kinematic };

/// The physics module declares it. It is here so that navigation can tell what moves without linking physics.
struct RigidBody {
    BodyType body_type = BodyType::Dynamic;
    float mass = 1;
    float gravity_scale = 1;
    float linear_damping = 0;
    float angular_damping = 0.05F;
    bool lock_rotation_x = false;
    bool lock_rotation_y = false;
    bool lock_rotation_z = false;

    bool operator==(const RigidBody&) const = default;
};

} // namespace troupe
