#include "troupe/physics/actor.hpp"

#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btEmptyShape.h>

#include <algorithm>

namespace troupe::physics {
namespace {

/// In metres and radians a second: a body that is slower for two seconds falls asleep.
constexpr double sleepy_speed = 0.03;
constexpr double sleepy_spin = 0.05;
/// A part's pose is worked out in single precision, and so trembles when its body moves.
constexpr double least_bend = 1e-3;

/// Of the parts' bounds, each taken as evenly filled.
btVector3 centre_of(const std::vector<Actor::Part>& parts) {
    btVector3 sum = zero();
    double total = 0;
    for (const Actor::Part& part : parts) {
        const Bounds bounds = Solid{part.shape.bullet.get(), btTransform::getIdentity()}.bounds();
        const btVector3 size = bounds.max - bounds.min;
        const double volume = size.x() * size.y() * size.z();
        sum += part.offset * bounds.centre() * volume;
        total += volume;
    }
    return total > 0 ? sum / total : sum;
}

} // namespace

Actor::Actor(Body& body) : owner(&body), goal(body.pose) {
    const bool is_dynamic = body.is_dynamic();
    for (Body* part : is_dynamic ? body.parts : std::vector{&body}) {
        part->shape->bullet->setUserIndex(static_cast<int>(parts.size()));
        parts.push_back(
            {part, *part->shape, part == &body ? btTransform::getIdentity() : body.pose.inverseTimes(part->pose)});
    }
    if (is_dynamic) centre = centre_of(parts);
    for (Part& part : parts) part.offset = shifted(part.offset, -centre);

    if (parts.empty()) {
        whole = std::make_unique<btEmptyShape>();
    } else if (parts.size() > 1 || !is_same(parts[0].offset, btTransform::getIdentity())) {
        auto compound = std::make_unique<btCompoundShape>();
        for (const Part& part : parts) compound->addChildShape(part.offset, part.shape.bullet.get());
        whole = std::move(compound);
    }
    btCollisionShape* shape = whole ? whole.get() : parts[0].shape.bullet.get();
    const double mass = is_dynamic ? body.settings->mass : 0;
    btVector3 inertia = zero();
    if (is_dynamic && !parts.empty()) shape->calculateLocalInertia(mass, inertia);

    btRigidBody::btRigidBodyConstructionInfo info{mass, nullptr, shape, inertia};
    info.m_startWorldTransform = centre_at(body.pose);
    info.m_linearSleepingThreshold = sleepy_speed;
    info.m_angularSleepingThreshold = sleepy_spin;
    start = info.m_startWorldTransform;
    rigid.emplace(info);
    rigid->setUserPointer(this);
    if (!is_dynamic) return;

    const RigidBody& settings = *body.settings;
    const auto freedom = [](bool is_locked) { return is_locked ? 0.0 : 1.0; };
    const btVector3 axes{freedom(settings.lock_rotation_x), freedom(settings.lock_rotation_y),
                         freedom(settings.lock_rotation_z)};
    rigid->setAngularFactor(axes);
    body.spin *= axes;
    // Bullet's gyroscopic torque takes no notice of locks.
    const bool is_free = axes.length2() == 3 && !parts.empty();
    rigid->setFlags(BT_DISABLE_WORLD_GRAVITY | (is_free ? BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY : 0));
}

bool Actor::is_bent() const {
    return std::ranges::any_of(parts, [&](const Part& part) {
        if (part.body == owner || !part.body->is_moved) return false;
        const double tolerance = least_bend + (owner->pose.getOrigin().length() * 1e-6);
        return !is_same(centre_at(owner->pose).inverseTimes(part.body->pose), part.offset, tolerance);
    });
}

} // namespace troupe::physics
