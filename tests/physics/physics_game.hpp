#pragma once

#include "support/test_game.hpp"
#include "troupe/colliders/collider.hpp"
#include "troupe/colliders/rigid_body.hpp"
#include "troupe/physics/physics_module.hpp"
#include "troupe/physics/read_states.hpp"
#include "troupe/world/components.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <format>
#include <numbers>

namespace troupe::testing {

inline constexpr float gravity = 9.81F;

inline ::testing::AssertionResult is_near(Vec3 actual, Vec3 expected, float tolerance = 0.01F) {
    if (length(actual - expected) <= tolerance) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << std::format("({}, {}, {}) is not within {} of ({}, {}, {})", actual.x,
                                                        actual.y, actual.z, tolerance, expected.x, expected.y,
                                                        expected.z);
}

inline Quat turn(Vec3 axis, float degrees) {
    const float half = degrees * std::numbers::pi_v<float> / 360;
    const Vec3 part = normalize(axis) * std::sin(half);
    return {part.x, part.y, part.z, std::cos(half)};
}

class PhysicsGame : public TestGame {
public:
    explicit PhysicsGame(const GameOptions& options = {}) : TestGame(options) { app.add_module<PhysicsModule>(); }

    Entity add(std::string name, const Transform& place, const Collider& collider = {}, Entity parent = {}) {
        const Entity entity = scene().spawn({.name = std::move(name), .transform = place, .parent = parent}).value();
        scene().insert(entity, collider);
        return entity;
    }
    Entity add_body(std::string name, const Transform& place, const Collider& collider = {},
                    const RigidBody& body = {}) {
        const Entity entity = add(std::move(name), place, collider);
        scene().insert(entity, body);
        return entity;
    }
    Entity add_block(Vec3 centre, Vec3 half, Quat rotation = {}) {
        return add("Block", {centre, rotation}, {Collider::Box{half}});
    }
    Entity add_mesh(Shape shape, const Transform& place) {
        const Entity entity = add("Mesh", place, {Collider::Mesh{}});
        scene().insert(entity, MeshRenderer{.shape = shape});
        return entity;
    }
    /// Its top is at 0.
    Entity add_floor() { return add("Floor", {{0, -0.5F, 0}}, {Collider::Box{{100, 0.5F, 100}}}); }

    void attach(Entity entity, const std::string& path, std::string_view source) {
        folder.write(path, source);
        scene().insert(entity, Script{path});
    }
    void send(Entity entity, std::string action, Vec3 v, ScriptActionArguments args = {}) {
        args.insert({{"x", double{v.x}}, {"y", double{v.y}}, {"z", double{v.z}}});
        app.dispatch({.name = std::move(action), .target = entity, .args = std::move(args)});
    }
    void put(Entity entity, Vec3 at) {
        scene().patch<Transform>(entity, [&](Transform& place) { place.translation = at; });
    }

    [[nodiscard]] PhysicsReadState state(Entity entity) { return *scene().get<const PhysicsReadState>(entity); }
    [[nodiscard]] CollisionReadState contacts(Entity entity) { return *scene().get<const CollisionReadState>(entity); }
};

} // namespace troupe::testing
