#pragma once

// Plain inline arithmetic with no branches, so that a loop over many entities vectorises and gives the bits that one
// call gives.

#include <cmath>

namespace troupe {

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    bool operator==(const Vec3&) const = default;
};

struct Quat {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    bool operator==(const Quat&) const = default;
};

/// An entity's place, relative to its parent.
struct Transform {
    Vec3 translation;
    Quat rotation;
    Vec3 scale{1, 1, 1};

    bool operator==(const Transform&) const = default;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator*(Vec3 a, Vec3 b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
constexpr Vec3 operator/(Vec3 a, Vec3 b) {
    return {a.x / b.x, a.y / b.y, a.z / b.z};
}
constexpr Vec3 operator*(Vec3 a, float k) {
    return {a.x * k, a.y * k, a.z * k};
}
constexpr Vec3 operator-(Vec3 a) {
    return {-a.x, -a.y, -a.z};
}

constexpr float dot(Vec3 a, Vec3 b) {
    return (a.x * b.x) + (a.y * b.y) + (a.z * b.z);
}

constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {(a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z), (a.x * b.y) - (a.y * b.x)};
}

inline float length(Vec3 a) {
    return std::sqrt(dot(a, a));
}

/// Zero stays zero.
inline Vec3 normalize(Vec3 a) {
    const float size = length(a);
    const float inverse = 1.0F / size;
    return a * (size > 0 ? inverse : 0.0F);
}

/// The rotation `b`, then `a`.
constexpr Quat operator*(Quat a, Quat b) {
    return {
        (a.w * b.x) + (a.x * b.w) + (a.y * b.z) - (a.z * b.y), (a.w * b.y) - (a.x * b.z) + (a.y * b.w) + (a.z * b.x),
        (a.w * b.z) + (a.x * b.y) - (a.y * b.x) + (a.z * b.w), (a.w * b.w) - (a.x * b.x) - (a.y * b.y) - (a.z * b.z)};
}

// x - x is 0 for a finite x and NaN for any other, and NaN survives the sum.
// NOLINTBEGIN(misc-redundant-expression)
constexpr bool is_finite(Vec3 a) {
    return (a.x - a.x) + (a.y - a.y) + (a.z - a.z) == 0;
}
constexpr bool is_finite(Quat a) {
    return (a.x - a.x) + (a.y - a.y) + (a.z - a.z) + (a.w - a.w) == 0;
}
// NOLINTEND(misc-redundant-expression)

constexpr bool is_finite(const Transform& a) {
    return is_finite(a.translation) && is_finite(a.rotation) && is_finite(a.scale);
}

} // namespace troupe
