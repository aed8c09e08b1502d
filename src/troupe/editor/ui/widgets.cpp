#include "troupe/editor/ui/widgets.hpp"

#include "troupe/editor/ui/icons.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

namespace troupe::editor::ui {
namespace {

constexpr float header_height = 32;

/// An invisible button, for its caller to paint.
struct Pressable {
    void fill(ImU32 color) const {
        ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, ImGui::GetColorU32(color),
                                                  ImGui::GetStyle().FrameRounding);
    }

    bool pressed = false;
    ImRect area;
    bool hovered = false;
};

Pressable pressable(std::string_view name, ImVec2 size) {
    Pressable item;
    {
        const Scope id{name};
        item.pressed = ImGui::InvisibleButton("button", {std::max(size.x, 1.0F), size.y});
    }
    item.area = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    item.hovered = ImGui::IsItemHovered();
    mark(name);
    return item;
}

} // namespace

bool button(std::string_view label, Tone tone, float width, const char* icon) {
    const float icon_width = icon != nullptr ? px(21) : 0;
    const float content = icon_width + text_width(label);
    const Pressable item = pressable(label, {width > 0 ? width : content + px(22), ImGui::GetFrameHeight()});
    item.fill(tone == Tone::Primary ? palette::accent : palette::control);
    if (item.hovered) item.fill(palette::hovered);
    const ImU32 ink = tone == Tone::Primary ? IM_COL32_WHITE : tone == Tone::Danger ? palette::error : palette::text;
    const float left = std::max(item.area.GetCenter().x - (content / 2), item.area.Min.x + px(4));
    if (icon != nullptr) paint_icon({left + px(8), item.area.GetCenter().y}, icon, ink);
    paint_text({left + icon_width, item.area.Min.y}, item.area.Max, label, ink);
    return item.pressed;
}

bool icon_button(const IconButton& button) {
    ImGui::BeginDisabled(!button.enabled);
    const Pressable item = pressable(button.label, {ImGui::GetFrameHeight() + px(2), ImGui::GetFrameHeight()});
    if (button.on) item.fill(palette::selected);
    if (item.hovered) item.fill(palette::hovered);
    paint_icon(item.area.GetCenter(), button.icon, button.on || item.hovered ? IM_COL32_WHITE : palette::dim);
    ImGui::EndDisabled();
    tooltip(button.label, button.shortcut);
    return item.pressed;
}

bool choice_button(std::string_view name, std::string_view shown, const char* icon, ImU32 color) {
    const Pressable item = pressable(name, {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
    item.fill(palette::field);
    if (item.hovered) item.fill(with_alpha(IM_COL32_WHITE, 0.03F));
    const float middle = item.area.GetCenter().y;
    if (icon != nullptr) paint_icon({item.area.Min.x + px(14), middle}, icon, palette::dim);
    paint_text({item.area.Min.x + px(icon != nullptr ? 27 : 7), item.area.Min.y},
               {item.area.Max.x - px(22), item.area.Max.y}, shown, color);
    paint_icon({item.area.Max.x - px(12), middle}, icon::chevron_down, palette::faint);
    return item.pressed;
}

bool checkbox(std::string_view name, bool& value) {
    const Pressable item = pressable(name, {px(18), ImGui::GetFrameHeight()});
    if (item.pressed) value = !value;
    const ImVec2 middle = item.area.GetCenter();
    const ImVec2 min{item.area.Min.x, middle.y - px(9)};
    const ImVec2 max{item.area.Max.x, middle.y + px(9)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(min, max, ImGui::GetColorU32(value ? palette::accent : palette::field), px(4));
    if (value) {
        const UseFont small{Face::Regular, 0.875F};
        paint_icon(middle, icon::check, IM_COL32_WHITE);
    } else {
        list.AddRect(min, max, ImGui::GetColorU32(item.hovered ? palette::faint : palette::line), px(4));
    }
    return item.pressed;
}

bool search_field(std::string& text, std::string_view hint, float width) {
    ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, px(27));
    ImGui::SetNextItemWidth(width);
    const bool changed =
        ImGui::InputTextWithHint("##search", std::string{hint}.c_str(), &text, ImGuiInputTextFlags_EscapeClearsAll);
    ImGui::PopStyleVar();
    mark("Search");
    const ImVec2 min = ImGui::GetItemRectMin();
    paint_icon({min.x + px(14), min.y + (ImGui::GetFrameHeight() / 2)}, icon::search, palette::faint);
    return changed;
}

bool menu_item(const MenuItem& item) {
    const float shortcut_width = text_width(item.shortcut);
    const float width = px(40) + text_width(item.label) + (item.shortcut.empty() ? 0 : px(36) + shortcut_width);
    bool pressed = false;
    ImGui::BeginDisabled(!item.enabled);
    {
        const Scope id{item.label};
        ImGui::PushStyleColor(ImGuiCol_HeaderHovered, palette::selected);
        pressed = ImGui::Selectable("##item", false, ImGuiSelectableFlags_SpanAvailWidth, {width, px(22)});
        ImGui::PopStyleColor();
    }
    mark(item.label);
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    if (const char* glyph = item.checked ? icon::check : item.icon) {
        paint_icon({min.x + px(15), (min.y + max.y) / 2}, glyph, item.checked ? palette::prefab : palette::dim);
    }
    paint_text({min.x + px(32), min.y}, max, item.label);
    paint_text({max.x - shortcut_width - px(8), min.y}, max, item.shortcut, palette::faint);
    ImGui::EndDisabled();
    return pressed;
}

bool begin_popup(const char* id) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(8)});
    const bool is_open = ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    return is_open;
}

void divider() {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::Spacing();
}

void begin_header() {
    const ImVec2 min = ImGui::GetWindowPos();
    ImGui::GetWindowDrawList()->AddRectFilled(min, {min.x + ImGui::GetWindowWidth(), min.y + px(header_height)},
                                              palette::header, px(6), ImDrawFlags_RoundCornersTop);
    ImGui::SetCursorPos({0, std::floor((px(header_height) - ImGui::GetFrameHeight()) / 2)});
    // As in a menu bar, each item is followed by a `SameLine`.
    ImGui::GetCurrentWindow()->DC.LayoutType = ImGuiLayoutType_Horizontal;
}

bool tab(const char* icon, std::string_view label, bool selected) {
    const UseFont font{Face::Strong};
    const Pressable item = pressable(label, {text_width(label) + px(46), ImGui::GetFrameHeight()});
    const float top = ImGui::GetWindowPos().y;
    if (selected) {
        ImGui::GetWindowDrawList()->AddRectFilled({item.area.Min.x, top}, {item.area.Max.x, top + px(header_height)},
                                                  palette::panel, px(6), ImDrawFlags_RoundCornersTop);
    }
    const ImU32 ink = selected || item.hovered ? palette::text : palette::faint;
    paint_icon({item.area.Min.x + px(18), item.area.GetCenter().y}, icon, selected ? palette::dim : ink);
    paint_text({item.area.Min.x + px(32), item.area.Min.y}, item.area.Max, label, ink);
    return item.pressed;
}

void align_right(float width) {
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - width - px(6)));
}

void end_header() {
    ImGui::GetCurrentWindow()->DC.LayoutType = ImGuiLayoutType_Vertical;
    ImGui::NewLine();
    ImGui::SetCursorPos({0, px(header_height)});
}

} // namespace troupe::editor::ui
