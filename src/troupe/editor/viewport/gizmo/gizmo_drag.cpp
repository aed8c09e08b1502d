#include "troupe/editor/viewport/gizmo/gizmo_drag.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

namespace troupe::editor::viewport {
namespace {

/// A move ends at no more than this many times its distance from the eye, however near the horizon the pointer gets.
constexpr float farthest_move = 30;
constexpr double finest_degrees = 0.1;
constexpr double finest_factor = 0.01;

/// A step as it was typed, without the error that it has as a float.
double as_typed(float step) {
    const double digit = decade_of(step) * 1e-5;
    return std::round(step / digit) * digit;
}

double step_or(std::optional<float> step, double finest) {
    return step && *step > 0 ? as_typed(*step) : finest;
}

} // namespace

GizmoDrag::GizmoDrag(Gizmo gizmo, Grip grip, ImVec2 pointer)
    : gizmo_(std::move(gizmo)), grip_(grip), start_(pointer), normal_(gizmo_.normal_of(grip)) {
    if (gizmo_.tool() != Tool::Rotate) return;
    if (!is_ring_edge_on()) {
        spoke_ = spoke_to(pointer).value_or(across(normal_)[0]);
        return;
    }
    const Vec3 level = normalize(cross(normal_, gizmo_.picture().sight_of(gizmo_.frame().origin)));
    const ImVec2 rim = gizmo_.at(level * Gizmo::ring_radius) - gizmo_.centre();
    const float aside = std::clamp(inner(pointer - gizmo_.centre(), rim) / inner(rim, rim), -1.0F, 1.0F);
    spoke_ = (level * aside) + (cross(normal_, level) * std::sqrt(1 - (aside * aside)));
}

void GizmoDrag::follow(ImVec2 pointer, std::optional<float> step) {
    switch (gizmo_.tool()) {
    case Tool::Move: return move(pointer, step);
    case Tool::Rotate: return rotate(pointer, step);
    case Tool::Scale: return scale(pointer, step);
    }
}

void GizmoDrag::move(ImVec2 pointer, std::optional<float> step) {
    Vec3 amounts;
    if (grip_.kind == Grip::Kind::Axis) {
        amounts.*parts[grip_.axis] = metres_along_axis(pointer);
    } else {
        const std::optional<Vec3> offset = offset_in_plane(pointer);
        const std::optional<Vec3> along = offset ? split(gizmo_.frame().axes, *offset) : std::nullopt;
        if (!along) return;
        amounts = *along;
        if (grip_.kind == Grip::Kind::Plane) amounts.*parts[grip_.axis] = 0;
    }
    const double grain = step_or(step, decade_of(2 * gizmo_.picture().metres_per_pixel(gizmo_.frame().origin)));
    for (const auto part : parts) change_.offset.*part = round_to(amounts.*part, grain);
}

float GizmoDrag::metres_along_axis(ImVec2 pointer) const {
    const Picture& picture = gizmo_.picture();
    const auto& [origin, axes] = gizmo_.frame();
    const ImVec2 velocity = picture.screen_velocity(origin, axes[grip_.axis]);
    const float speed = size_of(velocity);
    // A point `t` metres along is `t * speed / (1 + t * receding)` pixels along. This is that, solved for `t`.
    const float receding =
        picture.view.lens.orthographic ? 0 : dot(axes[grip_.axis], picture.forward()) / picture.depth_of(origin);
    const float pixels = inner(pointer - start_, velocity) / speed;
    const float most = farthest_move * picture.depth_of(origin);
    return std::clamp(pixels / std::max(speed - (pixels * receding), speed / farthest_move), -most, most);
}

std::optional<Vec3> GizmoDrag::offset_in_plane(ImVec2 pointer) const {
    const Picture& picture = gizmo_.picture();
    const Vec3 origin = gizmo_.frame().origin;
    // The origin follows the pointer, since the grip keeps its size and so is at no fixed place in the plane.
    const auto under = [&](ImVec2 point) { return meet_plane(picture.ray_through(point), origin, normal_); };
    const std::optional<Vec3> from = under(gizmo_.centre());
    const std::optional<Vec3> to = under(gizmo_.centre() + (pointer - start_));
    if (!from || !to || picture.depth_of(*to) > farthest_move * picture.depth_of(origin)) return std::nullopt;
    return *to - *from;
}

void GizmoDrag::rotate(ImVec2 pointer, std::optional<float> step) {
    if (is_ring_edge_on()) {
        // There is no circle to follow, so its near side rolls along with the pointer.
        const Vec3 way = normalize(cross(gizmo_.picture().sight_of(gizmo_.frame().origin), normal_));
        const ImVec2 radian = gizmo_.at(way * Gizmo::ring_radius) - gizmo_.centre();
        radians_ = inner(pointer - start_, radian) / inner(radian, radian);
    } else if (const std::optional<Vec3> spoke = spoke_to(pointer)) {
        const float angle = std::atan2(dot(cross(spoke_, *spoke), normal_), dot(spoke_, *spoke));
        radians_ += std::remainder(angle - radians_, 2 * half_turn);
    }
    change_.degrees = round_to(radians_ / degree, step_or(step, finest_degrees));
}

bool GizmoDrag::is_ring_edge_on() const {
    return std::abs(dot(normal_, gizmo_.picture().sight_of(gizmo_.frame().origin))) < 0.25F;
}

std::optional<Vec3> GizmoDrag::spoke_to(ImVec2 pointer) const {
    const ImVec2 offset = pointer - gizmo_.centre();
    if (size_of(offset) < gizmo_.pixels() * Gizmo::centre_radius) return std::nullopt;
    const auto [first, second] = across(normal_);
    const ImVec2 a = gizmo_.at(first) - gizmo_.centre();
    const ImVec2 b = gizmo_.at(second) - gizmo_.centre();
    return normalize(((first * wedge(offset, b)) + (second * wedge(a, offset))) * (1 / wedge(a, b)));
}

void GizmoDrag::scale(ImVec2 pointer, std::optional<float> step) {
    const bool is_even = grip_.kind == Grip::Kind::Centre;
    // Dragging by this much doubles it.
    const ImVec2 doubling =
        is_even ? ImVec2{1, -1} * (gizmo_.pixels() / 2) : gizmo_.at(gizmo_.frame().axes[grip_.axis]) - gizmo_.centre();
    const double grain = step_or(step, finest_factor);
    // It stops short of zero, from which no later drag could bring it back.
    const double least = -std::floor((1 - (finest_factor / 2)) / grain) * grain;
    const double growth = std::round(inner(pointer - start_, doubling) / inner(doubling, doubling) / grain) * grain;
    const auto factor = static_cast<float>(1 + std::max(growth, least));
    for (std::size_t axis = 0; axis < parts.size(); ++axis) {
        if (is_even || axis == grip_.axis) change_.factors.*parts[axis] = factor;
    }
}

std::string GizmoDrag::read_out() const {
    constexpr std::string_view letters = "XYZ";
    const std::string named = grip_.kind == Grip::Kind::Axis ? std::format("{}  ", letters[grip_.axis]) : "";
    if (gizmo_.tool() == Tool::Rotate) return std::format("{}{:g}°", named, change_.degrees);
    if (gizmo_.tool() == Tool::Scale) return std::format("{}×{:g}", named, change_.factors.*parts[grip_.axis]);

    std::string text;
    for (std::size_t axis = 0; axis < parts.size(); ++axis) {
        if (grip_.kind != Grip::Kind::Centre && (axis == grip_.axis) != (grip_.kind == Grip::Kind::Axis)) continue;
        text += std::format("{}{}  {:g} m", text.empty() ? "" : "    ", letters[axis], change_.offset.*parts[axis]);
    }
    return text;
}

} // namespace troupe::editor::viewport
