#include "troupe/editor/terminal/screen/text_span.hpp"

#include "troupe/base/text.hpp"

#include <algorithm>
#include <optional>

namespace troupe::editor::terminal {
namespace {

bool line_wraps(const Grid& grid, std::int64_t line) {
    return line >= grid.first() && line + 1 < grid.end() && grid.line(line).wraps;
}

int length_of(const Grid& grid, std::int64_t line) {
    return static_cast<int>(grid.line(line).cells.size());
}

bool is_in_word(const Cell& cell) {
    const char32_t code = cell.text[0];
    const bool is_drawing = code >= 0x2500 && code < 0x25A0;
    return cell.width == 0 || (code > ' ' && !is_drawing && !std::u32string_view{U"\"'`()[]{}<>,;|"}.contains(code));
}

std::optional<Place> place_before(const Grid& grid, Place place) {
    if (place.column > 0) return Place{place.line, place.column - 1};
    if (!line_wraps(grid, place.line - 1)) return std::nullopt;
    return Place{place.line - 1, length_of(grid, place.line - 1) - 1};
}

Place place_after(const Grid& grid, Place place) {
    const bool turns = line_wraps(grid, place.line) && place.column + 1 >= length_of(grid, place.line);
    return turns ? Place{place.line + 1, 0} : Place{place.line, place.column + 1};
}

void trim_blanks(std::string& text) {
    text.erase(text.find_last_not_of(' ') + 1);
}

} // namespace

TextSpan word_at(const Grid& grid, Place place) {
    TextSpan word{place, place_after(grid, place)};
    if (!is_in_word(grid.cell(place))) return word;
    for (auto before = place_before(grid, place); before && is_in_word(grid.cell(*before));) {
        word.from = *before;
        before = place_before(grid, word.from);
    }
    while (is_in_word(grid.cell(word.to))) word.to = place_after(grid, word.to);
    return word;
}

TextSpan line_at(const Grid& grid, Place place) {
    TextSpan line{{place.line, 0}, {place.line, grid.size().columns}};
    while (line_wraps(grid, line.from.line - 1)) --line.from.line;
    while (line_wraps(grid, line.to.line)) ++line.to.line;
    return line;
}

std::string text_in(const Grid& grid, TextSpan span) {
    std::string text;
    const std::int64_t last = std::min(span.to.line, grid.end() - 1);
    for (std::int64_t line = std::max(span.from.line, grid.first()); line <= last; ++line) {
        for (int column = 0; const Cell& cell : grid.line(line).cells) {
            if (!span.contains({line, column++})) continue;
            if (cell.is_empty()) text += ' ';
            for (const char32_t code : cell.text) {
                if (code != 0) append_utf8(text, code);
            }
        }
        if (line_wraps(grid, line)) continue;
        if (line < last || span.to.column >= length_of(grid, line)) trim_blanks(text);
        if (line < last) text += '\n';
    }
    return text;
}

std::string text_of_line(const Grid& grid, std::int64_t line) {
    std::string text = text_in(grid, {{line, 0}, {line, grid.size().columns}});
    trim_blanks(text);
    return text;
}

} // namespace troupe::editor::terminal
