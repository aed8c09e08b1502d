#pragma once

#include "troupe/base/math.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace troupe::navigation {

/// Anticlockwise as seen from outside.
using Triangle = std::array<Vec3, 3>;

/// Empty until it is given a point.
struct Bounds {
    static constexpr float far = std::numeric_limits<float>::infinity();

    Vec3 min{far, far, far};
    Vec3 max{-far, -far, -far};

    void include(Vec3 point) {
        min = {std::min(min.x, point.x), std::min(min.y, point.y), std::min(min.z, point.z)};
        max = {std::max(max.x, point.x), std::max(max.y, point.y), std::max(max.z, point.z)};
    }
    /// As seen from above.
    [[nodiscard]] bool overlaps(const Bounds& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.z <= other.max.z && other.min.z <= max.z;
    }
    [[nodiscard]] Bounds widened(float by) const { return {min - Vec3{by, 0, by}, max + Vec3{by, 0, by}}; }
};

inline Bounds bounds_of(const auto& points) {
    Bounds bounds;
    for (const Vec3 point : points) bounds.include(point);
    return bounds;
}

/// Not of unit length.
inline Vec3 normal_of(const Triangle& triangle) {
    return cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

/// In XZ.
inline float level_distance(Vec3 a, Vec3 b) {
    const double x = static_cast<double>(a.x) - b.x;
    const double z = static_cast<double>(a.z) - b.z;
    return static_cast<float>(std::sqrt((x * x) + (z * z)));
}

/// A point as Recast and Detour take it.
using Floats = std::array<float, 3>;

inline Floats floats_of(Vec3 point) {
    return {point.x, point.y, point.z};
}

inline Vec3 point_at(const float* floats) {
    return {floats[0], floats[1], floats[2]};
}

} // namespace troupe::navigation
