#pragma once

#include "troupe/physics/actor.hpp"

#include <array>
#include <memory>
#include <span>

namespace troupe::physics {

/// Where two colliders met in the last step. At least one is part of a dynamic body.
struct ContactPoint {
    std::array<const Actor*, 2> actors;
    std::array<Body*, 2> parts;
    /// It points from the second to the first.
    btVector3 normal;
    btVector3 point;
};

/// Bullet's world, with the contacts that it finds put right.
class DynamicsWorld {
public:
    DynamicsWorld();
    /// The actors that are in it must still be there.
    ~DynamicsWorld();
    DynamicsWorld(const DynamicsWorld&) = delete;
    DynamicsWorld& operator=(const DynamicsWorld&) = delete;

    void add(Actor& actor);
    /// Wakes what lay against them. It takes one walk over all pairs, however many go.
    void remove(std::span<Actor* const> actors);
    /// Wakes what lies against it where it was and where it comes to.
    void move(Actor& actor, const btTransform& centre);
    void wake_around(const Actor& actor);

    void step();
    void for_each_contact(FunctionRef<void(const ContactPoint&)> visit);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::physics
