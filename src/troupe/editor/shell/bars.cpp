#include "troupe/editor/shell/bars.hpp"

#include "troupe/editor/console/log_book.hpp"
#include "troupe/editor/ui/commands.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/symbols.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"
#include "troupe/player/counts.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace troupe::editor {
namespace {

std::string_view open_file_name(const Workspace& workspace) {
    return workspace.scene_path().empty() ? "Untitled" : file_name_in(workspace.scene_path());
}

void draw_bar_menu(Commands& commands, const char* title, std::initializer_list<std::string_view> labels) {
    const ui::Scope scope{"Menu"};
    ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, px(9));
    const bool is_open = ImGui::BeginMenu(title);
    ImGui::PopStyleVar();
    if (!is_open) return ui::mark(title);
    commands.draw_menu(labels);
    ImGui::EndMenu();
}

void draw_transport(Context& context) {
    const PlayState state = context.workspace.play_state();
    const float button_width = px(40);
    const float left = std::max(std::floor(ImGui::GetWindowWidth() / 2) - (2 * button_width), ImGui::GetCursorPosX());
    const ImVec2 min{left, ImGui::GetWindowPos().y + px(5)};
    const ImVec2 max{left + (4 * button_width), min.y + px(28)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(min, max, palette::panel, px(6));

    float x = left;
    const auto draw_button = [&](std::string_view label, bool is_on, ImU32 lit) {
        const Command& command = context.commands.find(label);
        const bool is_enabled = !command.is_enabled || command.is_enabled();
        ImGui::SetCursorScreenPos({x, min.y});
        if (ImGui::InvisibleButton(command.label.c_str(), {button_width, max.y - min.y}))
            context.commands.request(label);
        ui::mark(label);
        ui::tooltip(label, command.shortcuts.front());
        const ImVec2 from{x + px(2), min.y + px(2)};
        const ImVec2 to{x + button_width - px(2), max.y - px(2)};
        if (is_on) list.AddRectFilled(from, to, with_alpha(lit, 0.22F), px(4));
        if (is_enabled && ImGui::IsItemHovered()) list.AddRectFilled(from, to, palette::hovered, px(4));
        ui::paint_icon({x + (button_width / 2), (min.y + max.y) / 2}, command.icon,
                       is_on        ? lit
                       : is_enabled ? palette::text
                                    : with_alpha(palette::faint, 0.6F));
        x += button_width;
    };
    draw_button("Play", state == PlayState::Playing, palette::good);
    draw_button("Pause", state == PlayState::Paused, palette::warning);
    draw_button("Step", false, 0);
    draw_button("Stop", false, 0);
}

void draw_open_file(const Workspace& workspace) {
    const float top = ImGui::GetWindowPos().y;
    const float bottom = top + px(top_bar_height);
    const float left = ImGui::GetItemRectMax().x + px(16);
    float right = ImGui::GetWindowWidth() - px(14);
    const auto paint = [&](std::string_view text, ImU32 color, float gap) {
        const float start = std::max(right - ui::text_width(text), left);
        ui::paint_text({start, top}, {right, bottom}, text, color);
        right = start - px(gap);
    };
    if (workspace.is_modified()) {
        ImGui::GetWindowDrawList()->AddCircleFilled({right - px(4), (top + bottom) / 2}, px(3.5F), palette::warning);
        ui::mark("Modified", {right - px(8), top}, {right, bottom});
        right -= px(15);
    }
    paint(open_file_name(workspace), palette::text, 6);
    const Symbol symbol = symbol_of_file(workspace.scene_path().empty() ? "scene.ron" : workspace.scene_path());
    paint(symbol.icon, symbol.color, 6);
    paint(icon::chevron_right, palette::faint, 6);
    paint(workspace.project().name, palette::dim, 0);
}

} // namespace

void draw_top_bar(Context& context) {
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (px(top_bar_height) - ImGui::GetFontSize()) / 2);
    const bool is_shown = ImGui::BeginMenuBar();
    ImGui::PopStyleVar();
    if (!is_shown) return;
    Commands& commands = context.commands;
    draw_bar_menu(commands, "File", {"New Scene", "Open…", "", "Save", "Save As…", "", "Quit"});
    draw_bar_menu(commands, "Edit",
                  {"Undo", "Redo", "", "Cut", "Copy", "Paste", "Duplicate", "Rename", "Delete", "", "Select All",
                   "Select None", "Find"});
    draw_bar_menu(
        commands, "Entity",
        {"Add Entity…", "Add Child…", "Add Component…", "", "Save as Prefab…", "Open Prefab", "Unpack Prefab"});
    draw_bar_menu(commands, "View",
                  {"Frame Selection", "", "Console", "Terminal", "Graph", "Profiler", "", "Larger Text", "Smaller Text",
                   "Usual Text", "", "Reset Layout"});
    draw_bar_menu(commands, "Game", {"Play", "Pause", "Step", "Stop"});
    if (commands.find("Back to Scene").is_enabled()) {
        ImGui::SetCursorScreenPos(
            {ImGui::GetCursorScreenPos().x + px(8), (px(top_bar_height) - ImGui::GetFrameHeight()) / 2});
        if (ui::button("Back to Scene", ui::Tone::Plain, 0, icon::undo)) commands.request("Back to Scene");
    }
    draw_transport(context);
    draw_open_file(context.workspace);
    ImGui::EndMenuBar();
}

bool draw_status_bar(Context& context, const LogBook& log, double frame_seconds) {
    const ui::UseFont small{ui::Face::Regular, 0.9F};
    const ui::Scope scope{"Status"};
    Workspace& workspace = context.workspace;
    const std::size_t errors = log.count_of(LogLevel::Error);
    const std::size_t warnings = log.count_of(LogLevel::Warn);
    ImGui::BeginGroup();
    ui::label(std::format("{} {}", icon::circle_alert, errors), errors > 0 ? palette::error : palette::faint);
    ImGui::SameLine(0, px(10));
    ui::label(std::format("{} {}", icon::triangle_alert, warnings), warnings > 0 ? palette::warning : palette::faint);
    ImGui::EndGroup();
    const bool clicked = ImGui::IsItemClicked();
    ui::mark("Problems");
    ui::tooltip(std::format("{} and {} in the Console", player::counted(errors, "error"),
                            player::counted(warnings, "warning")));

    std::string facts = player::counted(workspace.app().scene().size(), "entity", "entities");
    if (const std::size_t count = workspace.selection().entities().size(); count > 1) {
        facts = std::format("{}     {}", player::counted(count, "selected", "selected"), facts);
    }
    if (const PlayState state = workspace.play_state(); state != PlayState::Stopped) {
        ImGui::SameLine(0, px(18));
        const bool is_playing = state == PlayState::Playing;
        ui::label(is_playing ? "Playing" : "Paused", is_playing ? palette::good : palette::warning);
        ImGui::SameLine(0, px(8));
        ui::label("Stop undoes all that changes now.", palette::faint);
        facts += std::format("     frame {}", workspace.app().time().frame);
        if (is_playing) facts += std::format("     {:.0f} fps", 1 / frame_seconds);
    }
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - ui::text_width(facts) - px(14)));
    ui::label(facts, palette::faint);
    return clicked;
}

std::string window_title(const Workspace& workspace) {
    return std::format("{}{} - {} - Troupe", workspace.is_modified() ? "*" : "", open_file_name(workspace),
                       workspace.project().name);
}

} // namespace troupe::editor
