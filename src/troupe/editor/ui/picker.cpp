#include "troupe/editor/ui/picker.hpp"

#include "troupe/editor/ui/gui_state.hpp"
#include "troupe/editor/ui/search.hpp"
#include "troupe/editor/ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::editor::ui {
namespace {

constexpr float picker_width = 300;
constexpr float picker_row_height = 25;
constexpr std::size_t most_picker_rows = 16;

struct PickerRow {
    const Choice* choice = nullptr;
    bool is_heading = false;
};

std::vector<PickerRow> picker_rows(const std::vector<Choice>& choices, const SearchQuery& query) {
    std::vector<PickerRow> rows;
    std::string_view heading;
    for (const Choice& choice : choices) {
        const std::string searched =
            std::format("{} {} {} {}", choice.label, choice.value, choice.detail, choice.heading);
        if (!query.matches(searched)) continue;
        if (query.empty() && choice.heading != heading) rows.push_back({&choice, true});
        heading = choice.heading;
        rows.push_back({&choice});
    }
    if (!query.empty()) {
        std::ranges::stable_sort(rows, {}, [&](const PickerRow& row) {
            return std::min(query.rank(row.choice->label), query.rank(row.choice->value));
        });
    }
    return rows;
}

/// Follows the arrows, over the headings. True if it moved.
bool move_highlight(std::size_t& lit, const std::vector<PickerRow>& rows) {
    if (rows.empty()) return false;
    const bool up = ImGui::IsKeyPressed(ImGuiKey_UpArrow);
    const bool down = ImGui::IsKeyPressed(ImGuiKey_DownArrow);
    const std::size_t step = up ? rows.size() - 1 : 1;
    lit = (std::min(lit, rows.size() - 1) + (up || down ? step : 0)) % rows.size();
    if (rows[lit].is_heading) lit = (lit + step) % rows.size();
    return up || down;
}

/// True if it was clicked.
bool draw_picker_row(const PickerRow& row, std::size_t index, std::size_t& lit) {
    const Choice& choice = *row.choice;
    ImGui::PushID(static_cast<int>(index));
    const bool clicked = ImGui::InvisibleButton("row", {ImGui::GetContentRegionAvail().x, px(picker_row_height)});
    ImGui::PopID();
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    if (row.is_heading) {
        const UseFont small{Face::Strong, 0.85F};
        paint_text({min.x + px(6), min.y + px(5)}, max, choice.heading, palette::faint);
        return false;
    }
    mark(choice.value);
    const ImVec2 motion = ImGui::GetIO().MouseDelta;
    if (ImGui::IsItemHovered() && (motion.x != 0 || motion.y != 0)) lit = index;
    if (lit == index) ImGui::GetWindowDrawList()->AddRectFilled(min, max, palette::selected, px(4));
    if (choice.icon != nullptr) paint_icon({min.x + px(14), (min.y + max.y) / 2}, choice.icon, palette::dim);
    const float left = min.x + px(choice.icon != nullptr ? 29 : 8);
    paint_text({left, min.y}, max, choice.label);
    const float right = max.x - px(8);
    paint_text({std::max(left + text_width(choice.label) + px(12), right - text_width(choice.detail)), min.y},
               {right, max.y}, choice.detail, lit == index ? palette::dim : palette::faint);
    return clicked;
}

const Choice* draw_picker_list(const std::vector<PickerRow>& rows, std::size_t& lit, float height) {
    const Choice* chosen = nullptr;
    const bool moved = move_highlight(lit, rows);
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
    ImGui::BeginChild("rows", {px(picker_width), height});
    if (moved) {
        const float top = static_cast<float>(lit) * px(picker_row_height);
        ImGui::SetScrollY(std::max(std::min(ImGui::GetScrollY(), top), top + px(picker_row_height) - height));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()), px(picker_row_height));
    while (clipper.Step()) {
        for (auto index = static_cast<std::size_t>(clipper.DisplayStart); std::cmp_less(index, clipper.DisplayEnd);
             ++index) {
            if (draw_picker_row(rows[index], index, lit)) chosen = rows[index].choice;
        }
    }
    if (rows.empty()) label("  Nothing matches.", palette::faint);
    ImGui::EndChild();
    ImGui::PopStyleVar();
    const bool entered = ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false);
    return entered && !rows.empty() ? rows[lit].choice : chosen;
}

} // namespace

std::optional<std::string> picker(const char* id, std::string_view hint, FunctionRef<std::vector<Choice>()> list) {
    if (!begin_popup(id)) return std::nullopt;
    GuiState& gui = GuiState::current();
    std::optional<std::string> result;
    {
        // Only one is ever open, so its landmarks are the same wherever it came from.
        const std::string outer = std::exchange(gui.scope, "Picker/");
        if (ImGui::IsWindowAppearing()) {
            gui.picker_query.clear();
            gui.picker_row = 0;
            ImGui::SetKeyboardFocusHere();
        }
        if (search_field(gui.picker_query, hint, px(picker_width))) gui.picker_row = 0;
        ImGui::Spacing();
        const std::vector<Choice> choices = list();
        // The height ignores the query, so that the popup holds still as the user types.
        const std::size_t lines = std::clamp(picker_rows(choices, SearchQuery{""}).size(), 1UZ, most_picker_rows);
        const Choice* chosen = draw_picker_list(picker_rows(choices, SearchQuery{gui.picker_query}), gui.picker_row,
                                                static_cast<float>(lines) * px(picker_row_height));
        if (chosen != nullptr) result = chosen->value;
        gui.scope = outer;
    }
    if (result) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return result;
}

void open_at(const char* id, ImVec2 corner) {
    ImGui::OpenPopup(id);
    // ImGui keeps a popup on the screen only if it chose the place itself, starting from this one.
    ImGui::GetCurrentContext()->OpenPopupStack.back().OpenPopupPos = corner;
}

void open_below(const char* id) {
    open_at(id, {ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + px(3)});
}

} // namespace troupe::editor::ui
