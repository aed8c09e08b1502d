#pragma once

#include "troupe/colliders/rigid_body.hpp"
#include "troupe/physics/geometry.hpp"
#include "troupe/physics/read_states.hpp"
#include "troupe/physics/shapes.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/world_space.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

struct btDbvtNode;

namespace troupe::physics {

inline constexpr double step_seconds = Time::fixed_dt;
/// Solids that come this near are touching. It is more than the gap that a controller keeps.
inline constexpr double touching_distance = 0.003;
/// A wall that moves farther between two steps was put there, and drags nothing along.
inline constexpr double longest_glide = 1;
/// In degrees: the steepest ground, unless a controller is told otherwise.
inline constexpr double default_max_slope = 55;
/// The most time that one frame's steps cover.
inline constexpr double most_stepped_seconds = Time::max_fixed_steps * step_seconds;

/// `longest_glide`, for what is moved once in a frame that may be longer than a step.
[[nodiscard]] inline double longest_glide_in(const Time& time) {
    return longest_glide * std::max(time.dt / step_seconds, 1.0);
}

/// What an entity takes from those above it.
struct Ancestry {
    ParentFrame frame;
    /// The nearest with a `RigidBody`, unless that is static.
    Entity carrier;
    /// The nearest dynamic body.
    Entity dynamic;
};

struct Ground {
    Entity entity;
    btVector3 normal = upward(1);
    btVector3 point = zero();
    /// Of that point, and of that entity, when it was found.
    btVector3 velocity = zero();
    btTransform pose = btTransform::getIdentity();
};

/// What a controller may walk on.
struct Gait {
    double max_slope = default_max_slope;
    double step_height = 0.4;
};

/// What is kept of an entity that `move_controller` has moved.
struct Walk {
    Gait gait;
    /// Tells the moves of one pass, which add up to a velocity, from the next.
    std::uint64_t pass = 0;
    std::uint64_t frame = 0;
    bool is_rising = false;
};

struct Actor;

/// All that physics knows of one entity with a `RigidBody` or a `Collider`, or that is a controller.
struct Body {
    Entity entity;
    /// Its creation number, which orders events.
    std::uint64_t order = 0;

    // What the scene held at the last look.
    Transform local;
    Ancestry above;
    std::optional<RigidBody> settings;
    std::optional<Collider> collider;
    /// What a `Mesh` collider was made from.
    std::optional<MeshRenderer> drawn;
    /// Kept from its first contact on, for those whom it leaves by being despawned.
    std::string name;

    /// Without its scale. It means nothing unless `is_placed`.
    btTransform pose = btTransform::getIdentity();
    /// Only one that is placed, and whose collider can be used, has a shape and a leaf in the `ColliderIndex`.
    std::optional<Shape> shape;
    btDbvtNode* leaf = nullptr;
    /// The dynamic body that its solid collider is part of, which may be itself; and the reverse.
    Body* host = nullptr;
    std::vector<Body*> parts;
    /// The `Simulation` owns it. Dynamic bodies and walls have one.
    Actor* actor = nullptr;

    btVector3 velocity = zero();
    btVector3 spin = zero();
    /// What forces have yet to give it: in the next step, and spread over `frame_seconds`.
    btVector3 step_impulse = zero();
    btVector3 frame_impulse = zero();
    double frame_seconds = 0;
    /// How far it has flown, walked or glided since the last step ended. A teleport does not count.
    btVector3 travel = zero();
    std::optional<Ground> ground;
    std::optional<Walk> walk;

    std::size_t touches = 0;
    PhysicsReadState published;
    CollisionReadState contacts;

    bool is_placed = false;
    /// It has no place because too many others are there.
    bool is_crowded_out = false;
    /// It lasts until the step ends, with no components.
    bool is_gone = false;
    bool is_new = true;
    bool has_ever_moved = false;

    // What is yet to be dealt with.
    bool is_edited = true;
    bool is_stirred = false;
    bool is_moved = false;
    /// It was on the move, and was moved on between two frames' steps.
    bool is_moved_by_frames = false;
    bool needs_new_actor = false;
    bool needs_waking = false;

    [[nodiscard]] bool is(BodyType type) const { return settings && settings->body_type == type; }
    [[nodiscard]] bool is_dynamic() const { return is(BodyType::Dynamic); }
    [[nodiscard]] bool is_sensor() const { return collider && collider->sensor; }
    /// Solid, and not moved by what hits it.
    [[nodiscard]] bool is_wall() const { return shape && !is_sensor() && host == nullptr; }
    /// The entity with which it moves as one, if any.
    [[nodiscard]] Entity carrier() const { return settings || walk ? entity : above.carrier; }
    [[nodiscard]] Solid solid() const { return {shape->bullet.get(), pose}; }
};

/// A wall under a dynamic body would push it along for ever.
[[nodiscard]] inline bool rides_on(const Body& wall, const Body& dynamic) {
    return wall.host == nullptr && wall.above.dynamic == dynamic.entity;
}

} // namespace troupe::physics
