#include "troupe/physics/physics.hpp"

#include "troupe/colliders/characters.hpp"
#include "troupe/physics/bodies.hpp"
#include "troupe/physics/contacts.hpp"
#include "troupe/physics/controller.hpp"
#include "troupe/physics/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <iterator>
#include <map>
#include <mutex>

namespace troupe::physics {
namespace {

/// In metres a second. A body that leaves the ground faster is no longer on it.
constexpr double least_lift = 0.1;
/// No two colliders are farther apart.
constexpr double longest_reach = 8.0 * ColliderShapes::largest;
constexpr double highest_step = 100;
constexpr std::string_view not_finite = "it was given a NaN or an infinity";

} // namespace

struct Physics::State {
    explicit State(App& owner) : app(owner), warnings(owner, "physics"), bodies(owner, warnings), contacts(owner) {}

    void follow_components() {
        bodies.follow_components([this] {
            simulation.reset();
            contacts.clear();
            driven.clear();
        });
    }

    /// How long the hook that sent a command lasts.
    [[nodiscard]] double hook_seconds() const { return app.time().is_fixed_step ? step_seconds : app.time().dt; }

    void publish(Body& body) {
        const bool is_leaving =
            body.ground &&
            (body.is_dynamic() ? body.ground->normal.dot(body.velocity - body.ground->velocity) > least_lift
                               : body.walk && body.walk->is_rising);
        PhysicsReadState now{.grounded = body.ground && !is_leaving,
                             .velocity = to_vec3(body.velocity),
                             .speed = narrowed(body.velocity.length())};
        if (now.grounded) now.ground_normal = to_vec3(body.ground->normal);
        if (std::exchange(body.published, now) != now) app.scene().insert(body.entity, now);
    }

    void set_velocity(Body& body, const btVector3& velocity) {
        if (velocity.length() > top_speed) {
            warnings.of_entity(app.scene().name_of(body.entity), std::format("its speed is held to {} m/s", top_speed));
        }
        body.velocity = limited(velocity, top_speed);
        body.needs_waking = true;
        publish(body);
    }

    /// Null, with a warning, unless the command can apply.
    Body* dynamic_body(Physics& physics, Entity entity, std::string_view command, Vec3 given) {
        follow_components();
        Body* body = bodies.find(entity);
        if (body != nullptr && body->is_dynamic() && is_finite(given)) return body;
        physics.refuse(entity, command, is_finite(given) ? "it has no dynamic RigidBody" : not_finite);
        return nullptr;
    }

    void drive_kinematic_bodies() {
        for (auto next = driven.begin(); next != driven.end();) {
            Body* body = bodies.find(next->first);
            if (body == nullptr || !body->is(BodyType::Kinematic)) {
                next = driven.erase(next);
                continue;
            }
            bodies.follow_subtree(body->entity, Bodies::Arrival::Put);
            if (body->is_placed) bodies.shift(*body, next->second * step_seconds);
            ++next;
        }
    }

    /// Deals with the dynamic bodies that have been put somewhere since the last step.
    void lift_out_of_floors() {
        // A copy, since moving a body stirs its descendants.
        std::vector<Body*> put;
        std::ranges::copy_if(bodies.stirred(), std::back_inserter(put), [](const Body* body) {
            return body->is_moved && body->is_dynamic() && body->is_placed && !body->parts.empty();
        });
        for (Body* body : put) {
            const std::vector<Body*> members = bodies.follow_subtree(body->entity, Bodies::Arrival::Put);
            Controller controller{bodies.index(), members, Gait{}};
            controller.rise_out_of_floor();
            bodies.shift(*body, controller.offset());
        }
    }

    /// Takes each agent that has walked into a controller back, and makes that move again as a controller would. One
    /// that pushed would drive what it chases across the map.
    void hold_agents_back() {
        const auto* characters = app.resource<Characters>();
        if (characters == nullptr || characters->agents.empty()) return;
        std::vector<Body*> agents;
        for (const Body* walker : bodies.stirred()) {
            if (!walker->is_wall() || !characters->controllers.contains(walker->carrier())) continue;
            bodies.index().solids_in(walker->solid().bounds(), [&](const Body& other) {
                const Entity agent = other.carrier() ? other.carrier() : other.entity;
                if (!other.is_wall() || !characters->agents.contains(agent) || agent == walker->carrier()) return;
                if (is_within(walker->solid(), other.solid(), 0)) agents.push_back(bodies.find(agent));
            });
        }
        std::erase(agents, nullptr);
        scramble(agents);
        agents.erase(std::ranges::unique(agents).begin(), agents.end());
        for (Body* agent : agents) {
            const btVector3 motion = agent->travel;
            bodies.shift(*agent, -motion);
            Controller controller{bodies.index(), bodies.follow_subtree(agent->entity, Bodies::Arrival::Put), Gait{}};
            controller.drift(motion);
            bodies.shift(*agent, controller.offset());
        }
    }

