#pragma once

#include "troupe/editor/terminal/screen/cell.hpp"
#include "troupe/editor/terminal/view/drawn_characters.hpp"

namespace troupe::editor::terminal {

/// Paints the text of cells in the current ImGui window. Every glyph is fitted to its cell, so columns stay in line
/// whichever font has it, or none.
class CellPainter {
public:
    CellPainter();

    /// In whole pixels.
    [[nodiscard]] ImVec2 cell_size() const { return cell_size_; }
    /// The paper is the caller's to fill.
    void paint(const CellBox& box, const Cell& cell) const;

private:
    [[nodiscard]] const ImFontGlyph* find_glyph(char32_t code, bool bold) const;
    void paint_character(const CellBox& box, const Cell& cell) const;
    void paint_glyph(const CellBox& box, const ImFontGlyph& glyph, bool italic, bool is_mark) const;
    void paint_lines(const CellBox& box, const Pen& pen) const;

    ImDrawList& list_;
    ImFontBaked* regular_;
    ImFontBaked* bold_;
    ImVec2 cell_size_;
    /// From the top of a cell to the top of its text.
    float text_top_;
};

} // namespace troupe::editor::terminal
