#pragma once

// Turning about one axis, in arithmetic that both executors share.

#include "troupe/base/math.hpp"
#include "troupe/base/rotation.hpp"
#include "troupe/base/trig.hpp"
#include "troupe/vm/lanes/kernel.hpp"

#include <cmath>
#include <cstdint>

namespace troupe {

enum class Axis : std::uint8_t { X, Y, Z };

/// `rotation`, then a turn about the parent's axis by twice the angle of `half`.
template <Axis About>
constexpr Quat after_turn(Quat rotation, SinCos<float> half) {
    auto [x, y, z, w] = rotation;
    auto [s, c] = half;
    if constexpr (About == Axis::X) {
        return {(c * x) + (s * w), (c * y) - (s * z), (c * z) + (s * y), (c * w) - (s * x)};
    } else if constexpr (About == Axis::Y) {
        return {(c * x) + (s * z), (c * y) + (s * w), (c * z) - (s * x), (c * w) - (s * y)};
    } else {
        return {(c * x) - (s * y), (c * y) + (s * x), (c * z) + (s * w), (c * w) - (s * z)};
    }
}

/// Free of branches, and right for a rotation near unit length: one step of Newton's method undoes the drift of
/// rounding, with no square root.
inline vm::Checked<Quat> renormalized(Quat q) {
    constexpr float tolerance = 1e-3F;
    const float square = ((q.x * q.x) + (q.y * q.y)) + ((q.z * q.z) + (q.w * q.w));
    const float k = 1.5F - (0.5F * square);
    return {{q.x * k, q.y * k, q.z * k, q.w * k}, std::abs(square - 1.0F) <= tolerance};
}

/// The same, and right while the angle is moderate.
template <Axis About>
inline vm::Checked<Quat> turned_near(Quat rotation, double angle) {
    const auto half = static_cast<float>(angle * 0.5);
    auto [q, is_near_unit] = renormalized(after_turn<About>(rotation, sin_cos_near(half)));
    const bool is_moderate = std::abs(half) <= near_angle_f;
    return {q, is_moderate && is_near_unit};
}

/// For any angle and rotation.
template <Axis About>
Quat turned(Quat rotation, double angle) {
    if (const vm::Checked<Quat> near = turned_near<About>(rotation, angle); near.ok) return near.value;
    const SinCos<double> half = sin_cos(angle * 0.5);
    return after_turn<About>(unit_length(rotation), {static_cast<float>(half.sin), static_cast<float>(half.cos)});
}

} // namespace troupe
