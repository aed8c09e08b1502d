#include "troupe/editor/ui/theme.hpp"

#include <cmath>
#include <utility>

namespace troupe::editor {
namespace {

void set_theme_sizes(ImGuiStyle& style) {
    style.WindowPadding = {8, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 4};
    style.ItemInnerSpacing = {4, 4};
    style.CellPadding = {6, 3};
    style.IndentSpacing = 14;
    style.ScrollbarSize = 11;
    style.GrabMinSize = 10;
    style.WindowBorderSize = 0;
    style.ChildBorderSize = 0;
    style.PopupBorderSize = 1;
    style.WindowRounding = 8;
    style.ChildRounding = 6;
    style.PopupRounding = 6;
    style.FrameRounding = 4;
    style.GrabRounding = 3;
    style.ScrollbarRounding = 6;
}

void set_theme_colors(ImGuiStyle& style) {
    using namespace palette;
    constexpr ImU32 none = 0;
    constexpr ImU32 lit_field = IM_COL32(27, 29, 35, 255);
    constexpr ImU32 lit_control = IM_COL32(63, 68, 79, 255);
    for (const auto& [slot, color] :
         std::initializer_list<std::pair<ImGuiCol, ImU32>>{{ImGuiCol_Text, text},
                                                           {ImGuiCol_TextDisabled, faint},
                                                           {ImGuiCol_TextSelectedBg, with_alpha(accent, 0.45F)},
                                                           {ImGuiCol_TextLink, prefab},
                                                           {ImGuiCol_InputTextCursor, text},
                                                           {ImGuiCol_WindowBg, chrome},
                                                           {ImGuiCol_MenuBarBg, chrome},
                                                           {ImGuiCol_ChildBg, none},
                                                           {ImGuiCol_PopupBg, raised},
                                                           {ImGuiCol_Border, line},
                                                           {ImGuiCol_Separator, line},
                                                           {ImGuiCol_FrameBg, field},
                                                           {ImGuiCol_FrameBgHovered, lit_field},
                                                           {ImGuiCol_FrameBgActive, field},
                                                           {ImGuiCol_ScrollbarBg, none},
                                                           {ImGuiCol_ScrollbarGrab, lit_control},
                                                           {ImGuiCol_ScrollbarGrabHovered, faint},
                                                           {ImGuiCol_ScrollbarGrabActive, dim},
                                                           {ImGuiCol_CheckMark, accent},
                                                           {ImGuiCol_SliderGrab, with_alpha(accent, 0.7F)},
                                                           {ImGuiCol_SliderGrabActive, accent},
                                                           {ImGuiCol_Button, control},
                                                           {ImGuiCol_ButtonHovered, lit_control},
                                                           {ImGuiCol_ButtonActive, selected},
                                                           {ImGuiCol_Header, control},
                                                           {ImGuiCol_HeaderHovered, lit_control},
                                                           {ImGuiCol_HeaderActive, selected},
                                                           {ImGuiCol_TableHeaderBg, header},
                                                           {ImGuiCol_TableBorderStrong, line},
                                                           {ImGuiCol_TableBorderLight, line},
                                                           {ImGuiCol_TableRowBgAlt, IM_COL32(255, 255, 255, 5)},
                                                           {ImGuiCol_DragDropTarget, accent},
                                                           {ImGuiCol_NavCursor, accent},
                                                           {ImGuiCol_ModalWindowDimBg, IM_COL32(0, 0, 0, 130)}}) {
        style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(color);
    }
}

} // namespace

ImGuiStyle make_style(float scale) {
    ImGuiStyle style;
    set_theme_sizes(style);
    set_theme_colors(style);
    style.ScaleAllSizes(scale);
    style.FontSizeBase = 16;
    style.FontScaleDpi = scale;
    return style;
}

float px(float length) {
    return std::round(length * ImGui::GetStyle().FontScaleDpi);
}

} // namespace troupe::editor
