#include "troupe/navigation/walker.hpp"

#include "troupe/navigation/find_way.hpp"

#include <utility>

namespace troupe::navigation {
namespace {

/// A target that has moved by less than this part of the way to it leaves the route good enough for now.
constexpr float tolerated_drift = 0.1F;

/// How far beside the mesh an agent or a target may be. The mesh keeps a radius from every wall and edge.
float side_reach(const Grid& grid) {
    return (2 * grid.agent.agent_radius) + std::max(0.25F, 2 * grid.cell);
}

} // namespace

NavReadState Walker::read_state() const {
    if (!target_) return {};
    return {.has_target = true,
            .has_path = route_.has_value(),
            .is_at_destination = false,
            .distance_to_destination = level_distance(position_, *target_)};
}

void Walker::stand_at(Vec3 position, const Grid& grid) {
    if (position == position_) return;
    const Vec3 before = std::exchange(position_, position);
    // A nudge, such as physics gives, is taken in its stride.
    const float nudge = std::max(grid.agent.agent_radius / 2, grid.cell);
    const float rise = position.y - before.y;
    if (route_ && std::abs(rise) <= grid.climb() && route_->distance_to(position) <= nudge) {
        lift_ += rise;
        return;
    }
    ground_.reset();
    if (route_ || length(position - planned_position_) > nudge) {
        lose_route();
    } else if (target_) {
        raise(Need::InTurn);
    }
}

void Walker::aim(Vec3 target) {
    if (std::exchange(target_, target) == target) return;
    const bool will_do = route_ && length(target - planned_target_) <
                                       tolerated_drift * (route_->length_from(position_) - settings.stopping_distance);
    raise(will_do ? Need::InTurn : Need::Now);
}

void Walker::halt() {
    target_.reset();
    route_.reset();
    need_ = Need::None;
}

void Walker::lose_route() {
    route_.reset();
    if (target_) need_ = Need::Now;
}

void Walker::check_route(const dtNavMesh& mesh) {
    if (route_) route_->check(mesh);
    if (target_) raise(Need::InTurn);
}

void Walker::look_ahead(float dt, const Grid& grid) {
    if (route_ && route_->breaks_within(position_, (settings.speed * dt) + grid.cell)) lose_route();
}

Walker::Plan Walker::plan(MeshQuery& query, const Grid& grid) {
    need_ = Need::None;
    route_.reset();
    planned_target_ = *target_;
    planned_position_ = position_;

    const Vec3 feet{position_.x, ground_.value_or(position_.y), position_.z};
    const std::optional<Spot> start = query.locate(feet, side_reach(grid), grid.agent.agent_height / 2, feet);
    if (!start) return Plan::OffMesh;
    if (!ground_) {
        ground_ = query.ground_at({feet, start->polygon});
        lift_ = position_.y - *ground_;
    }
    const float reach = std::max(side_reach(grid), std::min(settings.stopping_distance, grid.tile_width()));
    const std::optional<Spot> end = query.locate(*target_, reach, MeshQuery::vertical_reach, feet);
    std::vector<Spot> way = end ? find_way(query, *start, *end) : std::vector<Spot>{};
    if (way.empty()) return Plan::NoWay;
    route_.emplace(feet, std::move(way));
    return Plan::Found;
}

bool Walker::walk(Pose& pose, const MeshQuery& query, float dt) {
    const float gap = level_distance(route_->ahead().back().point, planned_target_);
    const Route::Progress progress =
        route_->advance(position_, settings.speed * dt, std::max(settings.stopping_distance - gap, 0.0F));
    const Vec3 reached = progress.reached.point;
    if (reached != position_) {
        const float ground = query.ground_at(progress.reached);
        // On the level it keeps the very height that it was given.
        if (!pose.move_to({reached.x, ground == ground_ ? position_.y : ground + lift_, reached.z})) return false;
        pose.turn_towards(progress.heading, settings.turn_speed * dt);
        ground_ = ground;
        position_ = pose.position();
    }
    if (!progress.is_finished) return true;
    if (target_ == planned_target_) {
        halt();
    } else {
        need_ = Need::Now;
    }
    return true;
}

} // namespace troupe::navigation
