#pragma once

#include "troupe/editor/ui/preferences.hpp"

#include <imgui.h>

namespace troupe::editor {

struct PanelArea {
    ImVec2 min;
    ImVec2 max;
};

struct PanelAreas {
    PanelArea hierarchy;
    PanelArea assets;
    PanelArea viewport;
    PanelArea tools;
    PanelArea inspector;
};

/// Shares `room` out, with a handle to drag between each two panels. In a small window the panels shrink, and `layout`
/// keeps what the user chose.
[[nodiscard]] PanelAreas lay_out_panels(Layout& layout, PanelArea room, bool hides_viewport);

} // namespace troupe::editor
