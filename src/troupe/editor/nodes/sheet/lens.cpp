#include "troupe/editor/nodes/sheet/lens.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::editor::nodes {
namespace {

constexpr float farthest_zoom = 0.03F;
constexpr float nearest_zoom = 2;
constexpr float sight_margin = 24;

ImVec2 whole_pixels(ImVec2 point) {
    return {std::round(point.x), std::round(point.y)};
}

} // namespace

void Lens::set_screen(const ImRect& screen) {
    screen_ = screen;
    display_scale_ = ImGui::GetStyle().FontScaleDpi;
}

Detail Lens::detail() const {
    return zoom_ >= 0.5F ? Detail::Full : zoom_ >= 0.25F ? Detail::Titles : Detail::Blocks;
}

ImVec2 Lens::to_screen(ImVec2 point) const {
    return whole_pixels(point * scale()) + whole_pixels(screen_.GetCenter() - (centre_ * scale()));
}

void Lens::zoom_to(float zoom, ImVec2 pixel) {
    const ImVec2 before = to_sheet(pixel);
    zoom_ = std::clamp(zoom, farthest_zoom, nearest_zoom);
    centre_ += before - to_sheet(pixel);
}

void Lens::frame(ImRect area, float least_zoom) {
    area.Expand(sight_margin);
    const ImVec2 fit = screen_.GetSize() / (area.GetSize() * display_scale_);
    zoom_ = std::clamp(std::min(fit.x, fit.y), std::max(least_zoom, farthest_zoom), 1.0F);
    centre_ = ImMin(area.GetCenter(), area.Min + (in_sight().GetSize() / 2));
}

void Lens::bring_into_sight(ImRect area) {
    area.Expand(sight_margin);
    centre_ += ImMax(area.Max - in_sight().Max, {});
    centre_ += ImMin(area.Min - in_sight().Min, {});
}

} // namespace troupe::editor::nodes
