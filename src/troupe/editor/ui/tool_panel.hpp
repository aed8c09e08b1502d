#pragma once

#include "troupe/platform/window_event.hpp"

#include <string_view>

namespace troupe::editor {

/// One tab of the area under the viewport.
class ToolPanel {
public:
    virtual ~ToolPanel() = default;

    [[nodiscard]] virtual std::string_view title() const = 0;
    [[nodiscard]] virtual const char* icon() const = 0;

    /// Once a frame, shown or not, outside any ImGui frame. True if it has something new to show.
    virtual bool update() { return false; }
    /// Its controls in the header, after the tabs.
    virtual void draw_tools() {}
    /// Fills the current ImGui window.
    virtual void draw() = 0;
};

} // namespace troupe::editor
