#pragma once

#include "troupe/physics/collider_index.hpp"
#include "troupe/physics/dynamics_world.hpp"

#include <memory>
#include <span>
#include <unordered_map>

namespace troupe::physics {

/// In metres a second.
inline constexpr double top_speed = 10'000;

/// Moves dynamic bodies, and tells them what they stand on.
class Simulation {
public:
    /// Takes in what has happened to the stirred bodies, and gives the dynamic ones new poses and velocities. `touch`
    /// is called at least once for each two colliders in contact, unless both are at rest.
    void step(std::span<Body* const> stirred, ColliderIndex& index, const Time& time,
              FunctionRef<void(Body&, Body&)> touch);

    /// Whether the next step has work to do for it, even if nothing happens to it meanwhile.
    [[nodiscard]] static bool is_restless(const Body& body);

private:
    void renew_actors(std::span<Body* const> stirred);
    void ready_dynamic(Actor& actor);
    [[nodiscard]] double seconds_to_glide(const Actor& actor, const Time& time) const;
    void ready_wall(Actor& actor, const Time& time);
    void finish_wall(Actor& actor);

    std::unordered_map<const Actor*, std::unique_ptr<Actor>> actors_;
    /// After the actors, so that it goes before them.
    DynamicsWorld world_;
    std::uint64_t steps_ = 0;
};

} // namespace troupe::physics
