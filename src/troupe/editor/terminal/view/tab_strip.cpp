#include "troupe/editor/terminal/view/tab_strip.hpp"

#include "troupe/editor/terminal/screen/cell.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace troupe::editor::terminal {
namespace {

/// An invisible button at the cursor, which stays on the line. Gives its top left.
ImVec2 strip_button(std::string_view name, ImVec2 size) {
    const ImVec2 min = ImGui::GetCursorScreenPos();
    ImGui::InvisibleButton("button", size);
    ui::mark(name);
    ImGui::SetCursorScreenPos({min.x + size.x, min.y});
    return min;
}

bool is_button_let_go() {
    return ImGui::IsItemDeactivated() && ImGui::IsItemHovered();
}

void draw_one_tab(const TabLabel& label, std::size_t index, ImVec2 size, bool is_shown, bool has_focus,
                  TabWishes& wishes) {
    const ui::Scope scope{std::format("Tab {}", index + 1)};
    const float close_width = is_shown || size.x > px(70) ? std::min(px(24), size.x / 2) : 0;
    const ImVec2 min = strip_button(label.text, {size.x - close_width, size.y});
    const ImVec2 max = min + size;
    if (ImGui::IsItemActivated()) wishes.show = index;
    if (ImGui::IsItemClicked(ImGuiMouseButton_Middle)) wishes.close = index;
    const ImU32 ink = is_shown || ImGui::IsItemHovered() ? palette::text : palette::dim;
    if (ui::text_width(label.text) > size.x - close_width - px(28)) ui::tooltip(label.text);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (is_shown) list.AddRectFilled(min, max, default_paper, px(5), ImDrawFlags_RoundCornersTop);
    if (is_shown && has_focus) list.AddRectFilled(min, {max.x, min.y + px(2)}, palette::accent, px(1));
    const float middle = (min.y + max.y) / 2;
    if (size.x - close_width > px(22)) ui::paint_icon({min.x + px(15), middle}, label.icon, palette::faint);
    ui::paint_text({min.x + px(28), min.y}, {max.x - close_width, max.y}, label.text, ink);
    if (close_width == 0) return;

    ImGui::PushID("close");
    strip_button("Close", {close_width, size.y});
    ImGui::PopID();
    if (is_button_let_go()) wishes.close = index;
    ui::paint_icon({max.x - (close_width / 2), middle}, icon::x,
                   ImGui::IsItemHovered() ? palette::text : palette::faint);
}

} // namespace

TabWishes draw_tab_strip(std::span<const TabLabel> tabs, std::size_t shown, bool has_focus) {
    const ui::UseFont font{ui::Face::Regular, 0.92F};
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 add_size{ui::text_width("Shell") + px(38), px(25)};
    const float room = ImGui::GetContentRegionAvail().x - add_size.x - px(6);
    const float widest = std::clamp(std::floor(room / std::max(static_cast<float>(tabs.size()), 1.0F)), px(8), px(240));
    ImGui::SetCursorScreenPos(corner + ImVec2{px(6), px(4)});

    TabWishes wishes;
    for (std::size_t index = 0; index < tabs.size(); ++index) {
        const float width = std::min(std::max(std::ceil(ui::text_width(tabs[index].text)), px(30)) + px(56), widest);
        draw_one_tab(tabs[index], index, {width, add_size.y}, index == shown, has_focus, wishes);
    }
    const ImVec2 min = strip_button("+ Shell", add_size);
    wishes.add_shell = is_button_let_go();
    const ImU32 ink = ImGui::IsItemHovered() ? palette::text : palette::faint;
    ui::paint_icon({min.x + px(16), min.y + (add_size.y / 2)}, icon::plus, ink);
    ui::paint_text({min.x + px(27), min.y}, min + add_size, "Shell", ink);
    ImGui::SetCursorScreenPos({corner.x, min.y + add_size.y});
    return wishes;
}

} // namespace troupe::editor::terminal
