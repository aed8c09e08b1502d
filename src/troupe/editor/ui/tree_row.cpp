#include "troupe/editor/ui/tree_row.hpp"

#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <string>

namespace troupe::editor::ui {
namespace {

constexpr float tree_row_height = 23;
constexpr float tree_indent = 15;

void scroll_near_edges() {
    if (!ImGui::IsDragDropActive() || !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return;
    const float from_top = ImGui::GetMousePos().y - ImGui::GetWindowPos().y;
    const float step = px(500) * ImGui::GetIO().DeltaTime;
    if (from_top < px(10)) ImGui::SetScrollY(ImGui::GetScrollY() - step);
    if (from_top > ImGui::GetWindowHeight() - px(10)) ImGui::SetScrollY(ImGui::GetScrollY() + step);
}

} // namespace

TreeRowState tree_row(const TreeRow& row) {
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    const bool clicked = ImGui::InvisibleButton("row", {width, px(tree_row_height)});
    mark(row.label);
    TreeRowState state{
        .is_hovered = ImGui::IsItemHovered(), .min = ImGui::GetItemRectMin(), .max = ImGui::GetItemRectMax()};
    // A very deep row keeps some room for its label.
    const float left = state.min.x + std::min(static_cast<float>(row.depth) * px(tree_indent), width * 0.6F);
    const float middle = (state.min.y + state.max.y) / 2;
    state.label_x = left + px(41);

    const float press_x = ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left].x;
    const bool on_arrow = row.is_open && press_x >= left && press_x < left + px(19);
    state.toggled = on_arrow && ImGui::IsItemClicked();
    state.pressed = !on_arrow && ImGui::IsItemClicked();
    state.double_clicked = state.pressed && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    state.released = !on_arrow && clicked && !ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Left);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (row.is_selected) list.AddRectFilled(state.min, state.max, palette::selected, px(4));
    if (state.is_hovered) list.AddRectFilled(state.min, state.max, palette::hovered, px(4));
    if (row.is_open) {
        const UseFont small{Face::Regular, 0.875F};
        paint_icon({left + px(10), middle}, *row.is_open ? icon::chevron_down : icon::chevron_right, palette::dim);
        mark(std::string{row.label} + "/Arrow", {left, state.min.y}, {left + px(19), state.max.y});
    }
    paint_icon({left + px(28), middle}, row.symbol.icon, row.symbol.color);
    const ImVec2 end{state.max.x - row.reserved - px(4), state.max.y};
    paint_text({state.label_x, state.min.y}, end, row.label, row.color);
    const float detail_x = state.label_x + text_width(row.label) + px(8);
    if (end.x - detail_x > px(24)) paint_text({detail_x, state.min.y}, end, row.detail, palette::faint);
    return state;
}

void begin_rows(std::size_t count, std::optional<std::size_t> reveal, FunctionRef<void(std::size_t)> draw) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(5), px(2)});
    ImGui::BeginChild("rows", {0, 0}, ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    const float height = px(tree_row_height);
    if (reveal) {
        const float top = static_cast<float>(*reveal) * height;
        ImGui::SetScrollY(
            std::max(std::min(ImGui::GetScrollY(), top), top + height + px(4) - ImGui::GetWindowHeight()));
    }
    scroll_near_edges();

    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), height);
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) draw(static_cast<std::size_t>(row));
    }
    ImGui::PopStyleVar();
}

bool rest_of_rows() {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const bool clicked = ImGui::InvisibleButton("rest", {std::max(room.x, 1.0F), std::max(room.y, px(16))});
    mark("(rest)");
    return clicked;
}

void drag_preview(Symbol symbol, std::string_view text) {
    label(symbol.icon, symbol.color);
    ImGui::SameLine();
    label(text);
}

} // namespace troupe::editor::ui
