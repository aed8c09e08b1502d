#pragma once

#include "troupe/render/view.hpp"

#include <imgui.h>

#include <optional>

namespace troupe::editor::viewport {

/// A view as it lies in the window. Points on screen are in the window's pixels.
struct Picture {
    View view;
    ImVec2 corner;
    PixelSize size;

    [[nodiscard]] ImVec2 extent() const { return {static_cast<float>(size.width), static_cast<float>(size.height)}; }
    [[nodiscard]] ImVec2 far_corner() const { return corner + extent(); }
    [[nodiscard]] ImVec2 centre() const { return corner + (extent() / 2); }
    [[nodiscard]] bool contains(ImVec2 point) const;

    [[nodiscard]] Ray ray_through(ImVec2 point) const;
    /// Nothing for a point that is not finite, or not in front of the near plane.
    [[nodiscard]] std::optional<ImVec2> project(Vec3 point) const;

    [[nodiscard]] Vec3 forward() const;
    /// Along `forward`.
    [[nodiscard]] float depth_of(Vec3 point) const;
    /// The unit direction in which a point is seen.
    [[nodiscard]] Vec3 sight_of(Vec3 point) const;

    /// These two are for a point that can be projected.
    [[nodiscard]] float metres_per_pixel(Vec3 point) const;
    /// How fast the point crosses the screen, in pixels, as it sets off with that velocity.
    [[nodiscard]] ImVec2 screen_velocity(Vec3 point, Vec3 velocity) const;
};

} // namespace troupe::editor::viewport
