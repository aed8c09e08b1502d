#include "troupe/physics/controller.hpp"

#include "troupe/base/trig.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace troupe::physics {
namespace {

/// The gap that it keeps. Only what would come within half of it is hit, so the seams of a floor or a wall are not.
constexpr double skin = 0.001;
constexpr Clearance clearance{skin / 2, 2e-5};
/// A lesser overlap is rounding.
constexpr double least_depth = 2e-4;
/// How far below it the ground may be.
constexpr double ground_reach = 0.01;
/// A long move is made in strides, so that it takes each stair in turn.
constexpr double stride = 0.25;
constexpr double most_strides = 64;
constexpr std::size_t most_slides = 6;
constexpr double least_motion = 1e-7;

btVector3 along(const btVector3& motion, const btVector3& normal) {
    return motion - (normal * motion.dot(normal));
}

bool goes_into(const btVector3& motion, const btVector3& normal) {
    return motion.dot(normal) < -least_motion;
}

/// The surfaces that one move has met.
class Planes {
public:
    /// What is left of `motion` when it goes into neither the new surface nor any before it.
    btVector3 clip(const btVector3& motion, const btVector3& normal) {
        const std::span<const btVector3> earlier{normals_.data(), count_};
        normals_[count_++] = normal;
        const auto is_blocked = [&](const btVector3& way) {
            return std::ranges::any_of(earlier, [&](const btVector3& other) { return goes_into(way, other); });
        };
        const btVector3 slid = along(motion, normal);
        if (!is_blocked(slid)) return slid;
        for (const btVector3& other : earlier) {
            const btVector3 crease = normal.cross(other);
            if (!goes_into(slid, other) || crease.length2() < 1e-12) continue;
            const btVector3 in_crease = crease * (crease.dot(motion) / crease.length2());
            if (!is_blocked(in_crease)) return in_crease;
        }
        return zero();
    }

private:
    std::array<btVector3, most_slides> normals_;
    std::size_t count_ = 0;
};

} // namespace

Controller::Controller(const ColliderIndex& index, std::span<Body* const> members, Gait gait)
    : index_(&index), members_(members.begin(), members.end()), step_height_(gait.step_height),
      least_rise_(std::max(sin_cos(gait.max_slope * std::numbers::pi / 180).cos - 1e-6, 0.01)) {
    std::ranges::sort(members_);
    // Its own collider if that is solid; else those of its descendants; else its own sensor.
    const auto take = [this](const Body& body) {
        if (!body.shape || !body.shape->is_convex) return;
        bounds_ = shapes_.empty() ? body.solid().bounds() : bounds_.joined(body.solid().bounds());
        shapes_.push_back(body.solid());
    };
    for (const Body* member : members) {
        if (!member->is_sensor()) take(*member);
        if (member == members.front() && !shapes_.empty()) break;
    }
    if (shapes_.empty()) take(*members.front());
}

bool Controller::blocks(const Body& body) const {
    return !std::ranges::binary_search(members_, &body);
}

void Controller::rise_out_of_floor() {
    if (shapes_.empty()) return;
    const double half_height = (bounds_.max.y() - bounds_.min.y()) / 2;
    const btVector3 centre = bounds_.centre() + offset_;
    const btVector3 top = centre + upward(half_height + skin);
    const btVector3 down = upward(-half_height - skin - std::min(skin, half_height / 2));
    double lift = 0;
    index_->solids_along(top, top + down, [&](const Body& other) {
        if (!other.is_wall() || !blocks(other)) return;
        const std::optional<Impact> surface = cast_ray(top, down, other.solid());
        if (!surface || surface->gap.normal.y() < least_rise_) return;
        const bool is_ceiling = cast_ray(centre + upward(skin), upward(half_height), other.solid()).has_value();
        if (!is_ceiling) lift = std::max(lift, surface->gap.point.y() - centre.y() + half_height + skin);
    });
    offset_ += upward(lift);
}

void Controller::free_itself() {
    rise_out_of_floor();
    for (std::size_t turn = 0; turn < most_slides; ++turn) {
        Gap deepest{.distance = -least_depth};
        for (const Solid& shape : shapes_) {
            const Solid solid = shape.moved(offset_);
            const Bounds area = solid.bounds();
            index_->solids_in(area, [&](const Body& other) {
                // A dynamic body gives way by itself.
                if (!other.is_wall() || !blocks(other)) return;
                for_each_convex(other.solid(), area, [&](const Solid& piece) {
                    if (!area.overlaps(piece.bounds())) return;
                    const std::optional<Gap> gap = gap_between(solid, piece);
                    if (gap && gap->distance < deepest.distance) deepest = *gap;
                });
            });
        }
        if (deepest.normal.isZero()) return;
        slide(offset_, deepest.normal * (skin - deepest.distance), false, Stops::Walls);
    }
}

void Controller::move(const btVector3& motion) {
    const int strides = static_cast<int>(std::clamp(std::ceil(levelled(motion).length() / stride), 1.0, most_strides));
    const btVector3 level = levelled(motion) / strides;
    const btVector3 vertical = upward(motion.y() / strides);
    for (int each = 0; each < strides; ++each) {
        // Up before along, and down after, so that a jump clears what it should.
        if (motion.y() > 0) slide(offset_, vertical, false);
        const std::optional<Ground> from = motion.y() > 0 || level.isZero() ? std::nullopt : ground();
        if (!level.isZero()) walk_or_step(level, from);
        if (motion.y() < 0 && !slide(offset_, vertical, true) && from) keep_to_ground();
    }
}

void Controller::drift(const btVector3& motion) {
    slide(offset_, motion, false);
}

