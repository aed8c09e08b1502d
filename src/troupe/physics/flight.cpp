#include "troupe/physics/flight.hpp"

#include <algorithm>

namespace troupe::physics {
namespace {

/// How far a body is let into what stops it: two boxes have no contact until they overlap.
constexpr double landing_depth = 0.004;
/// A shorter move is left to the solver.
constexpr double least_swept_motion = 0.01;

bool is_fast(const Actor& actor, const Actor::Part& part) {
    return actor.motion.length() > part.shape.inner_radius / 2;
}

/// How much of its motion it can make. Other dynamic bodies count only where one of the two is fast.
double free_fraction(const Actor& actor, const ColliderIndex& index) {
    double fraction = 1;
    const btTransform from{actor.rigid->getWorldTransform().getBasis(), actor.start.getOrigin()};
    for (const Actor::Part& part : actor.parts) {
        const double depth = std::min(landing_depth, part.shape.inner_radius / 2);
        if (actor.motion.length() < std::min(least_swept_motion, part.shape.inner_radius)) continue;
        // It is swept as it ends up turned, so a body that rolls over an edge is not taken to be falling through it.
        const Solid solid{part.shape.bullet.get(), from * part.offset};
        const bool is_bullet = is_fast(actor, part);
        index.solids_in(solid.bounds().swept(actor.motion), [&](const Body& other) {
            btVector3 motion = actor.motion;
            if (other.host != nullptr) {
                if (!is_bullet || other.host == actor.owner || other.host->actor == nullptr) return;
                motion -= other.host->actor->motion;
            } else if (rides_on(other, *actor.owner)) {
                return;
            }
            if (motion.length() < depth) return;
            // The solver has two that overlap in hand, and it is slow to measure by how much they do.
            if (other.host != nullptr && is_within(solid, other.solid(), -depth)) return;
            if (const std::optional<Impact> impact = sweep(solid, motion, other.solid(), {-depth, depth})) {
                fraction = std::min(fraction, impact->fraction);
            }
        });
    }
    return fraction;
}

} // namespace

void finish_flights(std::span<Actor* const> awake, ColliderIndex& index) {
    for (Actor* actor : awake) {
        btRigidBody& rigid = *actor->rigid;
        actor->motion = rigid.getCenterOfMassPosition() - actor->start.getOrigin();
        actor->is_in_flight = rigid.getLinearVelocity().distance2(actor->start_velocity + actor->gain) < 1e-12;
        if (actor->is_in_flight) {
            // Bullet moves it at its final velocity, where the mean is exact.
            actor->motion -= actor->gain * (step_seconds / 2);
            // Nothing would bring a slow drift to rest, so sleep must not.
            if (rigid.getLinearVelocity().length2() + rigid.getAngularVelocity().length2() > 1e-8) rigid.activate();
        }
        for (const Actor::Part& part : actor->parts) {
            if (is_fast(*actor, part)) index.stretch(*part.body, actor->motion);
        }
    }
    for (Actor* actor : awake) {
        btRigidBody& rigid = *actor->rigid;
        const double fraction = free_fraction(*actor, index);
        rigid.getWorldTransform().setOrigin(actor->start.getOrigin() + (actor->motion * fraction));
        if (actor->is_in_flight && fraction < 1)
            rigid.setLinearVelocity(actor->start_velocity + (actor->gain * fraction));
    }
    for (Actor* actor : awake) actor->motion = zero();
}

} // namespace troupe::physics
