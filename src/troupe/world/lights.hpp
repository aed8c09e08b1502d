#pragma once

#include "troupe/base/math.hpp"
#include "troupe/world/components.hpp"

namespace troupe {

/// Light from far away. Its two angles aim it, whichever way its entity faces.
struct Sun {
    /// In degrees: 0 puts the sun towards +Z, and 90 towards +X.
    float azimuth = 30;
    /// In degrees above the horizon.
    float elevation = 50;
    /// Red, green and blue, as in `Color`.
    Vec3 color{1, 1, 1};
    /// In lux.
    float illuminance = 10'000;

    bool operator==(const Sun&) const = default;
};

struct PointLight {
    /// In lumens.
    float intensity = 800;
    /// It lights nothing further away than this, in metres.
    float range = 20;
    Color color;

    bool operator==(const PointLight&) const = default;
};

/// A `PointLight` that shines along its entity's -Z axis.
struct SpotLight {
    float intensity = 800;
    float range = 20;
    Color color;
    /// The light fades to nothing between these angles from the axis, in degrees.
    float inner_angle = 30;
    float outer_angle = 45;

    bool operator==(const SpotLight&) const = default;
};

} // namespace troupe
