#include "troupe/editor/shell/panels.hpp"

#include "troupe/editor/console/console_panel.hpp"
#include "troupe/editor/nodes/graph_panel.hpp"
#include "troupe/editor/profiler/profiler_panel.hpp"
#include "troupe/editor/terminal/terminal_panel.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/problems.hpp"
#include "troupe/editor/ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace troupe::editor {

Panels::Panels(Context& context, Gpu& gpu, LogBook& log)
    : context_(context), scripts_(context.workspace), viewport_(context, gpu),
      hierarchy_(context, scripts_, [this] { return viewport_.spawn_point(); }), inspector_(context, scripts_),
      assets_(context) {
    tools_.push_back(std::make_unique<ConsolePanel>(context, log));
    auto terminal = std::make_unique<TerminalPanel>(context, log);
    terminal_ = terminal.get();
    tools_.push_back(std::move(terminal));
    tools_.push_back(std::make_unique<nodes::GraphPanel>(context));
    tools_.push_back(std::make_unique<ProfilerPanel>(context));
    shown_tool_ = tools_.front().get();
    add_commands();
}

void Panels::add_commands() {
    Workspace& workspace = context_.workspace;
    const std::function<bool()> has_selection = [&workspace] { return !workspace.selection().empty(); };
    const auto add = [&](std::string label, const char* glyph, std::vector<std::string_view> shortcuts,
                         std::function<void()> run, std::function<bool()> is_enabled = {}) {
        context_.commands.add(
            {std::move(label), glyph, std::move(shortcuts), KeyFocus::Scene, std::move(run), std::move(is_enabled)});
    };
    add("Add Entity…", icon::plus, {"Shift+A"}, [this] { hierarchy_.open_add_menu({}); });
    add(
        "Add Child…", icon::corner_down_right, {},
        [this] { hierarchy_.open_add_menu(context_.workspace.selection().primary()); }, has_selection);
    add("Add Component…", icon::component, {"Shift+C"}, [this] { inspector_.open_component_menu(); }, has_selection);
    add("Rename", icon::pencil, {"F2"}, [this] { hierarchy_.begin_rename(); }, has_selection);
    add("Select All", nullptr, {"Ctrl+A"}, [this] { hierarchy_.select_all(); });
    add("Find", icon::search, {"Ctrl+F"}, [this] { hierarchy_.begin_search(); });
    add("Frame Selection", icon::focus, {"F"}, [this] { viewport_.frame_selection(); });
    for (const std::unique_ptr<ToolPanel>& tool : tools_) {
        add(std::string{tool->title()}, tool->icon(), {}, [this, title = tool->title()] { show_tool(title); });
    }
}

bool Panels::update() {
    scripts_.update();
    bool has_news = viewport_.is_changing();
    for (const std::unique_ptr<ToolPanel>& tool : tools_) has_news |= tool->update();
    // A game that starts is there to be seen.
    const bool has_started = context_.workspace.play_state() != PlayState::Stopped;
    if (std::exchange(had_started_, has_started) != has_started && has_started) are_tools_maximised_ = false;
    return has_news;
}

bool Panels::take_event(const WindowEvent& event) {
    if (tools_have_focus_ && shown_tool_->take_event(event)) return true;
    if (!viewport_.give_to_game(event)) return false;
    // ImGui does not hear of this click, and so would leave the focus where it is.
    const auto* button = std::get_if<window_event::Button>(&event);
    if (button != nullptr && button->down && button->button.device() == InputButton::Device::Mouse) {
        was_game_clicked_ = true;
        tools_have_focus_ = false;
    }
    return true;
}

std::string Panels::busy_program() const {
    return terminal_->busy_program();
}

KeyFocus Panels::key_focus() const {
    if (viewport_.owns_keyboard()) return KeyFocus::Game;
    const KeyFocus panel = tools_have_focus_    ? shown_tool_->key_focus()
                           : assets_have_focus_ ? KeyFocus::OtherPanel
                                                : KeyFocus::Scene;
    if (ImGui::GetIO().WantTextInput) return std::max(panel, KeyFocus::TextField);
    // In the middle of a drag, the keys are that control's.
    return ImGui::IsAnyItemActive() ? std::max(panel, KeyFocus::Game) : panel;
}

void Panels::show_tool(std::string_view title) {
    shown_tool_ = std::ranges::find(tools_, title, &ToolPanel::title)->get();
    Layout& layout = context_.preferences.layout;
    layout.bottom_height = std::max(layout.bottom_height, shown_tool_->useful_height());
    tools_want_focus_ = true;
}

