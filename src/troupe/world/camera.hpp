#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/base/math.hpp"

#include <string>
#include <vector>

namespace troupe {

class Scene;

/// Looks along its entity's -Z axis.
struct Camera {
    /// The vertical angle of a perspective view, in degrees.
    float fov = 60;
    bool orthographic = false;
    /// How many metres an orthographic view spans from top to bottom.
    float orthographic_height = 10;
    /// What is drawn lies between these distances.
    float near = 0.1F;
    float far = 1000;
    bool active = true;

    bool operator==(const Camera&) const = default;
};

/// A pose, in the space of the camera's parent.
struct CameraPreset {
    std::string name;
    Vec3 translation;
    Quat rotation;

    bool operator==(const CameraPreset&) const = default;
};

struct CameraPresets {
    std::vector<CameraPreset> presets;

    bool operator==(const CameraPresets&) const = default;
};

/// The first in creation order that is `active`, or none.
[[nodiscard]] Entity active_camera(const Scene& scene);

} // namespace troupe
