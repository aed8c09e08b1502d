#pragma once

#include "troupe/base/rotation.hpp"
#include "troupe/base/trig.hpp"

#include <cmath>

namespace troupe::animation {

/// The part `t` of the shorter way between two rotations of unit length, at an even pace. `t` may lie outside 0 to 1.
inline Quat slerp(Quat from, Quat to, double t) {
    if (t == 0) return from;
    if (t == 1) return to;
    const auto times = [](double a, double b) { return a * b; };
    const double along = times(from.x, to.x) + times(from.y, to.y) + times(from.z, to.z) + times(from.w, to.w);
    double keep = 1 - t;
    double take = t;
    // Any nearer, and the chord is the arc to within a float's precision.
    if (std::abs(along) < 0.9999) {
        const double angle = std::acos(std::abs(along));
        keep = sin_cos(keep * angle).sin;
        take = sin_cos(take * angle).sin;
    }
    if (along < 0) take = -take;
    const auto mixed = [&](double a, double b) { return static_cast<float>((a * keep) + (b * take)); };
    return unit_length({mixed(from.x, to.x), mixed(from.y, to.y), mixed(from.z, to.z), mixed(from.w, to.w)});
}

} // namespace troupe::animation
