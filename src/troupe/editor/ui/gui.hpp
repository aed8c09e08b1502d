#pragma once

#include "troupe/editor/ui/gui_input.hpp"
#include "troupe/editor/ui/gui_state.hpp"
#include "troupe/platform/window.hpp"

#include <string>

namespace troupe::editor {

/// Dear ImGui in a window: its fonts, its input and its drawing. ImGui allows one at a time in a process.
class Gui {
public:
    /// `window` must outlive it, as must `landmarks`, which each frame fills afresh if it is not null.
    Gui(Window& window, Landmarks* landmarks);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    [[nodiscard]] GuiInput& input() { return input_; }
    /// `zoom` multiplies the display's own scale.
    void begin_frame(double dt, float zoom);
    /// Draws into the window's framebuffer.
    void end_frame();

private:
    void connect_window();

    Window& window_;
    GuiState state_;
    GuiInput input_;
    /// ImGui borrows the clipboard's text.
    std::string pasted_;
    float scale_ = 0;
};

} // namespace troupe::editor
