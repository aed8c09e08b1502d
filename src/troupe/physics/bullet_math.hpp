#pragma once

#include "troupe/base/math.hpp"

#include <LinearMath/btTransform.h>

namespace troupe::physics {

inline btVector3 zero() {
    return {0, 0, 0};
}

inline btVector3 upward(double height) {
    return {0, height, 0};
}

inline btVector3 levelled(const btVector3& v) {
    return {v.x(), 0, v.z()};
}

inline btVector3 limited(const btVector3& v, double most) {
    return v.length2() > most * most ? v * (most / v.length()) : v;
}

inline btVector3 to_bullet(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline btTransform to_bullet(Vec3 position, Quat rotation) {
    return btTransform{btQuaternion{rotation.x, rotation.y, rotation.z, rotation.w}, to_bullet(position)};
}

/// Adding zero turns -0 into 0, which is what a script should print.
inline float narrowed(double number) {
    return static_cast<float>(number) + 0.0F;
}

inline Vec3 to_vec3(const btVector3& v) {
    return {narrowed(v.x()), narrowed(v.y()), narrowed(v.z())};
}

inline Quat to_quat(const btQuaternion& q) {
    return {narrowed(q.x()), narrowed(q.y()), narrowed(q.z()), narrowed(q.w())};
}

inline btTransform shifted(const btTransform& pose, const btVector3& offset) {
    return btTransform{pose.getBasis(), pose.getOrigin() + offset};
}

/// Bullet's own `==` also compares a fourth, unused part.
inline bool is_same(const btTransform& a, const btTransform& b, double tolerance = 0) {
    const auto is_near = [&](const btVector3& u, const btVector3& v) {
        return u.distance2(v) <= tolerance * tolerance;
    };
    return is_near(a.getOrigin(), b.getOrigin()) && is_near(a.getBasis()[0], b.getBasis()[0]) &&
           is_near(a.getBasis()[1], b.getBasis()[1]) && is_near(a.getBasis()[2], b.getBasis()[2]);
}

/// A box along the world's axes.
struct Bounds {
    btVector3 min = zero();
    btVector3 max = zero();

    [[nodiscard]] btVector3 centre() const { return (min + max) / 2; }
    [[nodiscard]] Bounds grown(double by) const { return {min - btVector3{by, by, by}, max + btVector3{by, by, by}}; }
    [[nodiscard]] Bounds joined(Bounds other) const {
        other.min.setMin(min);
        other.max.setMax(max);
        return other;
    }
    [[nodiscard]] Bounds swept(const btVector3& motion) const { return joined({min + motion, max + motion}); }
    [[nodiscard]] bool overlaps(const Bounds& other) const {
        return min.x() <= other.max.x() && other.min.x() <= max.x() && min.y() <= other.max.y() &&
               other.min.y() <= max.y() && min.z() <= other.max.z() && other.min.z() <= max.z();
    }
};

} // namespace troupe::physics
