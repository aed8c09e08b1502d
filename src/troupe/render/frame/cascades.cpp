#include "troupe/render/frame/cascades.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace troupe::rendering {
namespace {

/// Cascades end only at 4.5 m times a power of this. So one comes or goes as the view changes, and the others keep
/// their size, which keeps their shadows still.
constexpr float rung_ratio = 3;
/// Shadows are cast this far, or further if nothing in sight is near.
constexpr float usual_reach = 100;

float rung_above(float depth) {
    return 4.5F * std::pow(rung_ratio, std::ceil(std::log(std::max(depth, 0.01F) / 4.5F) / std::log(rung_ratio)));
}

struct Ball {
    float depth = 0;
    float radius = 0;
};

/// The least one around a slice. Its size does not depend on which way the eye looks.
Ball ball_around(const Eye& eye, float near, float far) {
    const float spread = glm::dot(eye.half, eye.half);
    if (eye.lens.orthographic) return {(near + far) / 2, std::sqrt(spread + ((far - near) * (far - near) / 4))};
    const float depth = std::min((near + far) * (1 + spread) / 2, far);
    return {depth, std::sqrt((far * far * spread) + ((far - depth) * (far - depth)))};
}

void add_slice(Cascades& cascades, const Eye& eye, float near, float far) {
    const Ball ball = ball_around(eye, near, far);
    // The margin is for the filter and the snapping.
    const float radius = ball.radius * 1.02F;
    const float texel = 2 * radius / static_cast<float>(cascades.side);
    const glm::vec3 middle = cascades.axes * (eye.axes[2] * -ball.depth);

    // It moves through the world by whole texels, or the edges of shadows would crawl as the eye moves.
    const glm::dvec2 offset{glm::dmat3{cascades.axes} * glm::dvec3{eye.position}};
    const glm::dvec2 snapped = (glm::round((glm::dvec2{middle} + offset) / double{texel}) * double{texel}) - offset;

    const bool is_first = cascades.list.empty();
    cascades.top = is_first ? middle.z + radius : std::max(cascades.top, middle.z + radius);
    cascades.bottom = is_first ? middle.z - radius : std::min(cascades.bottom, middle.z - radius);
    cascades.highest = cascades.top + (100 * radius);
    cascades.list.push_back({eye.between(near, far), far, glm::vec2{snapped}, radius, texel});
}

} // namespace

Cascades::Cascades(const Eye& eye, glm::vec3 to_sun, float nearest, float deepest)
    : side(static_cast<int>(std::clamp((eye.picture.height + 255) / 256 * 768, 768U, 2048U))) {
    const glm::vec3 across = unit_or(glm::cross({0, 1, 0}, to_sun), {1, 0, 0});
    axes = glm::transpose(glm::mat3{across, glm::cross(to_sun, across), to_sun});

    if (eye.lens.orthographic) {
        // Far things look as large as near ones, so one map serves, in steps of the picture's height.
        const float step = 2 * eye.half.y;
        const float near = std::floor(std::max(nearest, eye.lens.near) / step) * step;
        const float far = (std::floor(std::min(deepest, eye.lens.far) / step) + 1) * step;
        add_slice(*this, eye, near, far);
        list.back().end = farthest;
        return;
    }

    const float last = rung_above(std::min({deepest / fade_from, eye.lens.far, std::max(usual_reach, nearest * 4)}));
    float near = 0;
    for (float end : {last / (rung_ratio * rung_ratio), last / rung_ratio, last}) {
        if (end < std::max(nearest, eye.lens.near) && end != last) continue;
        add_slice(*this, eye, near, end);
        near = end * fade_from;
    }
}

glm::mat4 Cascades::to_clip(const Cascade& cascade) const {
    const glm::vec2 low = cascade.middle - cascade.radius;
    const glm::vec2 high = cascade.middle + cascade.radius;
    return glm::ortho(low.x, high.x, low.y, high.y, -top, -bottom) * glm::mat4{axes};
}

} // namespace troupe::rendering
