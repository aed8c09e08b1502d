#include "troupe/navigation/pose.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/base/trig.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <numbers>

namespace troupe::navigation {
namespace {

Vec3 levelled(Vec3 direction) {
    return normalize({direction.x, 0, direction.z});
}

/// Of one that looks straight up or down, the way that it faced before it was pitched.
Vec3 level_forward(Quat rotation) {
    const Vec3 forward = rotated(rotation, {0, 0, -1});
    return levelled(std::abs(forward.y) < 0.999F ? forward : cross({0, 1, 0}, rotated(rotation, {1, 0, 0})));
}

} // namespace

Pose::Pose(const Scene& scene, Entity entity)
    : local_(*scene.transform(entity)), parent_(parent_frame(scene, entity)) {}

Vec3 Pose::position() const {
    return parent_.ancestors == 0 ? local_.translation : parent_.space.to_world(local_.translation);
}

bool Pose::move_to(Vec3 position) {
    const std::optional<Vec3> inside = parent_.ancestors == 0 ? position : parent_.space.to_local(position);
    if (inside) local_.translation = *inside;
    return inside.has_value();
}

void Pose::turn_towards(Vec3 heading, float most) {
    const Vec3 wanted = levelled(heading);
    if (most == 0 || wanted == Vec3{}) return;
    const Quat rotation = unit_length(parent_.rotation * local_.rotation);
    const Vec3 forward = level_forward(rotation);
    const float sin = cross(forward, wanted).y;
    const float cos = dot(forward, wanted);
    if (cos > 0 && std::abs(sin) < 1e-5F) return;

    // Half of the angle lies along (sin, 1 + cos) and along (1 - cos, sin): take the one that does not cancel.
    Quat turn =
        unit_length(cos > 0 ? Quat{0, sin, 0, 1 + cos} : Quat{0, std::copysign(1 - cos, sin), 0, std::abs(sin)});
    const SinCos<float> half = sin_cos(std::min(most, std::numbers::pi_v<float>) / 2);
    if (std::abs(turn.y) > half.sin) turn = {0, std::copysign(half.sin, sin), 0, half.cos};
    local_.rotation = unit_length(conjugate(parent_.rotation) * turn * rotation);
}

} // namespace troupe::navigation
