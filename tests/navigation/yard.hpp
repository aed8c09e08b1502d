#pragma once

#include "support/log_record.hpp"
#include "troupe/colliders/collider.hpp"
#include "troupe/navigation/components.hpp"
#include "troupe/navigation/navigation_module.hpp"
#include "troupe/navigation/navigator.hpp"
#include "troupe/world/action.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <string>
#include <vector>

namespace troupe::testing {

using navigation::level_distance;

inline Quat about(Vec3 axis, float degrees) {
    const float half = degrees * std::numbers::pi_v<float> / 360;
    return {axis.x * std::sin(half), axis.y * std::sin(half), axis.z * std::sin(half), std::cos(half)};
}

inline float stepped(float first, float step, int count) {
    return first + (step * static_cast<float>(count));
}

/// A level floor whose top is at y = 0, and an agent on it, with navigation and no physics.
class Yard {
public:
    static constexpr double frame_time = 1.0 / 60;

    explicit Yard(float half_width = 10, const BorrowedRegistry* borrowed = nullptr)
        : app({.threads = 1, .borrowed = borrowed}) {
        app.add_module<NavigationModule>();
        floor = box({0, -0.5F, 0}, {half_width, 0.5F, half_width});
        agent = add_agent({-5, 0.5F, 0});
    }

    Entity box(Vec3 centre, Vec3 half_extents, Quat rotation = {}) {
        const Entity made = scene.spawn({.name = "Box", .transform = {centre, rotation}}).value();
        scene.insert(made, Collider{Collider::Box{half_extents}});
        return made;
    }
    /// Across the agent's way.
    Entity wall(float half_length = 4) { return box({0, 1, 0}, {0.25F, 1, half_length}); }
    void pen(Vec3 centre, float half_width) {
        for (const float side : {-half_width, half_width}) {
            box(centre + Vec3{side, 1, 0}, {0.05F, 1, half_width});
            box(centre + Vec3{0, 1, side}, {half_width, 1, 0.05F});
        }
    }
    Entity add_agent(Vec3 at) {
        const Entity made = scene.spawn({.name = "Agent", .transform = {at}}).value();
        scene.insert(made, NavAgent{});
        return made;
    }

    void send(Entity entity, Vec3 target) {
        app.dispatch({.name = "nav_set_destination", .target = entity, .args = {{"target", target}}});
    }
    /// Whether it has a path straight away.
    bool send(Vec3 target) {
        send(agent, target);
        return state().has_path;
    }
    /// As a script writes it: no watcher hears.
    void move(Entity entity, Vec3 to) {
        const std::array handles{scene.handle_of(entity)};
        Transform scratch;
        Transform* row = scene.load_transforms(handles, &scratch);
        row->translation = to;
        scene.store_transforms(handles, row);
    }

    void step(int frames = 1, double dt = frame_time) {
        for (int frame = 0; frame < frames; ++frame) {
            if (trail.empty()) trail.push_back(position());
            app.step(dt);
            trail.push_back(position());
        }
    }
    /// Steps while it has a path, and gives whether it arrived.
    bool walk(double dt = frame_time) {
        for (int frame = 0; frame < 5'000 && state().has_path; ++frame) step(1, dt);
        return state().is_at_destination;
    }

    [[nodiscard]] NavReadState state() const { return *scene.get<const NavReadState>(agent); }
    [[nodiscard]] Vec3 position() const { return navigation::Pose{scene, agent}.position(); }
    [[nodiscard]] float walked() const {
        float sum = 0;
        for (std::size_t at = 1; at < trail.size(); ++at) sum += level_distance(trail[at - 1], trail[at]);
        return sum;
    }
    /// The nearest that the trail came to an upright box, in XZ.
    [[nodiscard]] float clearance(Vec3 centre, Vec3 half_extents) const {
        float least = INFINITY;
        for (const Vec3 point : trail) {
            least = std::min(least, std::hypot(std::max(std::abs(point.x - centre.x) - half_extents.x, 0.0F),
                                               std::max(std::abs(point.z - centre.z) - half_extents.z, 0.0F)));
        }
        return least;
    }
    [[nodiscard]] const navigation::TiledMesh* mesh() const { return app.resource<navigation::Navigator>()->mesh(); }
    [[nodiscard]] std::vector<std::string> warnings() const { return log.messages(LogLevel::Warn); }

    App app;
    Scene& scene = app.scene();
    LogRecord log{app.log()};
    Entity floor;
    Entity agent;
    /// Where the agent has been, frame by frame.
    std::vector<Vec3> trail;
};

} // namespace troupe::testing
