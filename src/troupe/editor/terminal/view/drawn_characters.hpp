#pragma once

#include <imgui.h>

namespace troupe::editor::terminal {

/// A cell in whole pixels, and its colours.
struct CellBox {
    ImVec2 min;
    ImVec2 max;
    ImU32 ink = 0;
    ImU32 paper = 0;
};

/// Paints a character that must meet its neighbours with no seam, as no font's glyph does at every size: lines, blocks,
/// Braille and a prompt's arrows. False for any other.
bool paint_drawn_character(ImDrawList& list, const CellBox& box, char32_t code);

} // namespace troupe::editor::terminal
