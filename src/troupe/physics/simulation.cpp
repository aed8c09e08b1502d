#include "troupe/physics/simulation.hpp"

#include "troupe/physics/bodies.hpp"
#include "troupe/physics/flight.hpp"

#include <LinearMath/btTransformUtil.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::physics {
namespace {

constexpr double gravity = 9.81;
/// Less is the rounding in going from a centre of mass to a pose and back.
constexpr double least_move = 1e-8;
/// The cosine of `default_max_slope`.
constexpr double least_ground_rise = 0.5735;
/// In metres a second. Bullet slows a body that is about to land, and stops it a step later.
constexpr double still_landing = 0.05;

btVector3 velocity_at(const Actor& actor, const btVector3& point) {
    return actor.rigid->getVelocityInLocalPoint(point - actor.start.getOrigin());
}

void note_ground(const ContactPoint& contact, std::size_t side) {
    const Actor& actor = *contact.actors[side];
    Body& body = *actor.owner;
    const btVector3 normal = side == 0 ? contact.normal : -contact.normal;
    if (!body.is_dynamic() || !body.is_moved || normal.y() < least_ground_rise) return;
    if (body.ground && body.ground->normal.y() >= normal.y()) return;
    const btVector3 below = velocity_at(*contact.actors[1 - side], contact.point);
    if (normal.dot(below - velocity_at(actor, contact.point)) > still_landing) return;
    body.ground = Ground{.entity = contact.parts[1 - side]->entity, .normal = normal, .velocity = below};
}

} // namespace

void Simulation::step(std::span<Body* const> stirred, ColliderIndex& index, const Time& time,
                      FunctionRef<void(Body&, Body&)> touch) {
    ++steps_;
    renew_actors(stirred);
    for (Body* body : stirred) {
        if (body->actor != nullptr && !body->is_dynamic()) ready_wall(*body->actor, time);
        if (std::exchange(body->needs_waking, false)) {
            const Body& whole = body->host != nullptr ? *body->host : *body;
            if (whole.actor == nullptr) continue;
            whole.actor->rigid->activate();
            if (!whole.is_dynamic()) world_.wake_around(*whole.actor);
        }
    }
    for (Body* body : stirred) {
        if (body->actor != nullptr && body->is_dynamic()) ready_dynamic(*body->actor);
    }

    world_.step();

    std::vector<Actor*> awake;
    for (Body* body : stirred) {
        if (body->actor == nullptr || !body->is_dynamic()) continue;
        if (body->actor->rigid->isActive()) {
            awake.push_back(body->actor);
            body->is_moved = true;
            body->ground.reset();
        } else {
            body->velocity = body->spin = zero();
        }
    }
    world_.for_each_contact([&](const ContactPoint& contact) {
        touch(*contact.parts[0], *contact.parts[1]);
        note_ground(contact, 0);
        note_ground(contact, 1);
    });
    finish_flights(awake, index);
    for (Actor* actor : awake) {
        Body& body = *actor->owner;
        const btRigidBody& rigid = *actor->rigid;
        body.pose = btTransform{rigid.getWorldTransform().getBasis(), rigid.getWorldTransform() * -actor->centre};
        body.travel += rigid.getCenterOfMassPosition() - actor->start.getOrigin();
        body.velocity = rigid.getLinearVelocity();
        body.spin = rigid.getAngularVelocity();
    }
    for (Body* body : stirred) {
        if (body->actor != nullptr && !body->is_dynamic()) finish_wall(*body->actor);
    }
}

bool Simulation::is_restless(const Body& body) {
    const Actor* actor = body.actor;
    return actor != nullptr && (body.is_dynamic() || actor->rigid->isActive() || !is_same(actor->goal, body.pose));
}

void Simulation::renew_actors(std::span<Body* const> stirred) {
    std::vector<Actor*> leaving;
    std::vector<Body*> coming;
    for (Body* body : stirred) {
        const bool is_stale = std::exchange(body->needs_new_actor, false) ||
                              (body->actor != nullptr && body->is_dynamic() && body->actor->is_bent());
        if (!is_stale) continue;
        if (body->actor != nullptr) leaving.push_back(std::exchange(body->actor, nullptr));
        if (body->is_placed && (body->is_dynamic() || body->is_wall())) coming.push_back(body);
    }
    world_.remove(leaving);
    for (const Actor* actor : leaving) actors_.erase(actor);

    scramble(coming);
    for (Body* body : coming) {
        auto actor = std::make_unique<Actor>(*body);
        body->actor = actor.get();
        actors_.emplace(body->actor, std::move(actor));
        world_.add(*body->actor);
    }
}

