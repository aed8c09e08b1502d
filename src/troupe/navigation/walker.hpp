#pragma once

#include "troupe/navigation/components.hpp"
#include "troupe/navigation/pose.hpp"
#include "troupe/navigation/route.hpp"

#include <cstdint>
#include <optional>

namespace troupe::navigation {

/// The running state of one agent: where it is bound, by which route, and whether that still holds.
class Walker {
public:
    /// How soon it must plan.
    enum class Need : std::uint8_t {
        None,
        /// What it has will do for some frames: the target has moved a little, or a wall has changed some way off.
        InTurn,
        Now,
    };

    enum class Plan : std::uint8_t { Found, NoWay, OffMesh };

    NavAgent settings;

    [[nodiscard]] const std::optional<Vec3>& target() const { return target_; }
    [[nodiscard]] const std::optional<Route>& route() const { return route_; }
    [[nodiscard]] Need need() const { return need_; }
    [[nodiscard]] NavReadState read_state() const;

    /// Tells it where its entity is, which others may have moved. `position` must be finite.
    void stand_at(Vec3 position, const Grid& grid);
    void aim(Vec3 target);
    void halt();
    /// Drops its route, to plan again.
    void lose_route();
    /// To be called when tiles have been dropped.
    void check_route(const dtNavMesh& mesh);
    /// Drops its route if the next `dt` seconds of it are on a tile that has been dropped.
    void look_ahead(float dt, const Grid& grid);

    /// It must have a target.
    Plan plan(MeshQuery& query, const Grid& grid);
    /// Moves and turns `pose` along its route, and halts on arrival. False if it cannot be moved.
    bool walk(Pose& pose, const MeshQuery& query, float dt);

private:
    void raise(Need need) { need_ = std::max(need_, need); }

    std::optional<Vec3> target_;
    /// The target as it was when it last planned.
    Vec3 planned_target_;
    std::optional<Route> route_;
    Need need_ = Need::None;
    /// Its origin, in the world, and where that was when it last planned.
    Vec3 position_;
    Vec3 planned_position_;
    /// The height of the ground under it, if known. Its origin stays as far above that as it is.
    std::optional<float> ground_;
    float lift_ = 0;
};

} // namespace troupe::navigation