    [[nodiscard]] bool needs_ground(const Body& body) const {
        if (body.is(BodyType::Kinematic)) return body.walk || body.is_moved;
        // A script may wait for the ground before its first `move_controller`.
        const bool may_walk = body.is_new && !body.settings && body.is_wall() && is_scripted(app.scene(), body.entity);
        return !body.is_dynamic() && (body.walk || may_walk);
    }

    /// Lets the ground carry a controller, and walls push it. Of any other body it only finds the ground.
    void settle(Body& body) {
        const std::vector<Body*> members = bodies.follow_subtree(body.entity, Bodies::Arrival::Travelled);
        if (!body.is_placed) return;
        Controller controller{bodies.index(), members, body.walk ? body.walk->gait : Gait{}};
        if (body.walk) {
            if (body.walk->frame + 1 < app.time().frame) {
                body.velocity = zero();
                body.walk->is_rising = false;
            }
            if (const Body* under = body.ground ? bodies.find(body.ground->entity) : nullptr) {
                const btVector3 foot = levelled(body.pose.getOrigin()) + upward(body.ground->point.y());
                const btVector3 carried = (under->pose * body.ground->pose.invXform(foot)) - foot;
                if (!body.above.dynamic && carried.length() <= longest_glide_in(app.time())) controller.drift(carried);
            }
            controller.free_itself();
        }
        body.ground = controller.ground();
        bodies.shift(body, controller.offset());
    }

    App& app;
    WarnOnce warnings;
    Bodies bodies;
    Contacts contacts;
    /// Made for the first body, since Bullet sets megabytes aside.
    std::unique_ptr<Simulation> simulation;
    /// The kinematic bodies that were given a velocity.
    std::map<Entity, btVector3> driven;
    /// Rises between any two passes that have a different `dt`, or are a `dt` apart.
    std::uint64_t pass = 0;

