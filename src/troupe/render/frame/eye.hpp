#pragma once

// From here on, places are measured from the eye, along the world's axes. So a scene far from the origin does not
// tremble, and shaders need no camera position.

#include "troupe/render/scene/geometry.hpp"
#include "troupe/render/view.hpp"

#include <glm/mat4x4.hpp>

#include <array>

namespace troupe::rendering {

/// The part of space that is in sight between two depths.
class Frustum {
public:
    Frustum() = default;
    /// Each plane's normal has unit length and points inwards.
    explicit Frustum(const std::array<glm::vec4, 6>& planes) : planes_(planes) {}

    /// It may also be true of a sphere just off a corner.
    [[nodiscard]] bool meets(glm::vec3 centre, float radius) const {
        for (const glm::vec4& plane : planes_) {
            if (glm::dot(glm::vec3{plane}, centre) + plane.w < -radius) return false;
        }
        return true;
    }

    /// Whether the sphere meets it at any time as it moves on for ever in `direction`, as its shadow does.
    [[nodiscard]] bool meets_swept(glm::vec3 centre, float radius, glm::vec3 direction) const;

private:
    std::array<glm::vec4, 6> planes_{};
};

struct Eye {
    Eye() = default;
    /// `view` must be `usable`.
    Eye(const View& view, PixelSize size);

    [[nodiscard]] float depth_of(glm::vec3 place) const { return -glm::dot(place, axes[2]); }
    [[nodiscard]] float pixels_per_metre(float depth) const {
        return lens.orthographic ? zoom : zoom / std::max(depth, lens.near);
    }
    [[nodiscard]] Frustum between(float near, float far) const;

    /// In world space.
    glm::vec3 position{0};
    /// Right, up and back.
    glm::mat3 axes{1};
    Camera lens;
    PixelSize picture;
    /// Of the width and height in sight, as in `half_height`.
    glm::vec2 half{1};
    /// Pixels for a metre at a depth of one.
    float zoom = 1;
    glm::mat4 to_clip{1};
    Frustum frustum;
};

} // namespace troupe::rendering
