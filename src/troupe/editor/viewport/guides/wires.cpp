#include "troupe/editor/viewport/guides/wires.hpp"

#include "troupe/base/rotation.hpp"

#include <cmath>

namespace troupe::editor::viewport {

void Wires::line(Vec3 from, Vec3 to) const {
    const GuideLine placed{pose.position + rotated(pose.rotation, from), pose.position + rotated(pose.rotation, to),
                           color};
    if (is_finite(placed.from) && is_finite(placed.to)) lines.push_back(placed);
}

void Wires::arc(Vec3 centre, Vec3 first, Vec3 second, float radians) const {
    const auto count = static_cast<int>(std::ceil(radians / (7.5F * degree)));
    Vec3 last = centre + first;
    for (int index = 1; index <= count; ++index) {
        const float angle = radians * static_cast<float>(index) / static_cast<float>(count);
        const Vec3 next = centre + (first * std::cos(angle)) + (second * std::sin(angle));
        line(last, next);
        last = next;
    }
}

void Wires::frustum(Vec3 near_corner, Vec3 far_corner) const {
    constexpr std::array<Vec3, 4> signs{{{1, 1, 1}, {-1, 1, 1}, {-1, -1, 1}, {1, -1, 1}}};
    for (std::size_t index = 0; index < signs.size(); ++index) {
        const Vec3 next = signs[(index + 1) % signs.size()];
        line(near_corner * signs[index], near_corner * next);
        line(far_corner * signs[index], far_corner * next);
        line(near_corner * signs[index], far_corner * signs[index]);
    }
}

void Wires::sphere(float radius) const {
    for (std::size_t axis = 0; axis < world_axes.size(); ++axis) {
        arc({}, world_axes[axis] * radius, world_axes[(axis + 1) % 3] * radius);
    }
}

void Wires::capsule(float radius, float height) const {
    const Vec3 shoulder{0, (height / 2) - radius, 0};
    const Vec3 x{radius, 0, 0};
    const Vec3 z{0, 0, radius};
    for (const float end : {1.0F, -1.0F}) {
        arc(shoulder * end, x, z);
        for (const Vec3 side : {x, z}) {
            arc(shoulder * end, side, {0, radius * end, 0}, half_turn);
            line(shoulder + (side * end), (side * end) - shoulder);
        }
    }
}

} // namespace troupe::editor::viewport
