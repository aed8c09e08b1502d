#include "troupe/editor/terminal/view/screen_view.hpp"

#include "troupe/editor/terminal/keys.hpp"
#include "troupe/editor/terminal/screen/emulator.hpp"
#include "troupe/editor/ui/gui_state.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/platform/window.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace troupe::editor::terminal {
namespace {

ImVec2 screen_padding() {
    return {px(8), px(4)};
}

} // namespace

TerminalSize ScreenView::size_of_room() {
    const ImVec2 room =
        ImGui::GetContentRegionAvail() - screen_padding() - ImVec2{ImGui::GetStyle().ScrollbarSize, screen_padding().y};
    const ImVec2 cells = room / CellPainter{}.cell_size();
    return {std::max(static_cast<int>(cells.y), 2), std::max(static_cast<int>(cells.x), 2)};
}

std::int64_t ScreenView::top_line() const {
    const Grid& grid = emulator_.grid();
    return std::clamp(scrolled_to_.value_or(grid.top()), grid.first(), grid.top());
}

void ScreenView::scroll_by(std::int64_t lines) {
    const std::int64_t wanted = top_line() + lines;
    scrolled_to_ = wanted < emulator_.grid().top() ? std::optional{wanted} : std::nullopt;
}

void ScreenView::return_to_cursor() {
    scrolled_to_.reset();
    selection_ = {};
    anchor_.reset();
}

void ScreenView::copy() const {
    if (!selection_.empty()) window_.set_clipboard(text_in(emulator_.grid(), selection_));
}

void ScreenView::paste() {
    emulator_.paste(window_.clipboard());
    return_to_cursor();
}

void ScreenView::type(std::string_view text) {
    emulator_.type(text);
    return_to_cursor();
}

bool ScreenView::take_key(const window_event::Keystroke& stroke) {
    const bool is_shifted = stroke.shift && !stroke.alt;
    const char letter = is_shifted && stroke.ctrl ? chord_character(stroke) : '\0';
    const std::string_view name = is_shifted && !stroke.ctrl ? stroke.key.name() : "";
    if (letter == 'C' || letter == 'c') {
        copy();
    } else if (letter == 'V' || letter == 'v' || name == "Insert") {
        paste();
    } else if (name.starts_with("Page") && !emulator_.modes().is_alternate) {
        const int page = emulator_.grid().size().rows - 1;
        scroll_by(name == "PageUp" ? -page : page);
    } else if (send_key(emulator_, stroke)) {
        return_to_cursor();
    } else {
        return false;
    }
    return true;
}

void ScreenView::draw(bool has_focus) {
    const Grid& grid = emulator_.grid();
    if (grid.size() != size_seen_ || emulator_.modes().is_alternate != was_alternate_) return_to_cursor();
    size_seen_ = grid.size();
    was_alternate_ = emulator_.modes().is_alternate;

    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 max = min + ImGui::GetContentRegionAvail();
    const float bar_left = max.x - ImGui::GetStyle().ScrollbarSize;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(min, max, default_paper, px(6), ImDrawFlags_RoundCornersBottom);
    ImGui::InvisibleButton("screen", ImMax(ImVec2{bar_left, max.y} - min, {1, 1}));
    ui::mark("Screen");

    const CellPainter painter;
    Sight sight{ImFloor(min + screen_padding()), painter.cell_size(), top_line()};
    const bool is_hovered = ImGui::IsItemHovered();
    // Shift takes the pointer back from a program that has asked for it.
    const bool is_reported = emulator_.modes().wants_mouse && !ImGui::GetIO().KeyShift && !anchor_;
    report_pointer(sight, is_hovered && is_reported);
    if (!is_reported) follow_selecting(sight);
    if (is_hovered) follow_wheel(is_reported);
    if (is_hovered && !is_reported) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
        if (ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup("screen menu");
    }
    draw_scrollbar({bar_left, min.y}, max);
    draw_menu();

    sight.top_line = top_line();
    paint_screen(painter, emulator_, sight, selection_, has_focus);
    mark_lines(sight);
    if (!has_focus) return;
    // The window sends text only while something asks for it.
    ImGuiPlatformImeData& text_input = ImGui::GetCurrentContext()->PlatformImeData;
    text_input.WantVisible = true;
    text_input.InputPos = sight.point_of(emulator_.cursor());
    text_input.InputLineHeight = sight.cell_size.y;
}

void ScreenView::draw_scrollbar(ImVec2 min, ImVec2 max) {
    const Grid& grid = emulator_.grid();
    if (grid.top() == grid.first()) return;
    const std::int64_t before = top_line() - grid.first();
    ImS64 after = before;
    ImGui::ScrollbarEx({min, max}, ImGui::GetID("scrollbar"), ImGuiAxis_Y, &after, grid.size().rows,
                       grid.end() - grid.first(), ImDrawFlags_RoundCornersBottomRight);
    ui::mark("Scrollbar", min, max);
    if (after != before) scroll_by(after - before);
}

void ScreenView::draw_menu() {
    if (!ui::begin_popup("screen menu")) return;
    const Grid& grid = emulator_.grid();
    if (ui::menu_item({icon::copy, "Copy", "Ctrl+Shift+C", !selection_.empty()})) copy();
    if (ui::menu_item({icon::clipboard_paste, "Paste", "Ctrl+Shift+V"})) paste();
    if (ui::menu_item({.label = "Select All"})) selection_ = {{grid.first(), 0}, {grid.end() - 1, grid.size().columns}};
    ui::divider();
    if (ui::menu_item({.icon = icon::trash, .label = "Clear Scrollback"})) emulator_.forget_history();
    ImGui::EndPopup();
}

/// Each by its text, and as wide as the whole line.
void ScreenView::mark_lines(const Sight& sight) const {
    if (GuiState::current().landmarks == nullptr) return;
    const Grid& grid = emulator_.grid();
    for (std::int64_t line = sight.top_line; line < sight.top_line + grid.size().rows; ++line) {
        ui::mark("Screen/" + text_of_line(grid, line), sight.point_of({line, 0}),
                 sight.point_of({line + 1, grid.size().columns}));
    }
}

} // namespace troupe::editor::terminal