    std::mutex bad_rays_lock;
    /// Who has cast one in this frame, by creation number.
    std::map<std::uint64_t, Entity> bad_rays;
};

Physics::Physics(App& app) : state_(std::make_unique<State>(app)) {}

Physics::~Physics() = default;

void Physics::begin_frame() {
    ++state_->pass;
    state_->follow_components();
    state_->bodies.note_moves_by_frames();
    state_->contacts.begin_frame([this](Entity entity) { return state_->bodies.find(entity); });
}

void Physics::step() {
    State& state = *state_;
    Bodies& bodies = state.bodies;
    ++state.pass;
    state.follow_components();
    if (bodies.empty()) return;
    state.drive_kinematic_bodies();
    bodies.follow_transforms();
    state.lift_out_of_floors();
    state.hold_agents_back();

    if (!state.simulation) state.simulation = std::make_unique<Simulation>();
    state.simulation->step(bodies.stirred(), bodies.index(), state.app.time(),
                           [&](Body& a, Body& b) { state.contacts.add(a, b); });
    bodies.write_poses();

    // A copy, since moving a controller stirs its descendants.
    for (Body* body : std::vector{bodies.stirred()}) {
        if (state.needs_ground(*body)) state.settle(*body);
    }
    state.contacts.end_step(bodies.stirred(), bodies.index());

    for (Body* body : bodies.stirred()) {
        if (body->is_gone) continue;
        if (!body->is_dynamic() && !body->walk) {
            const auto drive = state.driven.find(body->entity);
            if (drive != state.driven.end() || body->actor == nullptr) {
                body->velocity = drive != state.driven.end() ? drive->second : zero();
            }
        }
        state.publish(*body);
    }
    bodies.end_step([](const Body& body) {
        return body.is_dynamic() || body.walk || !body.velocity.isZero() || Simulation::is_restless(body);
    });
}

void Physics::end_frame() {
    for (const auto& [order, entity] : std::exchange(state_->bad_rays, {})) refuse(entity, "raycast", not_finite);
}

void Physics::apply_force(Entity entity, Vec3 force) {
    Body* body = state_->dynamic_body(*this, entity, "apply_force", force);
    if (body == nullptr || !body->is_placed) return;
    // Gravity too acts only for the steps that a long frame gets.
    const double seconds = std::min(state_->hook_seconds(), most_stepped_seconds);
    if (state_->app.time().is_fixed_step) {
        body->step_impulse += to_bullet(force) * seconds;
    } else {
        body->frame_impulse += to_bullet(force) * seconds;
        body->frame_seconds = seconds;
    }
}

void Physics::apply_impulse(Entity entity, Vec3 impulse) {
    if (Body* body = state_->dynamic_body(*this, entity, "apply_impulse", impulse)) {
        state_->set_velocity(*body, body->velocity + (to_bullet(impulse) / body->settings->mass));
    }
}

void Physics::set_velocity(Entity entity, Vec3 velocity) {
    if (!is_finite(velocity)) return refuse(entity, "set_velocity", not_finite);
    state_->follow_components();
    Body* body = state_->bodies.find(entity);
    if (body == nullptr || !body->settings || body->is(BodyType::Static)) {
        return refuse(entity, "set_velocity", "it has no dynamic or kinematic RigidBody");
    }
    state_->set_velocity(*body, to_bullet(velocity));
    if (body->is_dynamic()) return;
    state_->bodies.stir(*body);
    if (body->velocity.isZero()) {
        state_->driven.erase(entity);
    } else {
        state_->driven.insert_or_assign(entity, body->velocity);
    }
}

void Physics::set_gravity_scale(Entity entity, float scale) {
    if (!std::isfinite(scale)) return refuse(entity, "set_gravity_scale", not_finite);
    if (!state_->app.scene().patch<RigidBody>(entity, [&](RigidBody& body) { body.gravity_scale = scale; })) {
        refuse(entity, "set_gravity_scale", "it has no RigidBody");
    }
}

void Physics::move_controller(Entity entity, Vec3 motion, std::optional<double> max_slope,
                              std::optional<double> step_height) {
    State& state = *state_;
    const Gait gait{std::clamp(max_slope.value_or(Gait{}.max_slope), 0.0, 90.0),
                    std::clamp(step_height.value_or(Gait{}.step_height), 0.0, highest_step)};
    if (!is_finite(motion) || std::isnan(gait.max_slope + gait.step_height)) {
        return refuse(entity, "move_controller", not_finite);
    }
    if (!state.app.scene().is_alive(entity)) return;
    state.follow_components();
    Body& body = state.bodies.find_or_add(entity);
    if (!body.walk) {
        body.walk.emplace();
        if (auto* characters = state.app.resource<Characters>()) characters->controllers.insert(entity);
        body.is_edited = true;
    }
    const std::vector<Body*> members = state.bodies.follow_subtree(entity, Bodies::Arrival::Put);
    if (!body.is_placed && !body.is_crowded_out) return;

    if (std::ranges::none_of(members, [](const Body* member) { return member->collider.has_value(); })) {
        state.warnings.of_entity(state.app.scene().name_of(entity),
                                 "`move_controller` takes it through walls and floors: it has no Collider");
    }

    Controller controller{state.bodies.index(), members, gait};
    // A dynamic body rests a hair inside the floor, and would be set rocking if each move lifted it out.
    if (!body.is_dynamic()) controller.free_itself();
    const btVector3 freed = controller.offset();
    controller.move(limited(to_bullet(motion), longest_reach));
    state.bodies.shift(body, controller.offset());
    if (body.is_dynamic()) return;

    Walk& walk = *body.walk;
    const btVector3 moved = controller.offset() - freed;
    if (std::exchange(walk.pass, state.pass) != state.pass) {
        body.velocity = zero();
        walk.is_rising = false;
    }
    if (const double seconds = state.hook_seconds(); seconds > 0) body.velocity += moved / seconds;
    if (motion.y != 0) walk.is_rising = motion.y > 0 && moved.y() > 0;
    walk.gait = gait;
    walk.frame = state.app.time().frame;
    body.ground = controller.ground();
    state.publish(body);
}

void Physics::refuse(Entity entity, std::string_view command, std::string_view why) {
    state_->warnings.of_entity(state_->app.scene().name_of(entity), std::format("`{}` is ignored: {}", command, why));
}

std::optional<RayHit> Physics::raycast(Entity caster, Vec3 from, Vec3 direction, double distance,
                                       std::uint64_t& tried) const {
    const Scene& scene = state_->app.scene();
    if (!is_finite(from) || !is_finite(direction) || std::isnan(distance)) {
        const std::scoped_lock lock{state_->bad_rays_lock};
        state_->bad_rays.emplace(scene.creation_number(caster).value_or(0), caster);
        return std::nullopt;
    }
    if (direction == Vec3{} || distance <= 0) return std::nullopt;

    const btVector3 origin = to_bullet(from);
    const btVector3 heading = to_bullet(direction).normalized();
    // A little farther, so that a surface at just that distance is hit.
    double reach = std::min(distance, longest_reach) + 1e-6;
    std::optional<RayHit> nearest;
    state_->bodies.index().solids_along(origin, origin + (heading * reach), [&](const Body& body) {
        ++tried;
        if (body.entity == caster || (caster && body.carrier() == caster)) return;
        const std::optional<Impact> impact = cast_ray(origin, heading * reach, body.solid());
        if (!impact || !scene.has<Collider>(body.entity)) return;
        reach *= impact->fraction;
        nearest = RayHit{body.entity, to_vec3(impact->gap.point), to_vec3(impact->gap.normal), narrowed(reach)};
    });
    return nearest;
}

} // namespace troupe::physics
