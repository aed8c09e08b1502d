#pragma once

#include "troupe/base/space.hpp"
#include "troupe/render/view.hpp"

#include <imgui.h>

#include <array>
#include <cstddef>
#include <numbers>
#include <optional>
#include <span>

namespace troupe {
class Scene;
} // namespace troupe

namespace troupe::editor::viewport {

inline constexpr float half_turn = std::numbers::pi_v<float>;
inline constexpr float degree = half_turn / 180;

// In the world

/// Three directions, which need not be at right angles.
using Axes = std::array<Vec3, 3>;
inline constexpr Axes world_axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
inline constexpr std::array<float Vec3::*, 3> parts{&Vec3::x, &Vec3::y, &Vec3::z};

[[nodiscard]] Axes axes_of(const Space& space);
/// Negative for mirrored axes, and zero for flat ones.
[[nodiscard]] float volume_of(const Axes& axes);
/// How much of each axis makes up `offset`. Nothing if they are flat.
[[nodiscard]] std::optional<Vec3> split(const Axes& axes, Vec3 offset);
[[nodiscard]] Vec3 combine(const Axes& axes, Vec3 amounts);

/// `axis` is of unit length, in both.
[[nodiscard]] Quat turn_about(Vec3 axis, float radians);
/// Two unit directions at right angles to it, such that a turn about it takes the first towards the second.
[[nodiscard]] std::array<Vec3, 2> across(Vec3 axis);

/// Nothing if the ray runs along the plane or away from it.
[[nodiscard]] std::optional<Vec3> meet_plane(const Ray& ray, Vec3 point, Vec3 normal);
/// From the top of the picture to its bottom, in metres.
[[nodiscard]] float height_in_sight(const Camera& lens, float depth);

struct Pose {
    Vec3 position;
    Quat rotation;
};
/// In the world. Nothing if the entity is dead, or its place is not finite.
[[nodiscard]] std::optional<Pose> pose_of(const Scene& scene, Entity entity);

// On screen

[[nodiscard]] float inner(ImVec2 a, ImVec2 b);
/// Positive if `b` is clockwise from `a`.
[[nodiscard]] float wedge(ImVec2 a, ImVec2 b);
[[nodiscard]] float size_of(ImVec2 offset);
[[nodiscard]] bool is_between(ImVec2 point, ImVec2 min, ImVec2 max);
[[nodiscard]] ImVec2 nearest_on_path(std::span<const ImVec2> path, ImVec2 point);
[[nodiscard]] bool is_in_convex(std::span<const ImVec2> corners, ImVec2 point);

// Tidy numbers

/// The greatest power of ten that is no more than `size`.
[[nodiscard]] double decade_of(double size);
/// The nearest multiple of `step`, and never -0.
[[nodiscard]] float round_to(double value, double step);

} // namespace troupe::editor::viewport
