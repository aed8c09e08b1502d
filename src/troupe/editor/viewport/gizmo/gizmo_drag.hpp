#pragma once

#include "troupe/editor/viewport/gizmo/gizmo.hpp"

#include <optional>
#include <string>

namespace troupe::editor::viewport {

/// What a drag has done since it began, in the gizmo's frame. Only its tool's part is set.
struct Change {
    /// Metres along each axis.
    Vec3 offset;
    /// About the grip's normal.
    float degrees = 0;
    Vec3 factors{1, 1, 1};

    bool operator==(const Change&) const = default;
};

/// Turns the pointer's way from where it took hold of a grip into a change, in round numbers.
class GizmoDrag {
public:
    GizmoDrag(Gizmo gizmo, Grip grip, ImVec2 pointer);

    /// `step` is in metres, degrees or parts of the scale. With none, it is a power of ten of about a pixel. Where the
    /// pointer means nothing, as beyond a plane's horizon, the change stays what it was.
    void follow(ImVec2 pointer, std::optional<float> step);

    /// As it stood at the start.
    [[nodiscard]] const Gizmo& gizmo() const { return gizmo_; }
    [[nodiscard]] Grip grip() const { return grip_; }
    [[nodiscard]] const Change& change() const { return change_; }
    /// For a ring: the unit direction from its middle to where it was taken hold of.
    [[nodiscard]] Vec3 spoke() const { return spoke_; }
    /// Such as "X  1.5 m".
    [[nodiscard]] std::string read_out() const;

private:
    void move(ImVec2 pointer, std::optional<float> step);
    void rotate(ImVec2 pointer, std::optional<float> step);
    void scale(ImVec2 pointer, std::optional<float> step);

    [[nodiscard]] float metres_along_axis(ImVec2 pointer) const;
    [[nodiscard]] std::optional<Vec3> offset_in_plane(ImVec2 pointer) const;
    [[nodiscard]] bool is_ring_edge_on() const;
    [[nodiscard]] std::optional<Vec3> spoke_to(ImVec2 pointer) const;

    Gizmo gizmo_;
    Grip grip_;
    ImVec2 start_;
    Vec3 normal_;
    Vec3 spoke_;
    /// Not rounded, and it counts whole turns.
    float radians_ = 0;
    Change change_;
};

} // namespace troupe::editor::viewport
