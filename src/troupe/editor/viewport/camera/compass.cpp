#include "troupe/editor/viewport/camera/compass.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/viewport/geometry.hpp"
#include "troupe/editor/viewport/paint.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace troupe::editor::viewport {
namespace {

constexpr float compass_radius = 42;
constexpr float compass_arm = 31;
constexpr float compass_end = 9;

void paint_centred(ImVec2 centre, std::string_view text, ImU32 color) {
    const ImVec2 size{ui::text_width(text), ImGui::GetTextLineHeight()};
    const ImVec2 corner = centre - (size / 2);
    ImGui::GetWindowDrawList()->AddText({std::round(corner.x), std::round(corner.y)}, color, text.data(),
                                        text.data() + text.size());
}

} // namespace

Compass::Compass(const Picture& picture)
    : is_orthographic_(picture.view.lens.orthographic),
      centre_(picture.far_corner().x - px(compass_radius + 12), picture.corner.y + px(compass_radius + 10)),
      label_min_(centre_ + ImVec2{-px(compass_radius + 2), px(compass_radius + 4)}),
      label_max_(centre_ + ImVec2{px(compass_radius + 2), px(compass_radius + 24)}) {
    for (std::size_t index = 0; index < ends_.size(); ++index) {
        const bool is_positive = index % 2 == 0;
        const Vec3 seen =
            rotated(conjugate(picture.view.rotation), world_axes[index / 2] * (is_positive ? 1.0F : -1.0F));
        ends_[index] = {index / 2, is_positive, centre_ + (ImVec2{seen.x, -seen.y} * px(compass_arm)), seen.z};
    }
    std::ranges::sort(ends_, {}, &End::nearness);
}

bool Compass::contains(ImVec2 pointer) const {
    return size_of(pointer - centre_) <= px(compass_radius) || is_on_projection(pointer);
}

bool Compass::is_on_projection(ImVec2 pointer) const {
    return is_between(pointer, label_min_, label_max_);
}

std::optional<Vec3> Compass::side_at(ImVec2 pointer) const {
    const End* end = end_at(pointer);
    if (end == nullptr) return std::nullopt;
    // The end that faces the eye hides its opposite, so it stands for that.
    const bool is_faced = end->nearness > 0.9999F;
    return world_axes[end->axis] * (end->is_positive != is_faced ? 1.0F : -1.0F);
}

const Compass::End* Compass::end_at(ImVec2 pointer) const {
    for (const End& end : ends_ | std::views::reverse) {
        if (size_of(pointer - end.place) <= px(compass_end + 1)) return &end;
    }
    return nullptr;
}

void Compass::paint(std::optional<ImVec2> pointer) const {
    const ui::Scope scope{"compass"};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool is_label_lit = pointer && is_on_projection(*pointer);
    const bool is_lit = pointer && contains(*pointer) && !is_label_lit;
    list.AddCircleFilled(centre_, px(compass_radius), with_alpha(palette::chrome, is_lit ? 0.6F : 0.35F));
    for (const End& end : ends_) paint_end(end, pointer && end_at(*pointer) == &end);

    const ui::UseFont font{ui::Face::Regular, 0.85F};
    list.AddRectFilled(label_min_, label_max_, with_alpha(palette::chrome, is_label_lit ? 0.85F : 0.55F), px(10));
    paint_centred((label_min_ + label_max_) / 2, is_orthographic_ ? "Orthographic" : "Perspective", palette::text);
    ui::mark("projection", label_min_, label_max_);
}

void Compass::paint_end(const End& end, bool is_lit) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = mixed(axis_colors[end.axis], palette::panel, 0.2F * (1 - end.nearness));
    const float radius = px(end.is_positive || is_lit ? compass_end : compass_end - 2);
    if (end.is_positive) {
        const std::array arm{centre_, end.place};
        list.AddPolyline(arm.data(), 2, color, px(2));
    }
    list.AddCircleFilled(end.place, radius, end.is_positive || is_lit ? color : mixed(color, palette::panel, 0.6F));
    if (is_lit || !end.is_positive) list.AddCircle(end.place, radius, is_lit ? palette::text : color, 0, px(3) / 2);

    if (end.is_positive || is_lit) {
        const ui::UseFont font{ui::Face::Strong, 0.8F};
        paint_centred(end.place, std::format("{}{}", end.is_positive ? "" : "-", "XYZ"[end.axis]), palette::chrome);
    }
    const ImVec2 half{radius, radius};
    ui::mark(std::format("{}{}", end.is_positive ? '+' : '-', "xyz"[end.axis]), end.place - half, end.place + half);
}

} // namespace troupe::editor::viewport
