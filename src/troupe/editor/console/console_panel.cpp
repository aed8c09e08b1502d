#include "troupe/editor/console/console_panel.hpp"

#include "troupe/editor/console/log_row.hpp"
#include "troupe/editor/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace troupe::editor {
namespace {

struct LevelSwitch {
    LogLevel level;
    const char* name;
};

constexpr std::array<LevelSwitch, 4> level_switches{
    {{LogLevel::Error, "Errors"}, {LogLevel::Warn, "Warnings"}, {LogLevel::Info, "Info"}, {LogLevel::Debug, "Debug"}}};

float level_switch_width(std::size_t rows) {
    const ui::UseFont font{ui::Face::Regular, log_font_size};
    return px(33) + ui::text_width(short_count(rows));
}

/// True if it was clicked.
bool draw_level_switch(const LevelSwitch& control, std::size_t rows, bool is_on) {
    const bool clicked = ImGui::InvisibleButton(control.name, {level_switch_width(rows), ImGui::GetFrameHeight()});
    ui::mark(control.name);
    ui::tooltip(control.name, "Ctrl+click shows only these");
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (is_on) list.AddRectFilled(min, max, with_alpha(palette::control, 0.7F), px(4));
    if (ImGui::IsItemHovered()) list.AddRectFilled(min, max, palette::hovered, px(4));

    const ui::UseFont font{ui::Face::Regular, log_font_size};
    const Symbol symbol = symbol_of_level(control.level);
    const ImU32 off = with_alpha(palette::faint, 0.7F);
    const ImU32 lit = rows > 0 && control.level >= LogLevel::Warn ? symbol.color : palette::dim;
    ui::paint_icon({min.x + px(13), (min.y + max.y) / 2}, symbol.icon, is_on ? lit : off);
    ui::paint_text({min.x + px(25), min.y}, max, short_count(rows),
                   !is_on     ? off
                   : rows > 0 ? palette::text
                              : palette::dim);
    return clicked;
}

/// Shows that level alone, or all again if it already is alone.
void single_out(LogFilter& filter, LogLevel level) {
    decltype(filter.levels) alone{};
    alone[std::to_underlying(level)] = true;
    filter.levels = filter.levels == alone ? LogFilter{}.levels : alone;
}

} // namespace

ConsolePanel::ConsolePanel(Context& context, LogBook& book)
    : context_(context), book_(book), list_(context, book), prompt_(context, book),
      play_watch_(context.workspace.on_app_ending([this](App& /*game*/) {
          book_.end_play([this](Entity entity) { return context_.workspace.counterpart_of(entity); });
      })),
      times_opened_(context.workspace.times_opened()) {}

bool ConsolePanel::update() {
    const bool has_printed = prompt_.update();
    follow_open_file();
    book_.end_frame();
    return std::exchange(revision_seen_, book_.revision()) != book_.revision() || has_printed;
}

void ConsolePanel::follow_open_file() {
    const Workspace& workspace = context_.workspace;
    if (std::exchange(times_opened_, workspace.times_opened()) != workspace.times_opened()) book_.settle_scene();
    const Diagnostic* error = workspace.load_error();
    if (error != nullptr && load_error_ == *error) return;
    if (load_error_) book_.settle(load_error_->file);
    load_error_ = error != nullptr ? std::optional{*error} : std::nullopt;
}

void ConsolePanel::draw_tools() {
    const float buttons = 2 * (ImGui::GetFrameHeight() + px(2) + ImGui::GetStyle().ItemSpacing.x);
    const float room = ImGui::GetWindowWidth() - ImGui::GetCursorPosX() - buttons - px(6);
    const float search_width = std::clamp(room, px(60), px(240));
    ui::align_right(search_width + buttons);
    if (std::exchange(wants_search_, false)) ImGui::SetKeyboardFocusHere();
    ui::search_field(filter_.search, "Search", search_width);
    if (ui::icon_button({.icon = icon::copy, .label = "Copy", .enabled = !book_.entries().empty()})) list_.copy();
    if (ui::icon_button({.icon = icon::trash, .label = "Clear", .shortcut = "Ctrl+L"})) book_.clear();
}

void ConsolePanel::draw() {
    if (ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows)) follow_keys();
    const float bar_height = ImGui::GetFrameHeight() + px(10);
    const float bar_top = std::max(ImGui::GetWindowHeight() - bar_height, ImGui::GetCursorPosY());
    list_.draw(filter_, bar_top - ImGui::GetCursorPosY());
    ImGui::SetCursorPos({px(6), bar_top + px(4)});
    draw_bottom_bar();
}

void ConsolePanel::follow_keys() {
    if (ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_F)) wants_search_ = true;
    if (ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_L)) book_.clear();
    const bool copies = ImGui::IsAnyItemActive() || list_.has_selection();
    if (ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_C) && !copies) prompt_.stop();
}

void ConsolePanel::draw_bottom_bar() {
    const float gap = px(3);
    float switches_width = 0;
    for (const LevelSwitch& control : level_switches) {
        switches_width += gap + level_switch_width(book_.rows_of(control.level));
    }
    if (prompt_.draw(ImGui::GetWindowWidth() - switches_width - px(12) - gap)) {
        filter_.search.clear();
        list_.follow_end();
    }
    for (const LevelSwitch& control : level_switches) {
        ImGui::SameLine(0, control.level == level_switches.front().level ? 2 * gap : gap);
        bool& is_on = filter_.levels[std::to_underlying(control.level)];
        if (!draw_level_switch(control, book_.rows_of(control.level), is_on)) continue;
        if (ImGui::GetIO().KeyCtrl) {
            single_out(filter_, control.level);
        } else {
            is_on = !is_on;
        }
    }
}

} // namespace troupe::editor
