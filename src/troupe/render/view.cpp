#include "troupe/render/view.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/render/scene/lens.hpp"

namespace troupe {
namespace {

PixelPoint middle_of(PixelSize picture) {
    return {static_cast<float>(std::max(picture.width, 1U)) / 2, static_cast<float>(std::max(picture.height, 1U)) / 2};
}

} // namespace

Ray View::ray_through(PixelPoint point, PixelSize picture) const {
    const View view = rendering::usable(*this);
    const PixelPoint middle = middle_of(picture);
    const float per_pixel = rendering::half_height(view.lens) / middle.y;
    const float right = (point.x - middle.x) * per_pixel;
    const float up = (middle.y - point.y) * per_pixel;
    if (!lens.orthographic) return {view.position, normalize(rotated(view.rotation, {right, up, -1}))};
    const float behind = std::max(-view.lens.near, 0.0F);
    return {view.position + rotated(view.rotation, {right, up, behind}), rotated(view.rotation, {0, 0, -1})};
}

std::optional<PixelPoint> View::project(Vec3 point, PixelSize picture) const {
    const View view = rendering::usable(*this);
    const Vec3 seen = rotated(conjugate(view.rotation), point - view.position);
    if (!is_finite(seen) || -seen.z < view.lens.near) return std::nullopt;
    const PixelPoint middle = middle_of(picture);
    const float pixels = middle.y / (rendering::half_height(view.lens) * (lens.orthographic ? 1 : -seen.z));
    return PixelPoint{middle.x + (seen.x * pixels), middle.y - (seen.y * pixels)};
}

} // namespace troupe
