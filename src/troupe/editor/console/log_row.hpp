#pragma once

// How one row of the Console looks.

#include "troupe/editor/console/log_view.hpp"
#include "troupe/editor/ui/symbols.hpp"

namespace troupe::editor {

/// The size of the Console's text, relative to the usual one.
inline constexpr float log_font_size = 0.9F;

[[nodiscard]] Symbol symbol_of_level(LogLevel level);
[[nodiscard]] float log_line_height();
/// For rows of that width.
[[nodiscard]] WrapWidths log_wrap_widths(float width);

struct LogRowLook {
    ImVec2 min;
    ImVec2 max;
    bool is_selected = false;
    bool is_hovered = false;
};

/// Gives how far from the left a click opens or closes it: 0 if it has nothing more to show.
float paint_log_row(const LogView::Row& row, const LogBook::Entry& entry, const LogRowLook& look);
/// A rule across the list with a few words in it.
void paint_log_divider(ImVec2 min, ImVec2 max, const char* glyph, std::string_view text);

} // namespace troupe::editor
