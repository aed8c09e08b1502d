#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/editor/ui/symbols.hpp"
#include "troupe/editor/ui/theme.hpp"

#include <cstddef>
#include <optional>
#include <string_view>

namespace troupe::editor::ui {

struct TreeRow {
    std::string_view label;
    /// Shown dimly after the label.
    std::string_view detail;
    Symbol symbol;
    ImU32 color = palette::text;
    std::size_t depth = 0;
    /// Nothing for a row that has no children.
    std::optional<bool> is_open;
    bool is_selected = false;
    /// Kept free at the right end, for the caller's badges.
    float reserved = 0;
};

struct TreeRowState {
    bool is_hovered = false;
    /// The left button went down on the arrow, or on the rest.
    bool toggled = false;
    bool pressed = false;
    bool double_clicked = false;
    /// It came up again with no drag.
    bool released = false;
    ImVec2 min;
    ImVec2 max;
    /// Where the label starts.
    float label_x = 0;
};

/// It is the last item afterwards, for a drag, a drop or a menu. The caller gives it an id.
TreeRowState tree_row(const TreeRow& row);

/// A child window of `count` rows, of which `draw` is called for those in sight. It scrolls to `reveal`, and while
/// something is dragged near its edge. It ends with `ImGui::EndChild`.
void begin_rows(std::size_t count, std::optional<std::size_t> reveal, FunctionRef<void(std::size_t)> draw);

/// The room under the last row, as an item. True if it was clicked.
bool rest_of_rows();

/// What follows the pointer during a drag.
void drag_preview(Symbol symbol, std::string_view text);

} // namespace troupe::editor::ui
