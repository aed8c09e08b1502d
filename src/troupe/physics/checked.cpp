#include "troupe/physics/checked.hpp"

#include "troupe/world/warn_once.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace troupe::physics {
namespace {

struct Checker {
    std::string_view entity;
    WarnOnce& warnings;

    /// The message leaves the value out, since a script may give a new one in each frame.
    void hold(float& value, std::string_view field, float low, float high, float usual) const {
        if (value >= low && value <= high) return;
        const bool is_number = !std::isnan(value);
        value = is_number ? std::clamp(value, low, high) : usual;
        const std::string fault = is_number ? std::format("not from {} to {}", low, high) : "NaN";
        warnings.of_entity(entity, std::format("its `{}` is {}, so {} is used", field, fault, value));
    }
};

} // namespace

RigidBody checked(RigidBody body, std::string_view entity, WarnOnce& warnings) {
    if (body.body_type != BodyType::Dynamic) return {.body_type = body.body_type};
    const RigidBody usual;
    if (body.mass <= 0) {
        warnings.of_entity(entity, std::format("its `RigidBody.mass` is zero or negative, so {} is used", usual.mass));
        body.mass = usual.mass;
    }
    const Checker checker{entity, warnings};
    checker.hold(body.mass, "RigidBody.mass", 1e-6F, 1e12F, usual.mass);
    checker.hold(body.gravity_scale, "RigidBody.gravity_scale", -10'000, 10'000, usual.gravity_scale);
    checker.hold(body.linear_damping, "RigidBody.linear_damping", 0, 1e6F, usual.linear_damping);
    checker.hold(body.angular_damping, "RigidBody.angular_damping", 0, 1e6F, usual.angular_damping);
    return body;
}

Collider checked(Collider collider, std::string_view entity, WarnOnce& warnings) {
    const Collider usual;
    const Checker checker{entity, warnings};
    checker.hold(collider.friction, "Collider.friction", 0, 1'000, usual.friction);
    checker.hold(collider.restitution, "Collider.restitution", 0, 1, usual.restitution);
    return collider;
}

} // namespace troupe::physics
