// The parts of screen_view.hpp that follow the pointer.

#include "troupe/editor/terminal/screen/emulator.hpp"
#include "troupe/editor/terminal/view/screen_view.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::editor::terminal {
namespace {

constexpr float lines_per_wheel_step = 3;
/// In lines a second, for each line that a drag is past the edge.
constexpr float drag_scroll_speed = 12;

VTermModifier held_modifiers() {
    const ImGuiIO& io = ImGui::GetIO();
    return static_cast<VTermModifier>((io.KeyAlt ? VTERM_MOD_ALT : 0) | (io.KeyCtrl ? VTERM_MOD_CTRL : 0));
}

/// Adds to `rest`, and takes its whole part out.
int take_whole(float& rest, float more) {
    float whole = 0;
    rest = std::modf(rest + more, &whole);
    return static_cast<int>(whole);
}

} // namespace

Place ScreenView::pointed_at(const Sight& sight, float shift) const {
    const TerminalSize size = emulator_.grid().size();
    const ImVec2 cells = (ImGui::GetMousePos() - sight.corner) / sight.cell_size;
    return {sight.top_line + static_cast<int>(std::clamp(cells.y, 0.0F, static_cast<float>(size.rows - 1))),
            static_cast<int>(std::clamp(cells.x + shift, 0.0F, static_cast<float>(size.columns - 1) + (2 * shift)))};
}

void ScreenView::report_pointer(const Sight& sight, bool is_hovered) {
    if (is_hovered || std::ranges::contains(reported_buttons_, true)) {
        const Place place = pointed_at(sight);
        emulator_.move_mouse(static_cast<int>(place.line - sight.top_line), place.column, held_modifiers());
    }
    constexpr std::array numbers{1, 3, 2};
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const auto button = static_cast<ImGuiMouseButton>(index);
        bool& is_down = reported_buttons_[index];
        if (is_down ? ImGui::IsMouseDown(button) : !is_hovered || !ImGui::IsMouseClicked(button)) continue;
        is_down = !is_down;
        emulator_.press_mouse(numbers[index], is_down, held_modifiers());
        return_to_cursor();
    }
}

void ScreenView::follow_selecting(const Sight& sight) {
    const Grid& grid = emulator_.grid();
    const auto pointed_unit = [&] {
        if (unit_ == Unit::Word) return word_at(grid, pointed_at(sight));
        if (unit_ == Unit::Line) return line_at(grid, pointed_at(sight));
        // The nearest edge between two characters.
        Place edge = pointed_at(sight, 0.5F);
        if (grid.cell(edge).width == 0) --edge.column;
        return TextSpan{edge, edge};
    };
    if (ImGui::IsItemActivated()) {
        unit_ = static_cast<Unit>((std::max(ImGui::GetMouseClickedCount(ImGuiMouseButton_Left), 1) - 1) % 3);
        anchor_ = pointed_unit();
    }
    if (!anchor_) return;
    const TextSpan pointed = pointed_unit();
    selection_ = {std::min(anchor_->from, pointed.from), std::max(anchor_->to, pointed.to)};
    if (!ImGui::IsItemActive()) return anchor_.reset();

    const float y = ImGui::GetMousePos().y;
    const float past = y - std::clamp(y, ImGui::GetItemRectMin().y, ImGui::GetItemRectMax().y);
    const float lines =
        std::clamp(past / sight.cell_size.y, -20.0F, 20.0F) * drag_scroll_speed * ImGui::GetIO().DeltaTime;
    if (lines != 0) scroll_by(take_whole(drag_rest_, lines));
}

void ScreenView::follow_wheel(bool is_reported) {
    const int up = take_whole(wheel_rest_, ImGui::GetIO().MouseWheel * (is_reported ? 1 : lines_per_wheel_step));
    if (up == 0) return;
    if (!is_reported && !emulator_.modes().is_alternate) return scroll_by(-up);
    for (int step = 0; step < std::abs(up); ++step) {
        // A pager has no history of ours to scroll, and does know the arrows.
        is_reported ? emulator_.press_mouse(up > 0 ? 4 : 5, true, held_modifiers())
                    : emulator_.press(up > 0 ? VTERM_KEY_UP : VTERM_KEY_DOWN, VTERM_MOD_NONE);
    }
}

} // namespace troupe::editor::terminal
