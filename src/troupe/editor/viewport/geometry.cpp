#include "troupe/editor/viewport/geometry.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/world_space.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::editor::viewport {

Axes axes_of(const Space& space) {
    return {space.offset_to_world(world_axes[0]), space.offset_to_world(world_axes[1]),
            space.offset_to_world(world_axes[2])};
}

float volume_of(const Axes& axes) {
    return dot(axes[0], cross(axes[1], axes[2]));
}

std::optional<Vec3> split(const Axes& axes, Vec3 offset) {
    const float volume = volume_of(axes);
    const auto amount = [&](std::size_t a, std::size_t b) { return dot(offset, cross(axes[a], axes[b])) / volume; };
    const Vec3 amounts{amount(1, 2), amount(2, 0), amount(0, 1)};
    return is_finite(amounts) ? std::optional{amounts} : std::nullopt;
}

Vec3 combine(const Axes& axes, Vec3 amounts) {
    return (axes[0] * amounts.x) + (axes[1] * amounts.y) + (axes[2] * amounts.z);
}

Quat turn_about(Vec3 axis, float radians) {
    const Vec3 part = axis * std::sin(radians / 2);
    return {part.x, part.y, part.z, std::cos(radians / 2)};
}

std::array<Vec3, 2> across(Vec3 axis) {
    const Vec3 first = normalize(cross(world_axes[std::abs(axis.y) < 0.9F ? 1 : 0], axis));
    return {first, cross(axis, first)};
}

std::optional<Vec3> meet_plane(const Ray& ray, Vec3 point, Vec3 normal) {
    const float distance = dot(point - ray.origin, normal) / dot(ray.direction, normal);
    const Vec3 met = ray.origin + (ray.direction * distance);
    return distance > 0 && is_finite(met) ? std::optional{met} : std::nullopt;
}

float height_in_sight(const Camera& lens, float depth) {
    return lens.orthographic ? lens.orthographic_height : 2 * depth * std::tan(lens.fov * degree / 2);
}

std::optional<Pose> pose_of(const Scene& scene, Entity entity) {
    const std::optional<Transform> local = scene.transform(entity);
    if (!local) return std::nullopt;
    const ParentFrame parent = parent_frame(scene, entity);
    const Pose pose{parent.space.to_world(local->translation), unit_length(parent.rotation * local->rotation)};
    return is_finite(pose.position) && is_finite(pose.rotation) ? std::optional{pose} : std::nullopt;
}

float inner(ImVec2 a, ImVec2 b) {
    return (a.x * b.x) + (a.y * b.y);
}

float wedge(ImVec2 a, ImVec2 b) {
    return (a.x * b.y) - (a.y * b.x);
}

float size_of(ImVec2 offset) {
    return std::hypot(offset.x, offset.y);
}

bool is_between(ImVec2 point, ImVec2 min, ImVec2 max) {
    return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
}

ImVec2 nearest_on_path(std::span<const ImVec2> path, ImVec2 point) {
    ImVec2 best = path.front();
    for (std::size_t index = 1; index < path.size(); ++index) {
        const ImVec2 from = path[index - 1];
        const ImVec2 run = path[index] - from;
        if (inner(run, run) == 0) continue;
        const ImVec2 nearest = from + (run * std::clamp(inner(point - from, run) / inner(run, run), 0.0F, 1.0F));
        if (size_of(nearest - point) < size_of(best - point)) best = nearest;
    }
    return best;
}

bool is_in_convex(std::span<const ImVec2> corners, ImVec2 point) {
    std::size_t clockwise = 0;
    std::size_t anticlockwise = 0;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const float side = wedge(corners[(index + 1) % corners.size()] - corners[index], point - corners[index]);
        clockwise += side > 0 ? 1 : 0;
        anticlockwise += side < 0 ? 1 : 0;
    }
    return (clockwise == 0) != (anticlockwise == 0);
}

double decade_of(double size) {
    return std::pow(10.0, std::floor(std::log10(std::max(size, 1e-30))));
}

float round_to(double value, double step) {
    return static_cast<float>(std::round(value / step) * step) + 0.0F;
}

} // namespace troupe::editor::viewport
