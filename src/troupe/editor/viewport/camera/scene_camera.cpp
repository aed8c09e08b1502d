#include "troupe/editor/viewport/camera/scene_camera.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/editor/viewport/geometry.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::editor::viewport {
namespace {

constexpr float glide_seconds = 0.25F;
constexpr float least_distance = 1e-3F;
constexpr float greatest_distance = 1e7F;
/// What framing makes room for, around something that has no size.
constexpr float radius_of_a_point = 1;

} // namespace

Quat SceneCamera::Stance::rotation() const {
    return turn_about(world_axes[1], yaw) * turn_about(world_axes[0], pitch);
}

Vec3 SceneCamera::Stance::back() const {
    return rotated(rotation(), world_axes[2]);
}

void SceneCamera::Stance::face(Vec3 forward, Vec3 up) {
    const float level = std::hypot(forward.x, forward.z);
    // Straight up or down, only the top of the picture tells which way it is turned.
    const Vec3 heading = level > 1e-3F ? forward : up * -forward.y;
    yaw = std::atan2(-heading.x, -heading.z);
    pitch = std::atan2(forward.y, level);
}

View SceneCamera::view() const {
    Camera lens{.fov = fov_, .near = now_.distance / 200, .far = std::max(now_.distance * 500, Camera{}.far)};
    float behind = now_.distance;
    if (orthographic) {
        lens.orthographic_height = height_in_sight(lens, now_.distance);
        lens.orthographic = true;
        // Coming closer would enlarge nothing, and only cut away what is in front.
        behind *= 20;
        lens.far = 3 * behind;
    }
    return {now_.pivot + (now_.back() * behind), now_.rotation(), lens};
}

float SceneCamera::flying_speed() const {
    return now_.distance * 0.75F;
}

void SceneCamera::adopt(const View& view, float distance) {
    const Vec3 forward = rotated(view.rotation, -world_axes[2]);
    orthographic = view.lens.orthographic;
    fov_ = !orthographic && view.lens.fov >= 20 && view.lens.fov <= 100 ? view.lens.fov : Camera{}.fov;

    Stance stance{.pivot = view.position + (forward * distance), .distance = distance};
    stance.face(forward, rotated(view.rotation, world_axes[1]));
    if (orthographic) stance.distance = view.lens.orthographic_height / height_in_sight({.fov = fov_}, 1);
    take(stance);
}

void SceneCamera::orbit(float yaw, float pitch) {
    take({now_.pivot, now_.yaw + yaw, now_.pitch + pitch, now_.distance});
}

void SceneCamera::look(float yaw, float pitch) {
    const Vec3 eye = now_.pivot + (now_.back() * now_.distance);
    orbit(yaw, pitch);
    now_.pivot = eye - (now_.back() * now_.distance);
}

void SceneCamera::shift(Vec3 metres) {
    take({now_.pivot + rotated(now_.rotation(), metres), now_.yaw, now_.pitch, now_.distance});
}

void SceneCamera::zoom(float factor) {
    take({now_.pivot, now_.yaw, now_.pitch, now_.distance * factor});
}

void SceneCamera::reach(float factor) {
    const float before = now_.distance;
    zoom(factor);
    shift({0, 0, before - now_.distance});
}

void SceneCamera::frame(const WorldBox& box, float aspect) {
    const float radius = length(box.max - box.min) / 2;
    const float half_angle = std::atan(std::tan(fov_ * degree / 2) * std::min(aspect, 1.0F));
    Stance goal = glide_ ? glide_->to : now_;
    goal.pivot = (box.min + box.max) * 0.5F;
    goal.distance = 1.2F * (radius > 0 ? radius : radius_of_a_point) / std::sin(half_angle);
    glide_to(goal);
}

void SceneCamera::look_from(Vec3 side) {
    Stance goal = glide_ ? glide_->to : now_;
    goal.face(-side, world_axes[2] * -side.y);
    glide_to(goal);
}

void SceneCamera::advance(float seconds) {
    if (!glide_) return;
    glide_->seconds += seconds;
    const auto [from, to, elapsed] = *glide_;
    if (elapsed >= glide_seconds) return take(to);

    const float left = 1 - (elapsed / glide_seconds);
    const float done = 1 - (left * left * left);
    now_ = {.pivot = from.pivot + ((to.pivot - from.pivot) * done),
            .yaw = from.yaw + (std::remainder(to.yaw - from.yaw, 2 * half_turn) * done),
            .pitch = std::lerp(from.pitch, to.pitch, done),
            .distance = std::lerp(from.distance, to.distance, done)};
}

std::optional<SceneCamera::Stance> SceneCamera::sound(Stance stance) {
    const float remoteness = length(stance.pivot);
    if (!is_finite(Quat{remoteness, stance.yaw, stance.pitch, stance.distance})) return std::nullopt;
    stance.yaw = std::remainder(stance.yaw, 2 * half_turn);
    stance.pitch = std::clamp(stance.pitch, -half_turn / 2, half_turn / 2);
    // Far from the origin, floats cannot tell a near eye from its pivot.
    stance.distance = std::min(std::max({stance.distance, least_distance, remoteness * 1e-4F}), greatest_distance);
    return stance;
}

void SceneCamera::take(const Stance& stance) {
    now_ = sound(stance).value_or(now_);
    glide_.reset();
}

void SceneCamera::glide_to(const Stance& stance) {
    if (const std::optional<Stance> goal = sound(stance)) glide_ = Glide{now_, *goal};
}

} // namespace troupe::editor::viewport
