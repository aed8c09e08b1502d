#include "troupe/editor/terminal/screen/grid.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace troupe::editor::terminal {
namespace {

void extend(Line& line, int columns) {
    if (std::ssize(line.cells) < columns) line.cells.resize(static_cast<std::size_t>(columns));
}

/// Empties a wide character that lies across the left edge of `column`, so that no half of one is ever left.
void cut_at(Line& line, int column) {
    if (column <= 0 || column >= std::ssize(line.cells)) return;
    const auto right = line.cells.begin() + column;
    if (right->width == 0) right[-1] = right[0] = Cell{.pen = {.paper = right->pen.paper}};
}

} // namespace

Grid::Grid(TerminalSize size, std::size_t most_history)
    : size_(size), most_history_(most_history), lines_(static_cast<std::size_t>(size.rows)) {}

const Line& Grid::line(std::int64_t number) const {
    return lines_.at(static_cast<std::size_t>(number - first_));
}

Cell Grid::cell(Place place) const {
    if (place.line < first_ || place.line >= end() || place.column < 0) return {};
    const std::vector<Cell>& cells = line(place.line).cells;
    return place.column < std::ssize(cells) ? cells[static_cast<std::size_t>(place.column)] : Cell{};
}

Region Grid::clipped(Region region) const {
    const int top = std::clamp(region.top, 0, size_.rows);
    const int left = std::clamp(region.left, 0, size_.columns);
    return {top, std::clamp(region.bottom, top, size_.rows), left, std::clamp(region.right, left, size_.columns)};
}

void Grid::put(int row, int column, const Cell& cell) {
    const int after = column + cell.width;
    if (row < 0 || row >= size_.rows || column < 0 || after > size_.columns) return;
    Line& line = row_at(row);
    cut_at(line, column);
    cut_at(line, after);
    extend(line, after);
    const auto place = line.cells.begin() + column;
    place[0] = cell;
    if (cell.width == 2) place[1] = Cell{.pen = cell.pen, .width = 0};
}

void Grid::mark_wrapped(int row) {
    if (row >= 0 && row < size_.rows) row_at(row).wraps = true;
}

void Grid::erase(Region region, Color paper) {
    region = clipped(region);
    const bool reaches_edge = region.right == size_.columns;
    for (int row = region.top; row < region.bottom; ++row) {
        Line& line = row_at(row);
        cut_at(line, region.left);
        cut_at(line, region.right);
        if (reaches_edge) line.wraps = false;
        if (paper == default_paper && region.right >= std::ssize(line.cells)) {
            line.cells.resize(std::min(line.cells.size(), static_cast<std::size_t>(region.left)));
        } else {
            extend(line, region.right);
            std::fill(line.cells.begin() + region.left, line.cells.begin() + region.right,
                      Cell{.pen = {.paper = paper}});
        }
    }
    const bool is_whole_screen = reaches_edge && region.left == 0 && region.bottom - region.top == size_.rows;
    if (is_whole_screen && top() > first_) row_at(-1).wraps = false;
}

void Grid::scroll(Region region, int up, int left, Color paper) {
    region = clipped(region);
    const auto [top, bottom, first, last] = region;
    up = std::clamp(up, top - bottom, bottom - top);
    left = std::clamp(left, first - last, last - first);
    if (left == 0 && last - first == size_.columns) {
        scroll_lines(region, up);
    } else {
        scroll_cells(region, up, left);
    }
    if (up != 0) erase(up > 0 ? Region{bottom - up, bottom, first, last} : Region{top, top - up, first, last}, paper);
    if (left != 0) {
        erase(left > 0 ? Region{top, bottom, last - left, last} : Region{top, bottom, first, first - left}, paper);
    }
}

void Grid::scroll_lines(Region region, int up) {
    const auto below = [&] { return lines_.end() - (size_.rows - region.bottom); };
    if (up > 0 && region.top == 0 && most_history_ > 0) {
        for (int count = 0; count < up; ++count) lines_.emplace(below());
        trim_history();
    } else {
        const auto highest = below() - (region.bottom - region.top);
        std::rotate(highest, up > 0 ? highest + up : below() + up, below());
    }
}

void Grid::scroll_cells(Region region, int up, int left) {
    const int from = region.left + std::max(left, 0);
    const int to = region.left + std::max(-left, 0);
    const int count = region.right - region.left - std::abs(left);
    for (int step = 0; step < region.bottom - region.top - std::abs(up); ++step) {
        const int row = up >= 0 ? region.top + step : region.bottom - 1 - step;
        Line& source = row_at(row + up);
        Line& target = row_at(row);
        cut_at(source, from);
        cut_at(source, from + count);
        extend(source, region.right);
        const std::vector<Cell> moved(source.cells.begin() + from, source.cells.begin() + from + count);
        cut_at(target, to);
        cut_at(target, to + count);
        extend(target, region.right);
        std::ranges::copy(moved, target.cells.begin() + to);
    }
}

void Grid::trim_history() {
    for (; lines_.size() > most_history_ + static_cast<std::size_t>(size_.rows); ++first_) lines_.pop_front();
}

void Grid::forget_history() {
    first_ = top();
    lines_.erase(lines_.begin(), lines_.end() - size_.rows);
}

void Grid::crop(TerminalSize size) {
    size_ = size;
    lines_.resize(static_cast<std::size_t>(size.rows));
    for (Line& line : lines_) {
        cut_at(line, size.columns);
        line.cells.resize(std::min(line.cells.size(), static_cast<std::size_t>(size.columns)));
    }
}

} // namespace troupe::editor::terminal
