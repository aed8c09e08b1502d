// The parts of controls.hpp that lay the inspector out.

#include "troupe/editor/inspector/controls.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <format>

namespace troupe::editor::ui {
namespace {

float row_buttons_width(int count) {
    return static_cast<float>(count) * (ImGui::GetFrameHeight() + px(4));
}

/// The same for every row, however far it is indented.
float controls_start() {
    return ImGui::GetWindowPos().x + std::floor(std::max(ImGui::GetWindowWidth() * 0.38F, px(84)));
}

/// True if it was clicked.
bool label_area(const RowLabel& label, std::string_view part, float right) {
    const Scope id{label.name};
    const float width = std::max(right - ImGui::GetCursorScreenPos().x, px(20));
    const bool clicked = ImGui::InvisibleButton("label", {width, ImGui::GetFrameHeight()});
    mark(part);
    return clicked;
}

} // namespace

bool begin_row(const RowLabel& label) {
    const bool clicked = label_area(label, "Label", controls_start() - px(4));
    const ImRect area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    const ImRect reset{{area.Max.x - px(20), area.Min.y}, area.Max};
    const bool offers_reset = label.is_written && ImGui::IsItemHovered();
    const bool on_reset = offers_reset && reset.Contains(ImGui::GetMousePos());
    paint_text(area.Min, {offers_reset ? reset.Min.x : area.Max.x, area.Max.y}, label.text,
               label.is_written ? palette::text : palette::dim);
    if (label.is_written) mark(std::format("{}/Reset", label.name), reset.Min, reset.Max);
    if (offers_reset) {
        const UseFont small{Face::Regular, 0.875F};
        paint_icon(reset.GetCenter(), icon::rotate_ccw, on_reset ? palette::text : palette::faint);
    }
    const bool is_cut = text_width(label.text) > area.GetWidth();
    tooltip(on_reset ? "Reset" : label.hint.empty() && is_cut ? label.text : label.hint);
    ImGui::SameLine(0, px(4));
    ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - row_buttons_width(label.buttons), px(20)));
    return clicked && on_reset;
}

bool fold_row(const RowLabel& label, std::string_view summary, bool starts_open) {
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    const bool clicked = label_area(label, "Fold", right - row_buttons_width(label.buttons));
    bool& is_open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetItemID(), starts_open);
    if (clicked) is_open = !is_open;
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const ImU32 ink = label.is_written || ImGui::IsItemHovered() ? palette::text : palette::dim;
    {
        const UseFont small{Face::Regular, 0.875F};
        paint_icon({min.x + px(5), (min.y + max.y) / 2}, is_open ? icon::chevron_down : icon::chevron_right, ink);
    }
    const float summary_x = std::max(controls_start(), min.x + px(24) + text_width(label.text));
    paint_text({min.x + px(16), min.y}, max, label.text, ink);
    paint_text({summary_x + px(7), min.y}, max, summary, palette::faint);
    tooltip(label.hint);
    return is_open;
}

bool row_button(const char* icon, std::string_view label, bool enabled) {
    ImGui::SameLine(0, px(2));
    return icon_button({.icon = icon, .label = label, .enabled = enabled});
}

void subheading(std::string_view text) {
    const UseFont small{Face::Strong, 0.85F};
    ImGui::Dummy({std::max(ImGui::GetContentRegionAvail().x, 1.0F), px(22)});
    const ImVec2 min{ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y + px(4)};
    const ImVec2 max = ImGui::GetItemRectMax();
    paint_text(min, max, text, palette::faint);
    const float y = std::floor((min.y + max.y) / 2);
    const float left = std::min(min.x + text_width(text) + px(8), max.x);
    ImGui::GetWindowDrawList()->AddRectFilled({left, y}, {max.x, y + 1}, palette::line);
}

} // namespace troupe::editor::ui
