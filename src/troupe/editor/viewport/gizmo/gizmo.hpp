#pragma once

#include "troupe/editor/viewport/geometry.hpp"
#include "troupe/editor/viewport/picture.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace troupe::editor::viewport {

enum class Tool : std::uint8_t { Move, Rotate, Scale };

/// Where a gizmo stands. Its axes are of unit length, and are skew under a parent of uneven scale.
struct GizmoFrame {
    Vec3 origin;
    Axes axes = world_axes;
};

/// A part of a gizmo that can be dragged.
struct Grip {
    /// The `Centre` moves or turns in the plane of the screen, or scales evenly.
    enum class Kind : std::uint8_t { Axis, Plane, Centre };

    Kind kind = Kind::Centre;
    /// For a plane: the axis that it leaves out.
    std::size_t axis = 0;

    bool operator==(const Grip&) const = default;
};

/// The shape of a tool on screen. It is projected as if it were tiny, so it has one size at any distance and no part of
/// it can get behind the eye.
class Gizmo {
public:
    /// In the gizmo's units, of which an axis is one long.
    static constexpr float centre_radius = 0.085F;
    static constexpr float ring_radius = 0.85F;
    static constexpr float outer_ring_radius = 1;

    struct Part {
        Grip grip;
        /// A line, or if `is_filled` the corners of an area.
        std::vector<ImVec2> points;
        bool is_filled = false;
        /// It fades as it turns end-on, and is left out before a drag of it would leap.
        float opacity = 1;
        float depth = 0;
    };

    /// `pixels` is the length of an axis that lies across the screen. Nothing if the origin is behind the eye.
    [[nodiscard]] static std::optional<Gizmo> place(const Picture& picture, const GizmoFrame& frame, Tool tool,
                                                    float pixels);

    [[nodiscard]] const Picture& picture() const { return picture_; }
    [[nodiscard]] const GizmoFrame& frame() const { return frame_; }
    [[nodiscard]] Tool tool() const { return tool_; }
    [[nodiscard]] float pixels() const { return pixels_; }
    [[nodiscard]] ImVec2 centre() const { return centre_; }
    /// From back to front.
    [[nodiscard]] std::span<const Part> parts() const { return parts_; }

    /// `offset` is a direction in the world, in the gizmo's units.
    [[nodiscard]] ImVec2 at(Vec3 offset) const;
    /// Of the plane that a grip moves or turns in.
    [[nodiscard]] Vec3 normal_of(Grip grip) const;
    /// `count` points of the circle about `normal`, starting in the direction `from`.
    [[nodiscard]] std::vector<ImVec2> arc(Vec3 normal, Vec3 from, float radians, std::size_t count) const;
    [[nodiscard]] std::optional<Grip> grip_at(ImVec2 pointer) const;

private:
    Gizmo(const Picture& picture, const GizmoFrame& frame, Tool tool, float pixels, ImVec2 centre);

    void add_axis(std::size_t axis);
    void add_plane(std::size_t axis);
    void add_ring(std::size_t axis);
    void add_centre();

    Picture picture_;
    GizmoFrame frame_;
    Tool tool_;
    float pixels_;
    ImVec2 centre_;
    Vec3 sight_;
    std::vector<Part> parts_;
};

} // namespace troupe::editor::viewport
