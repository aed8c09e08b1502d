#pragma once

#include "troupe/editor/terminal/screen/grid.hpp"

#include <string>

namespace troupe::editor::terminal {

/// The cells from `from` up to, and without, `to`, in reading order.
struct TextSpan {
    Place from;
    Place to;

    [[nodiscard]] bool empty() const { return from >= to; }
    [[nodiscard]] bool contains(Place place) const { return place >= from && place < to; }
};

/// Both follow a line that wraps. A path or an address is one word.
[[nodiscard]] TextSpan word_at(const Grid& grid, Place place);
[[nodiscard]] TextSpan line_at(const Grid& grid, Place place);

/// Lines that wrap are joined, and the others lose the blanks at their ends. What the grid no longer has is left out.
[[nodiscard]] std::string text_in(const Grid& grid, TextSpan span);
/// Of one line of the grid, whether it wraps or not.
[[nodiscard]] std::string text_of_line(const Grid& grid, std::int64_t line);

} // namespace troupe::editor::terminal
