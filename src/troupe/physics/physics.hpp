#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/base/math.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace troupe {
class App;
} // namespace troupe

namespace troupe::physics {

struct RayHit {
    Entity entity;
    Vec3 point;
    Vec3 normal;
    double distance = 0;
};

/// The module's resource: what its systems, observers and functions do. A command that cannot apply is a warning.
class Physics {
public:
    explicit Physics(App& app);
    ~Physics();
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;

    /// Before any script of the frame.
    void begin_frame();
    void step();
    void end_frame();

    void apply_force(Entity entity, Vec3 force);
    void apply_impulse(Entity entity, Vec3 impulse);
    void set_velocity(Entity entity, Vec3 velocity);
    void set_gravity_scale(Entity entity, float scale);
    void move_controller(Entity entity, Vec3 motion, std::optional<double> max_slope,
                         std::optional<double> step_height);
    void refuse(Entity entity, std::string_view command, std::string_view why);

    /// Several threads may call it at once. It adds the number of colliders that it tries to `tried`.
    [[nodiscard]] std::optional<RayHit> raycast(Entity caster, Vec3 from, Vec3 direction, double distance,
                                                std::uint64_t& tried) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::physics
