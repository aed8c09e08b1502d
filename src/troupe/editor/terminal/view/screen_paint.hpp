#pragma once

#include "troupe/editor/terminal/screen/text_span.hpp"
#include "troupe/editor/terminal/view/cell_painter.hpp"

namespace troupe::editor::terminal {

class Emulator;

/// Which lines are in sight, and where in the window.
struct Sight {
    ImVec2 corner;
    ImVec2 cell_size;
    std::int64_t top_line = 0;

    /// The top left of a cell.
    [[nodiscard]] ImVec2 point_of(Place place) const {
        return corner +
               (cell_size * ImVec2{static_cast<float>(place.column), static_cast<float>(place.line - top_line)});
    }
};

void paint_screen(const CellPainter& painter, const Emulator& emulator, const Sight& sight, TextSpan selection,
                  bool has_focus);

} // namespace troupe::editor::terminal
