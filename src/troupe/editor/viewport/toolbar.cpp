#include "troupe/editor/viewport/toolbar.hpp"

#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/viewport/guides/navmesh_guides.hpp"

#include <array>
#include <cmath>

namespace troupe::editor::viewport {
namespace {

struct ToolButton {
    Tool tool;
    const char* icon;
    std::string_view label;
    ImGuiKey key;
};

constexpr std::array<ToolButton, 3> tool_buttons{{{Tool::Move, icon::move, "Move", ImGuiKey_W},
                                                  {Tool::Rotate, icon::rotate_3d, "Rotate", ImGuiKey_E},
                                                  {Tool::Scale, icon::scale_3d, "Scale", ImGuiKey_R}}};
constexpr ImGuiKey local_axes_key = ImGuiKey_X;
constexpr ImGuiKey grid_key = ImGuiKey_G;

void toolbar_gap() {
    ImGui::SameLine(0, px(7));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetItemRectSize().y;
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x, corner.y + px(5)},
                                              {corner.x + px(1), corner.y + height - px(5)}, palette::line);
    ImGui::SameLine(0, px(15));
}

void toggle_button(bool& value, ui::IconButton button) {
    button.on = value && button.enabled;
    if (ui::icon_button(button)) value = !value;
}

void step_field(std::string_view label, float& step, float least, float most, const char* format) {
    const ui::Scope scope{label};
    ImGui::AlignTextToFramePadding();
    ui::label(label, palette::dim);
    ImGui::SameLine(px(76));
    ImGui::SetNextItemWidth(px(96));
    float edited = step;
    constexpr ImGuiSliderFlags flags = ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat;
    if (ImGui::DragFloat("##step", &edited, 0, least, most, format, flags) && std::isfinite(edited)) step = edited;
    ui::mark("step");
}

void draw_snap_steps(ViewportSettings& settings) {
    if (ui::icon_button({.icon = icon::chevron_down, .label = "Snap steps"})) ImGui::OpenPopup("snap steps");
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + px(4)});
    if (!ui::begin_popup("snap steps")) return;
    ui::label("Snap in steps of");
    step_field("Move", settings.move_step, 0.001F, 1000, "%g m");
    step_field("Rotate", settings.rotate_step, 0.1F, 180, "%g°");
    step_field("Scale", settings.scale_step, 0.001F, 10, "%g");
    ImGui::EndPopup();
}

} // namespace

void draw_toolbar(Tool& tool, ViewportSettings& settings) {
    for (const ToolButton& button : tool_buttons) {
        if (ui::icon_button({button.icon, button.label, ImGui::GetKeyName(button.key), tool == button.tool})) {
            tool = button.tool;
        }
    }
    toolbar_gap();
    toggle_button(settings.local_axes, {icon::box, "Local axes", ImGui::GetKeyName(local_axes_key)});
    toggle_button(settings.snap, {icon::magnet, "Snap", "Hold Ctrl"});
    draw_snap_steps(settings);
    toolbar_gap();
    toggle_button(settings.grid, {icon::grid_3x3, "Grid", ImGui::GetKeyName(grid_key)});
    toggle_button(settings.colliders, {icon::square_dashed, "Colliders"});
    if (can_show_navmesh()) toggle_button(settings.navmesh, {icon::route, "Navmesh"});
}

void take_toolbar_keys(Tool& tool, ViewportSettings& settings) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantTextInput || io.KeyMods != 0 || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    for (const ToolButton& button : tool_buttons) {
        if (ImGui::IsKeyPressed(button.key, false)) tool = button.tool;
    }
    if (ImGui::IsKeyPressed(local_axes_key, false)) settings.local_axes = !settings.local_axes;
    if (ImGui::IsKeyPressed(grid_key, false)) settings.grid = !settings.grid;
}

} // namespace troupe::editor::viewport
