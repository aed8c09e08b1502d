#pragma once

// Draws into the current ImGui window, and only what is in sight.

#include "troupe/editor/nodes/sheet/activity.hpp"
#include "troupe/editor/nodes/sheet/curve.hpp"
#include "troupe/editor/nodes/sheet/hit.hpp"

namespace troupe::editor::nodes {

/// The size of the text in a node at full zoom, relative to the usual one.
inline constexpr float node_text_size = 0.875F;

struct Painting {
    const Sheet& sheet;
    const Lens& lens;
    const GraphSelection& selection;
    const Activity& activity;
    Hit hovered;
    /// While a wire is dragged: its fixed end, and the wire that it was lifted from.
    const LooseEnd* dragged = nullptr;
    const Connection* lifted = nullptr;
};

void paint_sheet(const Painting& painting);

void paint_wire(const Lens& lens, const Curve& curve, ImU32 color, float width);
/// Wrapped text on a coloured ground, from that corner down. Gives the area that it took.
ImRect paint_note(ImVec2 corner, float width, std::string_view text, ImU32 ground);

} // namespace troupe::editor::nodes
