#pragma once

// Where a picture is taken from. None of this needs OpenGL.

#include "troupe/base/math.hpp"
#include "troupe/world/camera.hpp"

#include <cstdint>
#include <optional>

namespace troupe {

struct PixelSize {
    std::uint32_t width = 1;
    std::uint32_t height = 1;

    bool operator==(const PixelSize&) const = default;
};

/// In pixels from the top left.
struct PixelPoint {
    float x = 0;
    float y = 0;

    bool operator==(const PixelPoint&) const = default;
};

struct Ray {
    Vec3 origin;
    /// Of unit length.
    Vec3 direction{0, 0, -1};
};

/// A camera in world space. It looks along its -Z axis.
struct View {
    Vec3 position;
    Quat rotation;
    Camera lens;

    [[nodiscard]] Ray ray_through(PixelPoint point, PixelSize picture) const;
    /// Nothing for a point that is not in front of the near plane. It may lie outside the picture.
    [[nodiscard]] std::optional<PixelPoint> project(Vec3 point, PixelSize picture) const;

    bool operator==(const View&) const = default;
};

} // namespace troupe
