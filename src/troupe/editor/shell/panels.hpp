#pragma once

#include "troupe/editor/actions/script_outlines.hpp"
#include "troupe/editor/assets/assets_panel.hpp"
#include "troupe/editor/hierarchy/hierarchy_panel.hpp"
#include "troupe/editor/inspector/inspector_panel.hpp"
#include "troupe/editor/shell/panel_layout.hpp"
#include "troupe/editor/ui/commands.hpp"
#include "troupe/editor/ui/tool_panel.hpp"
#include "troupe/editor/viewport/viewport_panel.hpp"

#include <memory>
#include <vector>

struct ImGuiWindow;

namespace troupe::editor {

class LogBook;
class TerminalPanel;

/// Every panel, and which of them has the keyboard.
class Panels {
public:
    Panels(Context& context, Gpu& gpu, LogBook& log);

    /// True if one has something new to show.
    bool update();
    /// True if a panel keeps the event from ImGui.
    [[nodiscard]] bool take_event(const WindowEvent& event);
    [[nodiscard]] KeyFocus key_focus() const;
    /// Gives the area of the viewport.
    PanelArea draw(PanelArea room);

    void show_tool(std::string_view title);
    /// As in `ToolPanel`, for them all.
    bool open(const std::string& path, std::uint32_t line);
    [[nodiscard]] std::vector<std::string> unsaved_files() const;
    Outcome<> save_all();
    /// As `TerminalPanel::busy_program`.
    [[nodiscard]] std::string busy_program() const;

private:
    void add_commands();
    /// True if it has the focus.
    bool draw_panel(std::string_view name, PanelArea area, FunctionRef<void()> content);
    void settle_focus();
    void draw_viewport();
    void draw_tools();

    Context& context_;
    ScriptOutlines scripts_;
    ViewportPanel viewport_;
    HierarchyPanel hierarchy_;
    InspectorPanel inspector_;
    AssetsPanel assets_;
    std::vector<std::unique_ptr<ToolPanel>> tools_;
    ToolPanel* shown_tool_ = nullptr;
    const TerminalPanel* terminal_ = nullptr;

    /// The last inside a panel to have the focus.
    ImGuiWindow* focused_ = nullptr;
    bool was_game_clicked_ = false;
    bool assets_have_focus_ = false;
    bool tools_have_focus_ = false;
    bool tools_want_focus_ = false;
    bool are_tools_maximised_ = false;
    bool had_started_ = false;
    std::uint64_t selection_seen_ = 0;
};

} // namespace troupe::editor
