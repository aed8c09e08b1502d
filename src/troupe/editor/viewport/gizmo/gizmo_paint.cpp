#include "troupe/editor/viewport/gizmo/gizmo_paint.hpp"

#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/viewport/paint.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

namespace troupe::editor::viewport {
namespace {

/// In the gizmo's units.
constexpr float arrow_length = 0.2F;
constexpr float arrow_radius = 0.065F;
constexpr float knob_radius = 0.06F;

struct Ink {
    ImU32 color;
    float opacity = 1;
    float width = px(5) / 2;

    [[nodiscard]] ImU32 solid(float alpha = 1) const { return with_alpha(color, alpha * opacity); }
    /// Behind everything, so that it shows on a scene of its own colour.
    [[nodiscard]] ImU32 shadow() const { return with_alpha(palette::chrome, 0.35F * opacity); }
};

Ink ink_of(Grip grip, float opacity, bool is_lit) {
    const ImU32 color = grip.kind == Grip::Kind::Centre ? palette::text : axis_colors[grip.axis];
    return is_lit ? Ink{palette::gizmo_lit, opacity, px(7) / 2} : Ink{color, opacity};
}

void stroke(std::span<const ImVec2> path, const Ink& ink, ImDrawFlags flags = 0) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddPolyline(path.data(), static_cast<int>(path.size()), ink.shadow(), ink.width + px(2), flags);
    list.AddPolyline(path.data(), static_cast<int>(path.size()), ink.solid(), ink.width, flags);
}

/// ImGui smooths the edge of a shape only if it is given clockwise.
void fill(std::vector<ImVec2> corners, ImU32 color) {
    float area = 0;
    for (std::size_t index = 2; index < corners.size(); ++index) {
        area += wedge(corners[index - 1] - corners[0], corners[index] - corners[0]);
    }
    if (area < 0) std::ranges::reverse(corners);
    ImGui::GetWindowDrawList()->AddConvexPolyFilled(corners.data(), static_cast<int>(corners.size()), color);
}

void paint_arrow(const Gizmo& gizmo, const Gizmo::Part& part, const Ink& ink) {
    const Vec3 along = gizmo.frame().axes[part.grip.axis];
    const ImVec2 base = gizmo.at(along * (1 - arrow_length));
    const ImVec2 tip = part.points.back();
    stroke(std::array{part.points.front(), base}, ink);

    // A cone, as the ellipse of its base and the triangle over that.
    const ImVec2 way = (tip - base) / size_of(tip - base);
    const float radius = arrow_radius * gizmo.pixels();
    const ImVec2 side = ImVec2{-way.y, way.x} * radius;
    const float facing = dot(along, gizmo.picture().sight_of(gizmo.frame().origin));
    const ImVec2 radii{std::max(radius * std::abs(facing), 1.0F), radius};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    fill({base + side, tip, base - side}, ink.solid());
    const ImU32 base_color = facing > 0 ? mixed(ink.solid(), palette::chrome, 0.25F) : ink.solid();
    list.AddEllipseFilled(base, radii, base_color, std::atan2(way.y, way.x), 24);
}

void paint_knob(const Gizmo& gizmo, ImVec2 place, float radius, const Ink& ink) {
    const ImVec2 half = ImVec2{radius, radius} * gizmo.pixels();
    const ImVec2 rim{px(1), px(1)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(place - half - rim, place + half + rim, ink.shadow(), px(3));
    list.AddRectFilled(place - half, place + half, ink.solid(), px(2));
}

void paint_part(const Gizmo& gizmo, const Gizmo::Part& part, bool is_lit) {
    Ink ink = ink_of(part.grip, part.opacity, is_lit);
    const bool is_axis = part.grip.kind == Grip::Kind::Axis;
    if (!is_axis) ink.width -= px(1);

    if (gizmo.tool() == Tool::Rotate) {
        stroke(part.points, ink);
    } else if (gizmo.tool() == Tool::Scale) {
        if (is_axis) stroke(part.points, ink);
        paint_knob(gizmo, is_axis ? part.points.back() : gizmo.centre(), is_axis ? knob_radius : 0.075F, ink);
    } else if (is_axis) {
        paint_arrow(gizmo, part, ink);
    } else {
        fill(part.points, ink.solid(is_lit ? 0.6F : 0.35F));
        stroke(part.points, ink, part.grip.kind == Grip::Kind::Plane ? ImDrawFlags_Closed : 0);
    }
}

void mark_part(const Gizmo::Part& part) {
    constexpr std::array axes{"x", "y", "z"};
    constexpr std::array planes{"yz", "xz", "xy"};
    const auto [kind, axis] = part.grip;
    const auto count = static_cast<float>(part.points.size());
    const ImVec2 place = part.is_filled ? std::accumulate(part.points.begin(), part.points.end(), ImVec2{}) / count
                                        : part.points[part.points.size() * 5 / 8];
    const char* name = kind == Grip::Kind::Centre ? "centre" : kind == Grip::Kind::Axis ? axes[axis] : planes[axis];
    ui::mark(name, place - ImVec2{1, 1}, place + ImVec2{1, 1});
}

/// The whole line through the picture that an axis lies on.
void paint_track(const Gizmo& gizmo, std::size_t axis) {
    const ImVec2 along = gizmo.at(gizmo.frame().axes[axis]) - gizmo.centre();
    if (size_of(along) < 1) return;
    const ImVec2 reach = along * (2 * size_of(gizmo.picture().extent()) / size_of(along));
    const std::array ends{gizmo.centre() - reach, gizmo.centre() + reach};
    ImGui::GetWindowDrawList()->AddPolyline(ends.data(), 2, with_alpha(axis_colors[axis], 0.7F), px(1));
}

void paint_move(const GizmoDrag& drag) {
    const Gizmo& start = drag.gizmo();
    const auto& [origin, axes] = start.frame();
    const GizmoFrame moved{origin + combine(axes, drag.change().offset), axes};
    ImGui::GetWindowDrawList()->AddCircleFilled(start.centre(), px(3), with_alpha(palette::text, 0.8F));
    const std::optional<Gizmo> now = Gizmo::place(start.picture(), moved, Tool::Move, start.pixels());
    if (!now) return;

    const Grip grip = drag.grip();
    for (std::size_t axis = 0; grip.kind != Grip::Kind::Centre && axis < axes.size(); ++axis) {
        if ((axis == grip.axis) == (grip.kind == Grip::Kind::Axis)) paint_track(*now, axis);
    }
    for (const Gizmo::Part& part : now->parts()) {
        if (part.grip == grip || part.grip.kind != Grip::Kind::Plane) paint_part(*now, part, part.grip == grip);
    }
}

void paint_turn(const GizmoDrag& drag) {
    const Gizmo& gizmo = drag.gizmo();
    const Vec3 normal = gizmo.normal_of(drag.grip());
    const bool is_outer = drag.grip().kind == Grip::Kind::Centre;
    const Vec3 spoke = drag.spoke() * (is_outer ? Gizmo::outer_ring_radius : Gizmo::ring_radius);
    const Ink ink = ink_of(drag.grip(), 1, false);
    const std::vector<ImVec2> swept = gizmo.arc(normal, spoke, std::fmod(drag.change().degrees, 360.0F) * degree, 65);

    // Smoothing would show the seams of the fan, and its rim is drawn over.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    for (std::size_t index = 1; index < swept.size(); ++index) {
        list.AddTriangleFilled(gizmo.centre(), swept[index - 1], swept[index], ink.solid(0.35F));
    }
    list.Flags = flags;

    stroke(gizmo.arc(normal, spoke, 2 * half_turn, 97), ink);
    stroke(std::array{gizmo.centre(), swept.front()}, {ink.color, 1, px(1)});
    stroke(std::array{gizmo.centre(), swept.back()}, {palette::gizmo_lit, 1, px(2)});
    if (drag.change().degrees != 0) stroke(swept, ink_of(drag.grip(), 1, true));
}

void paint_stretch(const GizmoDrag& drag) {
    const Gizmo& gizmo = drag.gizmo();
    if (drag.grip().kind == Grip::Kind::Axis) paint_track(gizmo, drag.grip().axis);
    for (Gizmo::Part part : gizmo.parts()) {
        if (part.grip.kind == Grip::Kind::Axis) {
            const Vec3 along = gizmo.frame().axes[part.grip.axis];
            part.points = {gizmo.centre(), gizmo.at(along * drag.change().factors.*parts[part.grip.axis])};
        }
        paint_part(gizmo, part, part.grip == drag.grip());
    }
}

} // namespace

void paint_gizmo(const Gizmo& gizmo, std::optional<Grip> hovered) {
    const ui::Scope scope{"gizmo"};
    if (gizmo.tool() == Tool::Rotate) {
        const Vec3 normal = gizmo.normal_of({});
        const Vec3 spoke = across(normal)[0] * Gizmo::ring_radius;
        fill(gizmo.arc(normal, spoke, 2 * half_turn * 63 / 64, 64), with_alpha(palette::chrome, 0.16F));
    }
    for (const Gizmo::Part& part : gizmo.parts()) {
        paint_part(gizmo, part, part.grip == hovered);
        mark_part(part);
    }
}

void paint_drag(const GizmoDrag& drag, ImVec2 pointer) {
    switch (drag.gizmo().tool()) {
    case Tool::Move: paint_move(drag); break;
    case Tool::Rotate: paint_turn(drag); break;
    case Tool::Scale: paint_stretch(drag); break;
    }
    paint_caption(drag.gizmo().picture(), pointer + ImVec2{px(18), px(18)}, {0, 0}, drag.read_out());
}

} // namespace troupe::editor::viewport
