#pragma once

// Rotations to and from Euler angles and directions. What lanes use is free of branches, and declares no `const`
// struct.

#include "troupe/script/turn.hpp"

#include <cmath>
#include <numbers>

namespace troupe {

inline constexpr double radians_per_degree = std::numbers::pi / 180;

/// Yaw (Y), then pitch (X) and roll (Z) about the turned axes. Right while the angles are moderate.
inline vm::Checked<Quat> from_euler_near(Vec3 degrees) {
    constexpr double to_half = radians_per_degree / 2;
    auto [sx, cx] = sin_cos_near(degrees.x * to_half);
    auto [sy, cy] = sin_cos_near(degrees.y * to_half);
    auto [sz, cz] = sin_cos_near(degrees.z * to_half);
    const float total = std::abs(degrees.x) + std::abs(degrees.y) + std::abs(degrees.z);
    return {{static_cast<float>((cy * sx * cz) + (sy * cx * sz)), static_cast<float>((sy * cx * cz) - (cy * sx * sz)),
             static_cast<float>((cy * cx * sz) - (sy * sx * cz)), static_cast<float>((cy * cx * cz) + (sy * sx * sz))},
            total <= static_cast<float>(near_angle / to_half)};
}

/// For any angles.
inline Quat from_euler(Vec3 degrees) {
    if (const vm::Checked<Quat> near = from_euler_near(degrees); near.ok) return near.value;
    // A quaternion repeats after two turns, and the remainder is exact.
    const auto wrapped = [](float angle) { return std::fmod(angle, 720.0F); };
    return from_euler_near({wrapped(degrees.x), wrapped(degrees.y), wrapped(degrees.z)}).value;
}

/// `rotation`, then a turn about its own axes; right where `from_euler_near` and `renormalized` are.
inline vm::Checked<Quat> turned_by_euler_near(Quat rotation, Vec3 degrees) {
    vm::Checked<Quat> turn = from_euler_near(degrees);
    vm::Checked<Quat> result = renormalized(rotation * turn.value);
    return {result.value, turn.ok && result.ok};
}

inline Quat turned_by_euler(Quat rotation, Vec3 degrees) {
    if (const vm::Checked<Quat> near = turned_by_euler_near(rotation, degrees); near.ok) return near.value;
    return unit_length(rotation) * from_euler(degrees);
}

struct EulerAngles {
    double pitch = 0;
    double yaw = 0;
    double roll = 0;
};

/// `std::atan2` of finite numbers, to within 1e-14. It is free of branches, and the same on every platform.
inline double angle_of(double y, double x) {
    using std::numbers::pi;
    const bool is_steep = std::abs(y) > std::abs(x);
    const double low = is_steep ? std::abs(x) : std::abs(y);
    const double high = is_steep ? std::abs(y) : std::abs(x);
    // Past the middle of its octant, the angle is measured back from the diagonal.
    const bool is_wide = low > (std::numbers::sqrt2 - 1) * high;
    const double tangent = (is_wide ? low - high : low) / (is_wide ? low + high : (high == 0 ? 1 : high));
    const double square = tangent * tangent;
    double series = 0;
#pragma GCC unroll 16
    for (int power = 31; power > 0; power -= 2) series = (1.0 / power) - (square * series);
    const double in_octant = (is_wide ? pi / 4 : 0) + (tangent * series);
    const double in_quadrant = is_steep ? (pi / 2) - in_octant : in_octant;
    return std::copysign(x < 0 ? pi - in_quadrant : in_quadrant, y);
}

/// In radians, for a rotation of any length. Facing straight up or down, the roll is counted as yaw.
inline EulerAngles euler_of(Quat rotation) {
    const double x = rotation.x;
    const double y = rotation.y;
    const double z = rotation.z;
    const double w = rotation.w;
    // Entries of the rotation's matrix, each times the square of its length. Adding 0 turns -0 into 0.
    const double pitch_sin = (2 * ((w * x) - (y * z))) + 0.0;
    const double roll_sin = (2 * ((x * y) + (w * z))) + 0.0;
    const double roll_cos = ((w * w) + (y * y)) - ((x * x) + (z * z));
    const double pitch_cos = std::sqrt((roll_sin * roll_sin) + (roll_cos * roll_cos));
    // Below this, the rounding of 32-bit parts would decide how the turn is shared between yaw and roll.
    constexpr double upright = 1e-5;
    const bool is_upright = pitch_cos <= upright * std::abs(pitch_sin);
    const double yaw_sin = (2 * ((w * y) + (is_upright ? -(x * z) : x * z))) + 0.0;
    const double yaw_cos =
        is_upright ? ((w * w) + (x * x)) - ((y * y) + (z * z)) : ((w * w) + (z * z)) - ((x * x) + (y * y));
    const double roll = angle_of(roll_sin, roll_cos);
    return {angle_of(pitch_sin, pitch_cos), angle_of(yaw_sin, yaw_cos), is_upright ? 0 : roll};
}

inline Vec3 euler_degrees_of(Quat rotation) {
    auto [pitch, yaw, roll] = euler_of(rotation);
    const auto degrees = [](double radians) { return static_cast<float>(radians / radians_per_degree); };
    return {degrees(pitch), degrees(yaw), degrees(roll)};
}

/// Where a rotation of any length takes -Z.
inline Vec3 forward_of(Quat rotation) {
    const double x = rotation.x;
    const double y = rotation.y;
    const double z = rotation.z;
    const double w = rotation.w;
    // Too small to change any length but zero, which so counts as the identity.
    constexpr double least = 1e-200;
    const double k = 2 / (((x * x) + (y * y)) + ((z * z) + (w * w)) + least);
    return {static_cast<float>(0.0 - (k * ((x * z) + (w * y)))), static_cast<float>(0.0 - (k * ((y * z) - (w * x)))),
            static_cast<float>((k * ((x * x) + (y * y))) - 1)};
}

/// Points -Z from `eye` at `target` with no roll, or keeps `rotation` if the two are one place.
inline Quat facing(Quat rotation, Vec3 eye, Vec3 target) {
    const double back_x = static_cast<double>(eye.x) - target.x;
    const double rise = static_cast<double>(target.y) - eye.y;
    const double back_z = static_cast<double>(eye.z) - target.z;
    const double level = std::sqrt((back_x * back_x) + (back_z * back_z));
    const double range = std::sqrt((level * level) + (rise * rise));
    // Half of an angle lies along (sin, 1 + cos) and along (1 - cos, sin): take the one that does not cancel.
    const double wide = (level + std::abs(back_z)) + (level == 0 ? 1.0 : 0.0);
    const double sy = back_z >= 0 ? back_x : std::copysign(wide, back_x);
    const double cy = back_z >= 0 ? wide : std::abs(back_x);
    const double cx = range + level;
    const double k = 1 / std::sqrt(((sy * sy) + (cy * cy)) * ((rise * rise) + (cx * cx)));
    const auto part = [&](double turned, float kept) {
        const auto scaled = static_cast<float>((turned * k) + 0.0);
        return range == 0 ? kept : scaled;
    };
    return {part(cy * rise, rotation.x), part(sy * cx, rotation.y), part(-sy * rise, rotation.z),
            part(cy * cx, rotation.w)};
}

} // namespace troupe
