#pragma once

#include "troupe/editor/ui/preferences.hpp"
#include "troupe/editor/viewport/gizmo/gizmo.hpp"

namespace troupe::editor::viewport {

/// The scene view's buttons, for the rest of a header.
void draw_toolbar(Tool& tool, ViewportSettings& settings);
/// Their keys. Call it only while nothing else in the viewport has the keyboard.
void take_toolbar_keys(Tool& tool, ViewportSettings& settings);

} // namespace troupe::editor::viewport
