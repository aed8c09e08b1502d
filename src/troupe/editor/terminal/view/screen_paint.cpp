#include "troupe/editor/terminal/view/screen_paint.hpp"

#include "troupe/editor/terminal/screen/emulator.hpp"
#include "troupe/editor/ui/theme.hpp"

#include <algorithm>
#include <utility>

namespace troupe::editor::terminal {
namespace {

constexpr float faint_alpha = 0.6F;

CellBox box_of(const Cell& cell, ImVec2 corner, ImVec2 cell_size, bool is_reversed, bool is_selected) {
    CellBox box{corner, corner + ImVec2{cell_size.x * static_cast<float>(cell.width), cell_size.y}, cell.pen.ink,
                cell.pen.paper};
    if (is_selected) {
        box.paper = palette::selected;
        box.ink = default_ink;
    } else if (cell.pen.reverse != is_reversed) {
        std::swap(box.ink, box.paper);
    }
    if (cell.pen.faint) box.ink = with_alpha(box.ink, faint_alpha);
    return box;
}

void paint_cursor(const CellPainter& painter, const Emulator& emulator, const Sight& sight, bool has_focus) {
    Place place = emulator.cursor();
    if (emulator.grid().cell(place).width == 0) --place.column;
    const Cell cell = emulator.grid().cell(place);
    CellBox box = box_of(cell, sight.point_of(place), sight.cell_size, emulator.modes().is_reversed, false);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (!has_focus) return list.AddRect(box.min, box.max, palette::faint);
    const ImU32 ink = with_alpha(box.ink, 1);
    switch (emulator.modes().cursor_shape) {
    case CursorShape::Bar: return list.AddRectFilled(box.min, {box.min.x + px(2), box.max.y}, ink);
    case CursorShape::Underline: return list.AddRectFilled({box.min.x, box.max.y - px(2)}, box.max, ink);
    case CursorShape::Block:
        list.AddRectFilled(box.min, box.max, ink);
        box.ink = std::exchange(box.paper, ink);
        return painter.paint(box, cell);
    }
}

} // namespace

void paint_screen(const CellPainter& painter, const Emulator& emulator, const Sight& sight, TextSpan selection,
                  bool has_focus) {
    const Grid& grid = emulator.grid();
    const std::int64_t end = sight.top_line + grid.size().rows;
    const auto for_each_cell = [&](auto paint) {
        for (std::int64_t line = sight.top_line; line < end; ++line) {
            const std::vector<Cell>& cells = grid.line(line).cells;
            for (Place place{line, 0}; place.column < grid.size().columns; ++place.column) {
                const Cell cell =
                    place.column < std::ssize(cells) ? cells[static_cast<std::size_t>(place.column)] : Cell{};
                if (cell.width == 0) continue;
                paint(cell, box_of(cell, sight.point_of(place), sight.cell_size, emulator.modes().is_reversed,
                                   selection.contains(place)));
            }
        }
    };
    // All the paper comes first, since a slanted or wide glyph reaches into the next cell.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for_each_cell([&](const Cell& /*cell*/, const CellBox& box) {
        if (box.paper != default_paper) list.AddRectFilled(box.min, box.max, box.paper);
    });
    for_each_cell([&](const Cell& cell, const CellBox& box) { painter.paint(box, cell); });
    if (emulator.modes().shows_cursor && emulator.cursor().line < end)
        paint_cursor(painter, emulator, sight, has_focus);
}

} // namespace troupe::editor::terminal