void Simulation::ready_dynamic(Actor& actor) {
    Body& body = *actor.owner;
    btRigidBody& rigid = *actor.rigid;
    const btTransform centre = actor.centre_at(body.pose);
    if (!is_same(centre, rigid.getWorldTransform(), least_move)) world_.move(actor, centre);

    const double share = body.frame_seconds > step_seconds + Time::slack ? step_seconds / body.frame_seconds : 1;
    const btVector3 impulse = std::exchange(body.step_impulse, zero()) + (body.frame_impulse * share);
    body.frame_impulse *= 1 - share;
    body.frame_seconds *= 1 - share;
    if (!impulse.isZero()) rigid.activate();

    const RigidBody& settings = *body.settings;
    const btVector3 fall = upward(-gravity * settings.gravity_scale);
    const btVector3 push = limited(impulse / settings.mass, top_speed);
    actor.start = rigid.getWorldTransform();
    actor.start_velocity = limited(body.velocity, top_speed) / (1 + (settings.linear_damping * step_seconds));
    actor.gain = (fall * step_seconds) + push;
    rigid.setGravity(fall);
    rigid.applyCentralForce(push * (settings.mass / step_seconds));
    rigid.setLinearVelocity(actor.start_velocity);
    rigid.setAngularVelocity(body.spin / (1 + (settings.angular_damping * step_seconds)));
}

double Simulation::seconds_to_glide(const Actor& actor, const Time& time) const {
    const double until_frame_ends = std::clamp(step_seconds + time.unstepped, step_seconds, most_stepped_seconds);
    // So it is one frame behind at every step, and keeps its speed however the steps fall among the frames.
    if (actor.owner->is_moved_by_frames) return until_frame_ends;
    const bool is_moved_by_steps = actor.goal_step + 1 == steps_;
    return step_seconds * (is_moved_by_steps ? 1 : std::floor((until_frame_ends + Time::slack) / step_seconds));
}

// During a step a wall stays where it was, with the velocity that takes it to where its body is. What rides on it then
// ends the step in the right place.
void Simulation::ready_wall(Actor& actor, const Time& time) {
    Body& body = *actor.owner;
    btRigidBody& rigid = *actor.rigid;
    if (!is_same(actor.goal, body.pose)) {
        actor.seconds_left = seconds_to_glide(actor, time);
        actor.goal_step = steps_;
        const double distance = actor.goal.getOrigin().distance(body.pose.getOrigin());
        actor.goal = body.pose;
        if (distance > longest_glide * actor.seconds_left / step_seconds) {
            actor.seconds_left = 0;
            world_.move(actor, actor.goal);
        }
    }

    btVector3 velocity = zero();
    btVector3 spin = zero();
    const bool is_gliding = actor.seconds_left > 0;
    actor.start = rigid.getWorldTransform();
    if (is_gliding) {
        const double seconds = std::max(actor.seconds_left, step_seconds);
        btTransformUtil::calculateVelocity(actor.start, actor.goal, seconds, velocity, spin);
        world_.wake_around(actor);
    }
    rigid.setLinearVelocity(velocity);
    rigid.setAngularVelocity(spin);
    rigid.setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT |
                            (is_gliding ? btCollisionObject::CF_KINEMATIC_OBJECT : 0));
    rigid.forceActivationState(is_gliding ? ACTIVE_TAG : ISLAND_SLEEPING);
    if (!body.walk) body.velocity = velocity;
}

void Simulation::finish_wall(Actor& actor) {
    if (actor.seconds_left <= 0) return;
    actor.seconds_left = actor.seconds_left > step_seconds + Time::slack ? actor.seconds_left - step_seconds : 0;
    btTransform next = actor.goal;
    if (actor.seconds_left > 0) {
        btTransformUtil::integrateTransform(actor.start, actor.rigid->getLinearVelocity(),
                                            actor.rigid->getAngularVelocity(), step_seconds, next);
    }
    world_.move(actor, next);
}

} // namespace troupe::physics