bool Panels::open(const std::string& path, std::uint32_t line) {
    // From the last, since the Terminal takes any text file, and those after it know kinds of their own.
    const auto asked = tools_ | std::views::reverse;
    const auto taker = std::ranges::find_if(asked, [&](const auto& tool) { return tool->open(path, line); });
    if (taker != asked.end()) show_tool((*taker)->title());
    return taker != asked.end();
}

std::vector<std::string> Panels::unsaved_files() const {
    std::vector<std::string> files;
    for (const std::unique_ptr<ToolPanel>& tool : tools_) files.append_range(tool->unsaved_files());
    return files;
}

Outcome<> Panels::save_all() {
    for (const std::unique_ptr<ToolPanel>& tool : tools_) {
        if (Outcome<> saved = tool->save_all(); !saved) return saved;
    }
    return {};
}

bool Panels::draw_panel(std::string_view name, PanelArea area, FunctionRef<void()> content) {
    const ui::Scope scope{name};
    ImGui::SetCursorScreenPos(area.min);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::panel);
    ImGui::BeginChild("panel", {std::max(area.max.x - area.min.x, 1.0F), std::max(area.max.y - area.min.y, 1.0F)}, 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleColor();
    ui::mark("Panel", area.min, area.max);
    content();
    const bool has_focus = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
    ImGui::Dummy({0, 0});
    ImGui::EndChild();
    return has_focus;
}

PanelArea Panels::draw(PanelArea room) {
    const PanelAreas areas = lay_out_panels(context_.preferences.layout, room, are_tools_maximised_);
    // The inspector comes first, so that what was typed in it takes effect before a click elsewhere selects another.
    draw_panel("Inspector", areas.inspector, [this] { inspector_.draw(); });
    if (!are_tools_maximised_) draw_panel("Viewport", areas.viewport, [this] { draw_viewport(); });
    draw_panel("Hierarchy", areas.hierarchy, [this] {
        // After a file has been dropped into the scene, Delete is meant for the new entity.
        const std::uint64_t revision = context_.workspace.selection().revision();
        const bool is_new = std::exchange(selection_seen_, revision) != revision;
        if (is_new && assets_have_focus_ && !ImGui::IsAnyItemActive()) ImGui::SetWindowFocus();
        hierarchy_.draw();
    });
    assets_have_focus_ = draw_panel("Assets", areas.assets, [this] { assets_.draw(); });
    tools_have_focus_ = draw_panel("Tools", areas.tools, [this] { draw_tools(); });
    settle_focus();
    return are_tools_maximised_ ? areas.tools : areas.viewport;
}

void Panels::settle_focus() {
    // A game that a program in the terminal has started must not take the pointer from under the typist.
    if (tools_have_focus_ && shown_tool_->key_focus() == KeyFocus::Terminal) viewport_.withhold_from_game();
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    ImGuiWindow* now = ImGui::GetCurrentContext()->NavWindow;
    const ImGuiWindow* frame = ImGui::GetCurrentWindow();
    if (now != frame) {
        if (now != nullptr && now->RootWindow == frame) focused_ = now;
        return;
    }
    // A splitter or a button of the bars keeps the keys only for as long as it is in use.
    if (viewport_.owns_keyboard()) focused_ = nullptr;
    const bool is_in_use = ImGui::IsAnyItemActive() || ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    if (!is_in_use && focused_ != nullptr && focused_->Active) ImGui::FocusWindow(focused_);
}

void Panels::draw_viewport() {
    if (std::exchange(was_game_clicked_, false)) ImGui::SetWindowFocus();
    const Diagnostic* error = context_.workspace.load_error();
    if (error == nullptr) return viewport_.draw();
    if (ui::unreadable_file(context_.workspace.scene_path(), *error, ImGui::GetWindowHeight() / 4)) {
        context_.open_file(error->file, error->line);
    }
}

void Panels::draw_tools() {
    if (std::exchange(tools_want_focus_, false)) ImGui::SetWindowFocus();
    ui::begin_header();
    const char* glyph = are_tools_maximised_ ? icon::chevron_down : icon::chevron_up;
    ImGui::SetCursorPosX(px(4));
    if (ui::icon_button({.icon = glyph, .label = are_tools_maximised_ ? "Restore" : "Maximise"})) {
        are_tools_maximised_ = !are_tools_maximised_;
    }
    for (const std::unique_ptr<ToolPanel>& tool : tools_) {
        if (ui::tab(tool->icon(), tool->title(), tool.get() == shown_tool_)) show_tool(tool->title());
    }
    const ui::Scope scope{shown_tool_->title()};
    shown_tool_->draw_tools();
    ui::end_header();
    shown_tool_->draw();
}

} // namespace troupe::editor
