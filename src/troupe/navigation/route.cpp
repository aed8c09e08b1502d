#include "troupe/navigation/route.hpp"

#include <utility>

namespace troupe::navigation {

Route::Route(Vec3 start, std::vector<Spot> way) : way_(std::move(way)), remaining_(way_.size() + 1) {
    way_.insert(way_.begin(), Spot{start, way_.front().polygon});
    for (std::size_t at = way_.size() - 1; at > 0; --at) {
        remaining_[at - 1] = remaining_[at] + level_distance(way_[at - 1].point, way_[at].point);
    }
}

Route::Progress Route::advance(Vec3 at, float distance, float short_by) {
    // So that rounding leaves it within `short_by`, and not a hair outside.
    constexpr float overshoot = 1e-3F;
    const float to_go = length_from(at) - short_by;
    Progress progress{.is_finished = to_go <= distance};
    distance = to_go > 0 ? std::min(distance, to_go + overshoot) : 0;
    while (distance > 0) {
        const Vec3 goal = way_[next_].point;
        const float stretch = level_distance(at, goal);
        if (stretch > overshoot) progress.heading = goal - at;
        at = stretch > distance ? at + ((goal - at) * (distance / stretch)) : goal;
        if (stretch > distance || next_ + 1 == way_.size()) break;
        distance -= stretch;
        ++next_;
    }
    progress.reached = {at, way_[next_ - 1].polygon};
    return progress;
}

float Route::distance_to(Vec3 point) const {
    constexpr Vec3 level{1, 0, 1};
    const Vec3 start = way_[next_ - 1].point;
    const Vec3 along = (way_[next_].point - start) * level;
    const float squared = dot(along, along);
    const float part = squared > 0 ? std::clamp(dot(point - start, along) / squared, 0.0F, 1.0F) : 0;
    return level_distance(point, start + (along * part));
}

float Route::length_from(Vec3 at) const {
    return level_distance(at, way_[next_].point) + remaining_[next_];
}

void Route::check(const dtNavMesh& mesh) {
    for (std::size_t at = next_ - 1; at < first_gone_.value_or(way_.size()); ++at) {
        if (!mesh.isValidPolyRef(way_[at].polygon)) first_gone_ = at;
    }
}

bool Route::breaks_within(Vec3 at, float distance) const {
    return first_gone_ && (*first_gone_ < next_ || length_from(at) - remaining_[*first_gone_] <= distance);
}

} // namespace troupe::navigation
