#pragma once

#include "troupe/base/math.hpp"

#include <cmath>

namespace troupe {

/// Zero, which is no rotation at all, becomes the identity.
inline Quat unit_length(Quat q) {
    const auto square = [](double part) { return part * part; };
    const double size = std::sqrt(square(q.x) + square(q.y) + square(q.z) + square(q.w));
    if (size == 0) return {};
    const auto scaled = [size](double part) { return static_cast<float>(part / size); };
    return {scaled(q.x), scaled(q.y), scaled(q.z), scaled(q.w)};
}

/// Undoes a rotation of unit length.
constexpr Quat conjugate(Quat q) {
    return {-q.x, -q.y, -q.z, q.w};
}

/// Where a rotation of unit length takes `v`.
constexpr Vec3 rotated(Quat q, Vec3 v) {
    const Vec3 axis{q.x, q.y, q.z};
    const Vec3 twice = cross(axis, v) * 2;
    return v + (twice * q.w) + cross(axis, twice);
}

} // namespace troupe
