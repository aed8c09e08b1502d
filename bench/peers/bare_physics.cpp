// Drops 1,000 boxes on a floor, in Troupe or straight in Bullet with its defaults, and prints the mean milliseconds of
// a step and the mean height at which they end.
//
//     troupe_bench_physics troupe|bullet columns|heap

#include "troupe/colliders/collider.hpp"
#include "troupe/colliders/rigid_body.hpp"
#include "troupe/physics/physics_module.hpp"
#include "troupe/world/scene.hpp"

#include <btBulletDynamicsCommon.h>

#include <chrono>
#include <deque>
#include <print>
#include <string_view>
#include <vector>

namespace {

using namespace troupe;

/// Too few for any body to fall asleep, which the two do at different speeds.
constexpr int steps = 120;
constexpr Vec3 floor_centre{0, -0.5F, 0};
constexpr Vec3 floor_half{100, 0.5F, 100};

/// A hundred columns of ten. In a heap they are tilted and staggered, and so tumble.
std::vector<Transform> starting_places(bool is_heap) {
    std::vector<Transform> places;
    for (int index = 0; index < 1000; ++index) {
        const auto digit = [&](int unit) {
            const int value = index / unit % 10;
            return static_cast<float>(value);
        };
        const float level = digit(100);
        const float stagger = is_heap ? level * 0.3F : 0;
        places.push_back({{(digit(1) * 1.6F) + stagger, 1 + (level * (is_heap ? 1.6F : 1.1F)), digit(10) * 1.6F},
                          is_heap ? Quat{0.2F, 0.1F, 0.1F, 0.969536F} : Quat{}});
    }
    return places;
}

template <class Step, class Height>
void measure(std::size_t count, Step step, Height height_of) {
    const auto start = std::chrono::steady_clock::now();
    for (int each = 0; each < steps; ++each) step();
    const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
    double heights = 0;
    for (std::size_t index = 0; index < count; ++index) heights += height_of(index);
    std::println(R"({{"step_ms": {}, "mean_height": {}}})", spent.count() / steps,
                 heights / static_cast<double>(count));
}

void run_troupe(const std::vector<Transform>& places) {
    App app{{.threads = 1}};
    app.add_module<PhysicsModule>();
    Scene& scene = app.scene();
    scene.insert(scene.spawn({.transform = {floor_centre}}).value(), Collider{Collider::Box{floor_half}});
    std::vector<Entity> boxes;
    for (const Transform& place : places) {
        boxes.push_back(scene.spawn({.transform = place}).value());
        scene.insert(boxes.back(), Collider{});
        scene.insert(boxes.back(), RigidBody{});
    }
    measure(
        boxes.size(), [&] { app.step(Time::fixed_dt); },
        [&](std::size_t index) { return scene.transform(boxes[index])->translation.y; });
}

void run_bullet(const std::vector<Transform>& places) {
    btBoxShape floor{{floor_half.x, floor_half.y, floor_half.z}};
    btBoxShape box{{0.5, 0.5, 0.5}};
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    world.setGravity({0, -9.81, 0});

    const auto add = [&](btCollisionShape& shape, double mass, const Transform& place) {
        const auto& [at, turn, scale] = place;
        btRigidBody::btRigidBodyConstructionInfo info{mass, nullptr, &shape};
        shape.calculateLocalInertia(mass, info.m_localInertia);
        info.m_startWorldTransform = btTransform{btQuaternion{turn.x, turn.y, turn.z, turn.w}, {at.x, at.y, at.z}};
        // Bullet multiplies the two frictions of a contact.
        info.m_friction = btSqrt(Collider{}.friction);
        world.addRigidBody(&bodies.emplace_back(info));
    };
    for (const Transform& place : places) add(box, 1, place);
    add(floor, 0, {floor_centre});
    measure(
        places.size(), [&] { world.stepSimulation(Time::fixed_dt, 0); },
        [&](std::size_t index) { return bodies[index].getCenterOfMassPosition().y(); });
}

} // namespace

int main(int count, char** arguments) {
    if (count != 3) return 2;
    const std::vector<Transform> places = starting_places(std::string_view{arguments[2]} == "heap");
    std::string_view{arguments[1]} == "troupe" ? run_troupe(places) : run_bullet(places);
}
