#pragma once

#include "troupe/editor/model/scene_edits.hpp"
#include "troupe/editor/ui/commands.hpp"
#include "troupe/platform/window_event.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

/// One tab of the area under the viewport.
class ToolPanel {
public:
    virtual ~ToolPanel() = default;

    [[nodiscard]] virtual std::string_view title() const = 0;
    [[nodiscard]] virtual const char* icon() const = 0;
    /// The area grows to this when the panel is asked for, in the pixels of an ordinary screen.
    [[nodiscard]] virtual float useful_height() const { return 210; }

    /// Once a frame, shown or not, outside any ImGui frame. True if it has something new to show.
    virtual bool update() { return false; }
    /// Its controls in the header, after the tabs.
    virtual void draw_tools() {}
    /// Fills the current ImGui window.
    virtual void draw() = 0;

    /// True if it has opened the file, as `Context::open_file` asks. It is then shown, and given the focus.
    virtual bool open(const std::string& /*path*/, std::uint32_t /*line*/) { return false; }
    /// The files that it has changed and not saved, which quitting asks about.
    [[nodiscard]] virtual std::vector<std::string> unsaved_files() const { return {}; }
    virtual Outcome<> save_all() { return {}; }

    // While it has the focus

    /// Which of the editor's shortcuts still work. With `OtherDocument`, Undo and Redo are its own.
    [[nodiscard]] virtual KeyFocus key_focus() const { return KeyFocus::OtherPanel; }
    /// True keeps the event from the rest of the editor, and from the game.
    virtual bool take_event(const WindowEvent& /*event*/) { return false; }
};

} // namespace troupe::editor
