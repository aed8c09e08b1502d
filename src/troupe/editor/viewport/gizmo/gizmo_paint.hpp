#pragma once

#include "troupe/editor/viewport/gizmo/gizmo_drag.hpp"

#include <optional>

namespace troupe::editor::viewport {

/// Also marks each grip as `gizmo/x`, `gizmo/yz`, `gizmo/centre` and so on.
void paint_gizmo(const Gizmo& gizmo, std::optional<Grip> hovered);
/// The grip that is held, how far it has gone, and the read-out.
void paint_drag(const GizmoDrag& drag, ImVec2 pointer);

} // namespace troupe::editor::viewport
