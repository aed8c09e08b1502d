#pragma once

#include "troupe/editor/viewport/geometry.hpp"
#include "troupe/render/renderer.hpp"

#include <vector>

namespace troupe::editor::viewport {

/// Draws shapes as lines, in the space of a pose.
struct Wires {
    std::vector<GuideLine>& lines;
    Pose pose;
    Color color;

    void line(Vec3 from, Vec3 to) const;
    /// From `centre + first` towards `centre + second`.
    void arc(Vec3 centre, Vec3 first, Vec3 second, float radians = 2 * half_turn) const;
    /// Two rectangles about the Z axis, each given by one corner, and the edges between them.
    void frustum(Vec3 near_corner, Vec3 far_corner) const;
    void sphere(float radius) const;
    /// Along Y.
    void capsule(float radius, float height) const;
};

} // namespace troupe::editor::viewport