std::optional<Ground> Controller::ground() const {
    btVector3 at = offset_;
    return slide(at, upward(-ground_reach), true);
}

std::optional<Controller::Hit> Controller::advance(btVector3& at, const btVector3& motion, Stops stops) const {
    std::optional<Hit> first;
    for (const Solid& shape : shapes_) {
        const Solid solid = shape.moved(at);
        index_->solids_in(solid.bounds().swept(motion).grown(skin), [&](const Body& other) {
            if (!blocks(other) || (stops == Stops::Walls && !other.is_wall())) return;
            const std::optional<Impact> impact = sweep(solid, motion, other.solid(), clearance);
            if (impact && (!first || impact->fraction < first->impact.fraction)) first = Hit{*impact, &other};
        });
    }
    if (first) {
        Impact& impact = first->impact;
        const double closing = std::max(-impact.gap.normal.dot(motion), 1e-12);
        impact.fraction = std::clamp(impact.fraction - ((skin - impact.gap.distance) / closing), 0.0, impact.fraction);
    }
    at += motion * (first ? first->impact.fraction : 1);
    return first;
}

std::optional<Ground> Controller::slide(btVector3& at, const btVector3& motion, bool lands, Stops stops) const {
    Planes planes;
    btVector3 left = motion;
    double share = 1;
    for (std::size_t turn = 0; turn < most_slides && left.length() > least_motion; ++turn) {
        const std::optional<Hit> hit = advance(at, left, stops);
        if (!hit) break;
        if (lands) {
            if (std::optional<Ground> found = footing(*hit, at)) return found;
        }
        share *= 1 - hit->impact.fraction;
        left = planes.clip(motion * share, hit->impact.gap.normal);
        // Wedged between slopes that are each too steep, it must still be able to jump out.
        if (lands && turn > 0 && -left.y() <= -motion.y() * share * 1e-3) {
            return Ground{.entity = hit->body->entity, .point = hit->impact.gap.point, .pose = hit->body->pose};
        }
    }
    return std::nullopt;
}

bool Controller::walk(btVector3& at, const btVector3& motion) const {
    const double start = at.y();
    Planes walls;
    btVector3 slope = upward(1);
    btVector3 way = motion;
    double share = 1;
    bool has_met_wall = false;
    for (std::size_t turn = 0; turn < most_slides && way.length() * share > least_motion; ++turn) {
        const btVector3 level = way * share;
        const std::optional<Hit> hit = advance(at, level + upward(std::max(-slope.dot(level) / slope.y(), 0.0)));
        if (!hit) break;
        share *= 1 - hit->impact.fraction;
        const btVector3& normal = hit->impact.gap.normal;
        if (normal.y() >= least_rise_) {
            slope = normal;
            continue;
        }
        // What is too steep to climb is an upright wall.
        has_met_wall = true;
        if (levelled(normal).length2() < 1e-6) break;
        way = walls.clip(motion, levelled(normal).normalized());
    }
    // Over a crest it has gone on rising.
    if (at.y() > start) advance(at, upward(start - at.y()));
    return has_met_wall;
}

void Controller::walk_or_step(const btVector3& motion, const std::optional<Ground>& from) {
    const btVector3 start = offset_;
    if (!walk(offset_, motion) || step_height_ <= 0) return;

    btVector3 over = start;
    advance(over, upward(step_height_ + (2 * skin)));
    walk(over, motion);
    if ((over - offset_).dot(motion.normalized()) < std::min(motion.length() / 100, skin)) return;
    if (const std::optional<Hit> hit = advance(over, upward(start.y() - over.y()))) {
        // Measured from ground to ground: a round foot would otherwise ride up an edge that is higher than a step.
        const std::optional<Ground> onto = footing(*hit, over);
        const double base = from ? from->point.y() : bounds_.min.y() + start.y();
        if (!onto || onto->point.y() - base > step_height_ + (2 * skin)) return;
    }
    offset_ = over;
}

void Controller::keep_to_ground() {
    // Only down a slope or a stair. From a ledge it falls as its script says.
    const btVector3 foot = levelled(bounds_.centre()) + upward(bounds_.min.y() + skin) + offset_;
    const btVector3 down = upward(-(step_height_ + (bounds_.max.x() - bounds_.min.x())));
    bool has_floor = false;
    index_->solids_along(foot, foot + down, [&](const Body& other) {
        has_floor = has_floor || (blocks(other) && cast_ray(foot, down, other.solid()));
    });
    if (!has_floor) return;
    btVector3 lower = offset_;
    const std::optional<Hit> hit = advance(lower, upward(-step_height_));
    if (hit && footing(*hit, lower)) offset_ = lower;
}

std::optional<Ground> Controller::footing(const Hit& hit, const btVector3& at) const {
    const Gap& gap = hit.impact.gap;
    Ground found{.entity = hit.body->entity, .normal = gap.normal, .point = gap.point, .pose = hit.body->pose};
    if (gap.normal.y() >= least_rise_) return found;
    // On the edge of a step the normal leans, though the step is flat. So look at the surface just behind the edge.
    if (gap.normal.y() <= 0 || gap.point.y() - (bounds_.min.y() + at.y()) > step_height_ + (2 * skin))
        return std::nullopt;
    const btVector3 behind = gap.point - (levelled(gap.normal).normalized() * (2 * skin));
    const std::optional<Impact> top = cast_ray(behind + upward(0.05), upward(-0.055), hit.body->solid());
    if (!top || top->gap.normal.y() < least_rise_) return std::nullopt;
    found.normal = top->gap.normal;
    found.point = top->gap.point;
    return found;
}

} // namespace troupe::physics
