#include "troupe/editor/viewport/gizmo/gizmo.hpp"

#include "troupe/base/rotation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace troupe::editor::viewport {
namespace {

/// In the gizmo's units.
constexpr float axis_start = 0.17F;
constexpr float plane_start = 0.24F;
constexpr float plane_end = 0.46F;
constexpr float grip_reach = 0.085F;

/// `openness` is the sine of the angle by which a part is turned from end-on.
float opacity_at(float openness) {
    constexpr float gone = 0.16F;
    constexpr float whole = 0.26F;
    return std::clamp((openness - gone) / (whole - gone), 0.0F, 1.0F);
}

} // namespace

std::optional<Gizmo> Gizmo::place(const Picture& picture, const GizmoFrame& frame, Tool tool, float pixels) {
    const std::optional<ImVec2> centre = picture.project(frame.origin);
    // Far to the side, perspective would stretch it back into the picture.
    if (!centre || size_of(*centre - picture.centre()) > size_of(picture.extent())) return std::nullopt;
    return Gizmo{picture, frame, tool, pixels, *centre};
}

Gizmo::Gizmo(const Picture& picture, const GizmoFrame& frame, Tool tool, float pixels, ImVec2 centre)
    : picture_(picture), frame_(frame), tool_(tool), pixels_(pixels), centre_(centre),
      sight_(picture.sight_of(frame.origin)) {
    for (std::size_t axis = 0; axis < frame.axes.size(); ++axis) {
        tool == Tool::Rotate ? add_ring(axis) : add_axis(axis);
        if (tool == Tool::Move) add_plane(axis);
    }
    std::erase_if(parts_, [](const Part& part) { return part.opacity == 0; });
    std::ranges::sort(parts_, std::greater{}, &Part::depth);
    add_centre();
}

ImVec2 Gizmo::at(Vec3 offset) const {
    const float metres = pixels_ * picture_.metres_per_pixel(frame_.origin);
    return centre_ + picture_.screen_velocity(frame_.origin, offset * metres);
}

Vec3 Gizmo::normal_of(Grip grip) const {
    if (grip.kind == Grip::Kind::Centre) return -picture_.forward();
    const Vec3 normal = normalize(cross(frame_.axes[(grip.axis + 1) % 3], frame_.axes[(grip.axis + 2) % 3]));
    return dot(normal, frame_.axes[grip.axis]) < 0 ? -normal : normal;
}

std::vector<ImVec2> Gizmo::arc(Vec3 normal, Vec3 from, float radians, std::size_t count) const {
    std::vector<ImVec2> points(count);
    for (std::size_t index = 0; index < count; ++index) {
        const float angle = radians * static_cast<float>(index) / static_cast<float>(count - 1);
        points[index] = at(rotated(turn_about(normal, angle), from));
    }
    return points;
}

std::optional<Grip> Gizmo::grip_at(ImVec2 pointer) const {
    std::optional<Grip> nearest;
    float least = grip_reach * pixels_;
    for (const Part& part : parts_) {
        const float gap = size_of(nearest_on_path(part.points, pointer) - pointer);
        // An area yields only to a line that is right under the pointer.
        const float inside = part.grip.kind == Grip::Kind::Centre ? 0 : grip_reach * pixels_ / 3;
        const float distance = !part.is_filled ? gap : is_in_convex(part.points, pointer) ? inside : inside + gap;
        if (distance > least) continue;
        least = distance;
        nearest = part.grip;
    }
    return nearest;
}

void Gizmo::add_axis(std::size_t axis) {
    const Vec3 along = frame_.axes[axis];
    parts_.push_back({.grip = {Grip::Kind::Axis, axis},
                      .points = {at(along * axis_start), at(along)},
                      .opacity = opacity_at(length(cross(along, sight_))),
                      .depth = dot(along, sight_)});
}

void Gizmo::add_plane(std::size_t axis) {
    const Grip grip{Grip::Kind::Plane, axis};
    // On the near side, where the three do not cover each other.
    const auto near_side = [&](std::size_t which) {
        const Vec3 along = frame_.axes[which % 3];
        return dot(along, sight_) > 0.05F ? -along : along;
    };
    const Vec3 first = near_side(axis + 1);
    const Vec3 second = near_side(axis + 2);
    const auto corner = [&](float a, float b) { return at((first * a) + (second * b)); };
    parts_.push_back({.grip = grip,
                      .points = {corner(plane_start, plane_start), corner(plane_end, plane_start),
                                 corner(plane_end, plane_end), corner(plane_start, plane_end)},
                      .is_filled = true,
                      .opacity = opacity_at(std::abs(dot(normal_of(grip), sight_))),
                      .depth = dot(first + second, sight_) * plane_start});
}

void Gizmo::add_ring(std::size_t axis) {
    const Grip grip{Grip::Kind::Axis, axis};
    const Vec3 normal = normal_of(grip);
    // Only its near half, unless it faces the eye.
    const Vec3 level = cross(normal, sight_);
    const bool is_whole = length(level) < 0.2F;
    const Vec3 from = is_whole ? across(normal)[0] : normalize(level);
    parts_.push_back({.grip = grip,
                      .points = arc(normal, from * ring_radius, is_whole ? 2 * half_turn : half_turn, 65),
                      .depth = -length(level)});
}

void Gizmo::add_centre() {
    const Vec3 normal = normal_of({});
    const float radius = tool_ == Tool::Rotate ? outer_ring_radius : centre_radius;
    parts_.push_back(
        {.points = arc(normal, across(normal)[0] * radius, 2 * half_turn, 65), .is_filled = tool_ != Tool::Rotate});
}

} // namespace troupe::editor::viewport
