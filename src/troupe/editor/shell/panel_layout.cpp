#include "troupe/editor/shell/panel_layout.hpp"

#include "troupe/editor/ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace troupe::editor {
namespace {

constexpr float panel_gap = 5;

struct Splitter {
    const char* name;
    /// The size of the panel at one end, which the handle sets.
    float& size;
    float least;
    /// Kept for what is beyond the handle.
    float spare;
    ImGuiAxis axis;
    bool is_at_far_end;
};

/// Cuts that panel off `room`, with the gap beside it.
PanelArea split_off(PanelArea& room, const Splitter& splitter) {
    const ImGuiAxis axis = splitter.axis;
    const float whole = room.max[axis] - room.min[axis] - px(panel_gap);
    const float most = std::max(whole - px(splitter.spare), std::min(px(splitter.least), std::floor(whole * 0.45F)));
    const auto held = [&](float size) { return std::min(std::max(size, px(splitter.least)), most); };

    PanelArea panel = room;
    PanelArea handle = room;
    const float size = held(px(splitter.size));
    handle.min[axis] = splitter.is_at_far_end ? room.max[axis] - size - px(panel_gap) : room.min[axis] + size;
    handle.max[axis] = handle.min[axis] + px(panel_gap);
    (splitter.is_at_far_end ? room : panel).max[axis] = handle.min[axis];
    (splitter.is_at_far_end ? panel : room).min[axis] = handle.max[axis];

    const ui::Scope scope{"Splitter"};
    ImGui::SetCursorScreenPos(handle.min);
    ImGui::InvisibleButton(splitter.name,
                           {std::max(handle.max.x - handle.min.x, 1.0F), std::max(handle.max.y - handle.min.y, 1.0F)});
    ui::mark(splitter.name);
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return panel;
    ImGui::SetMouseCursor(axis == ImGuiAxis_X ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    ImGui::GetWindowDrawList()->AddRectFilled({handle.min.x + px(1), handle.min.y + px(1)},
                                              {handle.max.x - px(1), handle.max.y - px(1)},
                                              with_alpha(palette::accent, ImGui::IsItemActive() ? 1 : 0.5F), px(2));
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
        const float pointer = ImGui::GetMousePos()[axis];
        const float wanted = splitter.is_at_far_end ? panel.max[axis] - pointer : pointer - panel.min[axis];
        splitter.size = std::round(held(wanted - (px(panel_gap) / 2)) / ImGui::GetStyle().FontScaleDpi);
    }
    return panel;
}

} // namespace

PanelAreas lay_out_panels(Layout& layout, PanelArea room, bool hides_viewport) {
    PanelAreas areas;
    areas.hierarchy = split_off(room, {"Left", layout.left_width, 190, 760, ImGuiAxis_X, false});
    areas.inspector = split_off(room, {"Right", layout.right_width, 250, 420, ImGuiAxis_X, true});
    areas.assets = split_off(areas.hierarchy, {"Assets", layout.assets_height, 32, 180, ImGuiAxis_Y, true});
    areas.tools = hides_viewport ? room : split_off(room, {"Bottom", layout.bottom_height, 32, 100, ImGuiAxis_Y, true});
    areas.viewport = room;
    return areas;
}

} // namespace troupe::editor
