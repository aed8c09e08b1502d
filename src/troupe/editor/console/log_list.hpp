#pragma once

#include "troupe/editor/console/log_view.hpp"
#include "troupe/editor/ui/context.hpp"

#include <imgui.h>

namespace troupe::editor {

/// The Console's rows, and what the pointer and the keys do with them. It follows the end of the log until the user
/// scrolls up, and then holds the same rows in sight as older ones go.
class LogList {
public:
    /// Both must outlive it.
    LogList(Context& context, LogBook& book) : context_(context), book_(book), view_(book) {}

    /// Fills that much of the current window's height.
    void draw(const LogFilter& filter, float height);
    void follow_end() { follows_end_ = true; }
    /// The selected rows, or all that are shown, at the next `draw`.
    void copy() { wants_copy_ = true; }
    [[nodiscard]] bool has_selection() const { return view_.has_selection(); }

private:
    /// The first row in sight, and where it was in the list.
    struct Anchor {
        std::uint64_t id = 0;
        float top = 0;
    };

    [[nodiscard]] float top_of(const LogView::Row& row) const;
    [[nodiscard]] float content_height() const;
    void settle_scroll();
    void draw_rows();
    void draw_row(const LogView::Row& row, ImVec2 origin, float width, bool is_list_hovered);
    void draw_end_button();
    void draw_menu();
    void follow_keys();
    void move_cursor(int step);
    void select_entity(const LogBook::Entry& entry);
    void open_file(const LogBook::Entry& entry);

    Context& context_;
    LogBook& book_;
    LogView view_;
    bool follows_end_ = true;
    bool wants_copy_ = false;
    bool reveals_cursor_ = false;
    /// As the last frame left them.
    float scroll_ = 0;
    float most_scroll_ = 0;
    Anchor anchor_;
};

} // namespace troupe::editor
