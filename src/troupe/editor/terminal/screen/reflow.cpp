// The part of grid.hpp that wraps lines afresh.

#include "troupe/editor/terminal/screen/grid.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace troupe::editor::terminal {
namespace {

/// Takes the old lines in order, and breaks them at the new width.
class Rewrapper {
public:
    explicit Rewrapper(int columns) : columns_(columns) {}

    /// Gives the new place of the old line's `column`. Lines count from 0 here.
    Place add(Line line, int column) {
        while (!line.wraps && !line.cells.empty() && line.cells.back().is_empty()) line.cells.pop_back();
        if (!std::exchange(goes_on_, line.wraps)) {
            lines.emplace_back();
            if (std::ssize(line.cells) <= columns_) {
                lines.back().cells = std::move(line.cells);
                return {std::ssize(lines) - 1, std::min(column, columns_ - 1)};
            }
        }
        const std::span<const Cell> cells{line.cells};
        const std::size_t before = std::min(cells.size(), static_cast<std::size_t>(column));
        append(cells.first(before));
        if (before < cells.size()) make_room(cells[before]);
        const int beyond = column - static_cast<int>(before);
        const Place found{std::ssize(lines) - 1, std::min(used() + beyond, columns_ - 1)};
        append(cells.subspan(before));
        return found;
    }

    std::deque<Line> lines;

private:
    [[nodiscard]] int used() const { return static_cast<int>(lines.back().cells.size()); }

    void make_room(const Cell& cell) {
        if (used() + cell.width <= columns_) return;
        lines.back().wraps = true;
        lines.emplace_back();
    }

    void append(std::span<const Cell> cells) {
        for (const Cell& cell : cells) {
            make_room(cell);
            lines.back().cells.push_back(cell);
        }
    }

    int columns_;
    bool goes_on_ = false;
};

} // namespace

Place Grid::reflow(TerminalSize size, Place cursor) {
    const std::int64_t old_top = top();
    const std::int64_t old_end = end();
    while (end() - 1 > cursor.line && std::ranges::all_of(lines_.back().cells, &Cell::is_empty)) lines_.pop_back();
    const bool was_full = end() == old_end;

    Rewrapper wrapper{size.columns};
    Place moved;
    std::int64_t new_top = 0;
    for (std::int64_t number = first_; Line& line : lines_) {
        if (number == old_top) new_top = std::ssize(wrapper.lines);
        const Place place = wrapper.add(std::move(line), cursor.column);
        if (number++ == cursor.line) moved = place;
    }
    lines_ = std::move(wrapper.lines);
    size_ = size;

    // A full screen draws lines back out of the history; one that was cleared stays so. The cursor stays in sight.
    const std::int64_t top_if_full = std::max<std::int64_t>(std::ssize(lines_) - size.rows, 0);
    new_top = std::min(was_full ? top_if_full : std::max(new_top, top_if_full), moved.line);
    lines_.resize(static_cast<std::size_t>(new_top + size.rows));
    moved.line += first_;
    trim_history();
    return moved;
}

} // namespace troupe::editor::terminal
