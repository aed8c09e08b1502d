#include "troupe/physics/checked.hpp"

#include "troupe/assets/component_checks.hpp"
#include "troupe/base/function_ref.hpp"
#include "troupe/world/warn_once.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace troupe::physics {
namespace {

/// Told of each number that is changed: its field, what was wrong, and whether it meant nothing at all.
using Complaint = FunctionRef<void(std::string_view field, const std::string& message, bool is_invalid)>;

struct Checker {
    std::string_view component;
    Complaint complain;

    /// The message leaves the value out, since a script may give a new one in each frame.
    void hold(float& value, std::string_view field, float low, float high, float usual) const {
        if (value >= low && value <= high) return;
        const bool is_number = !std::isnan(value);
        value = is_number ? std::clamp(value, low, high) : usual;
        const std::string fault = is_number ? std::format("not from {} to {}", low, high) : "NaN";
        complain(field, std::format("`{}.{}` is {}, so {} is used", component, field, fault, value), !is_number);
    }
};

RigidBody held(RigidBody body, Complaint complain) {
    if (body.body_type != BodyType::Dynamic) return {.body_type = body.body_type};
    const RigidBody usual;
    if (body.mass <= 0) {
        complain("mass", std::format("`RigidBody.mass` is zero or negative, so {} is used", usual.mass), true);
        body.mass = usual.mass;
    }
    const Checker checker{"RigidBody", complain};
    checker.hold(body.mass, "mass", 1e-6F, 1e12F, usual.mass);
    checker.hold(body.gravity_scale, "gravity_scale", -10'000, 10'000, usual.gravity_scale);
    checker.hold(body.linear_damping, "linear_damping", 0, 1e6F, usual.linear_damping);
    checker.hold(body.angular_damping, "angular_damping", 0, 1e6F, usual.angular_damping);
    return body;
}

Collider held(Collider collider, Complaint complain) {
    const Collider usual;
    const Checker checker{"Collider", complain};
    checker.hold(collider.friction, "friction", 0, 1'000, usual.friction);
    checker.hold(collider.restitution, "restitution", 0, 1, usual.restitution);
    return collider;
}

template <class Component>
Component held_with_warnings(const Component& component, std::string_view entity, WarnOnce& warnings) {
    return held(component, [&](std::string_view /*field*/, const std::string& message, bool /*is_invalid*/) {
        warnings.of_entity(entity, "its " + message);
    });
}

template <class Component>
void check_written(const WrittenComponent& written, Diagnostics& problems) {
    held(*static_cast<const Component*>(written.merged),
         [&](std::string_view field, const std::string& message, bool is_invalid) {
             // A prefab answers for what it gives.
             const ron::Value* number = written.value.find(field);
             if (number == nullptr) return;
             problems.push_back(written.file.error(number->span(), Phase::Load, "BadValue", message));
             if (!is_invalid) problems.back().severity = Severity::Warning;
         });
}

} // namespace

RigidBody checked(RigidBody body, std::string_view entity, WarnOnce& warnings) {
    return held_with_warnings(body, entity, warnings);
}

Collider checked(Collider collider, std::string_view entity, WarnOnce& warnings) {
    return held_with_warnings(collider, entity, warnings);
}

void add_component_checks(App& app) {
    add_component_check(app, typeid(RigidBody), check_written<RigidBody>);
    add_component_check(app, typeid(Collider), check_written<Collider>);
}

} // namespace troupe::physics
