#pragma once

#include "troupe/base/math.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x3.hpp>

#include <limits>

namespace troupe::rendering {

/// No distance or scale that is drawn is larger. Shaders raise a scale to the fourth power, which must fit a float.
inline constexpr float farthest = 1e9F;

/// Three axes and an origin.
using Affine = glm::mat4x3;

inline glm::vec3 to_glm(Vec3 a) {
    return {a.x, a.y, a.z};
}
inline Vec3 to_plain(glm::vec3 a) {
    return {a.x, a.y, a.z};
}

inline Affine affine_of(const Transform& local) {
    const auto [x, y, z, w] = local.rotation;
    // A rotation that was set part by part need not have unit length.
    const float square = (x * x) + (y * y) + (z * z) + (w * w);
    const float k = square > 0 ? 2 / square : 0;
    return {glm::vec3{1 - (k * ((y * y) + (z * z))), k * ((x * y) + (w * z)), k * ((x * z) - (w * y))} * local.scale.x,
            glm::vec3{k * ((x * y) - (w * z)), 1 - (k * ((x * x) + (z * z))), k * ((y * z) + (w * x))} * local.scale.y,
            glm::vec3{k * ((x * z) + (w * y)), k * ((y * z) - (w * x)), 1 - (k * ((x * x) + (y * y)))} * local.scale.z,
            to_glm(local.translation)};
}

/// From sixteen floats, column by column.
inline Affine affine_of(const float* m) {
    return {m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10], m[12], m[13], m[14]};
}

inline glm::vec3 turned(const Affine& space, glm::vec3 offset) {
    return (space[0] * offset.x) + (space[1] * offset.y) + (space[2] * offset.z);
}
inline glm::vec3 moved(const Affine& space, glm::vec3 point) {
    return turned(space, point) + space[3];
}
inline Affine composed(const Affine& outer, const Affine& inner) {
    return {turned(outer, inner[0]), turned(outer, inner[1]), turned(outer, inner[2]), moved(outer, inner[3])};
}

inline bool is_mirrored(const Affine& space) {
    return glm::dot(glm::cross(space[0], space[1]), space[2]) < 0;
}

/// Finite, and within `farthest`.
inline bool is_drawable(glm::vec3 a) {
    return std::abs(a.x) + std::abs(a.y) + std::abs(a.z) <= farthest;
}
inline bool is_drawable(const Affine& a) {
    return is_drawable(glm::abs(a[0]) + glm::abs(a[1]) + glm::abs(a[2]) + glm::abs(a[3]));
}

inline glm::vec3 unit_or(glm::vec3 a, glm::vec3 otherwise) {
    const float size = glm::length(a);
    return size > 0 && std::isfinite(size) ? a / size : otherwise;
}

struct Box {
    glm::vec3 min{std::numeric_limits<float>::infinity()};
    glm::vec3 max{-std::numeric_limits<float>::infinity()};

    [[nodiscard]] bool is_empty() const { return min.x > max.x; }
    [[nodiscard]] glm::vec3 centre() const { return (min + max) * 0.5F; }
    [[nodiscard]] glm::vec3 half() const { return (max - min) * 0.5F; }
    /// `index` is below 8.
    [[nodiscard]] glm::vec3 corner(unsigned index) const {
        return {(index & 1U) != 0 ? max.x : min.x, (index & 2U) != 0 ? max.y : min.y,
                (index & 4U) != 0 ? max.z : min.z};
    }

    void add(glm::vec3 point) { add(Box{point, point}); }
    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    /// The box around this one, which must not be empty, once `space` has placed it.
    [[nodiscard]] Box in(const Affine& space) const {
        const glm::vec3 size = half();
        const glm::vec3 middle = moved(space, centre());
        const glm::vec3 reach =
            (glm::abs(space[0]) * size.x) + (glm::abs(space[1]) * size.y) + (glm::abs(space[2]) * size.z);
        return {middle - reach, middle + reach};
    }
};

} // namespace troupe::rendering
