#pragma once

#include "troupe/editor/process/child_process.hpp"
#include "troupe/editor/terminal/screen/cell.hpp"

#include <cstddef>
#include <deque>

namespace troupe::editor::terminal {

/// Rows and columns of the screen, less `bottom` and `right`.
struct Region {
    int top = 0;
    int bottom = 0;
    int left = 0;
    int right = 0;
};

/// The cells of a screen, and the lines that have scrolled off its top. Whatever would fall outside it is left out.
///
/// libvterm decides what goes where, and this stands in for its `VTermScreen`, which has no scrollback and cannot be
/// made narrower: with reflow it calls `abort` if a wrapped line fills the screen, and without, it loses the text.
class Grid {
public:
    Grid(TerminalSize size, std::size_t most_history);

    [[nodiscard]] TerminalSize size() const { return size_; }
    /// The numbers of the oldest line that is kept, of the screen's first, and of the one after its last.
    [[nodiscard]] std::int64_t first() const { return first_; }
    [[nodiscard]] std::int64_t top() const { return end() - size_.rows; }
    [[nodiscard]] std::int64_t end() const { return first_ + std::ssize(lines_); }
    [[nodiscard]] const Line& line(std::int64_t number) const;
    /// Any place may be asked for.
    [[nodiscard]] Cell cell(Place place) const;

    void put(int row, int column, const Cell& cell);
    void mark_wrapped(int row);
    void erase(Region region, Color paper);
    /// The content moves up and left for positive counts.
    void scroll(Region region, int up, int left, Color paper);
    void forget_history();

    /// Wraps every line afresh, and gives where the text under `cursor` has gone.
    Place reflow(TerminalSize size, Place cursor);
    /// Cuts off or adds at the right and the bottom. For a grid with no history.
    void crop(TerminalSize size);

private:
    [[nodiscard]] Line& row_at(int row) { return lines_[lines_.size() - static_cast<std::size_t>(size_.rows - row)]; }
    [[nodiscard]] Region clipped(Region region) const;
    void scroll_lines(Region region, int up);
    void scroll_cells(Region region, int up, int left);
    void trim_history();

    TerminalSize size_;
    std::size_t most_history_;
    std::int64_t first_ = 0;
    std::deque<Line> lines_;
};

} // namespace troupe::editor::terminal
