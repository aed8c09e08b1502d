#include "troupe/editor/viewport/picture.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/editor/viewport/geometry.hpp"

namespace troupe::editor::viewport {

bool Picture::contains(ImVec2 point) const {
    return is_between(point, corner, far_corner());
}

Ray Picture::ray_through(ImVec2 point) const {
    return view.ray_through({point.x - corner.x, point.y - corner.y}, size);
}

std::optional<ImVec2> Picture::project(Vec3 point) const {
    const std::optional<PixelPoint> pixel = view.project(point, size);
    if (!pixel || !std::isfinite(pixel->x) || !std::isfinite(pixel->y)) return std::nullopt;
    return corner + ImVec2{pixel->x, pixel->y};
}

Vec3 Picture::forward() const {
    return rotated(view.rotation, {0, 0, -1});
}

float Picture::depth_of(Vec3 point) const {
    return dot(point - view.position, forward());
}

Vec3 Picture::sight_of(Vec3 point) const {
    return view.lens.orthographic ? forward() : normalize(point - view.position);
}

float Picture::metres_per_pixel(Vec3 point) const {
    return height_in_sight(view.lens, depth_of(point)) / extent().y;
}

ImVec2 Picture::screen_velocity(Vec3 point, Vec3 velocity) const {
    Vec3 seen = rotated(conjugate(view.rotation), velocity);
    if (!view.lens.orthographic) {
        // What comes nearer also moves away from the middle.
        const Vec3 place = rotated(conjugate(view.rotation), point - view.position);
        seen = seen - (place * (seen.z / place.z));
    }
    return ImVec2{seen.x, -seen.y} / metres_per_pixel(point);
}

} // namespace troupe::editor::viewport
