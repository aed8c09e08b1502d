#pragma once

#include "troupe/editor/nodes/canvas/canvas.hpp"
#include "troupe/editor/nodes/document/open_graph.hpp"
#include "troupe/editor/nodes/side_bar.hpp"

namespace troupe::editor::nodes {

/// One open graph in the panel.
class GraphTab {
public:
    /// All three must outlive it.
    GraphTab(Context& context, OpenGraph& file, const Catalog& catalog)
        : context_(context), file_(file), canvas_(context, file.document(), catalog), side_bar_(canvas_.board()) {}

    [[nodiscard]] OpenGraph& file() const { return file_; }
    [[nodiscard]] Canvas& canvas() { return canvas_; }
    /// False while its file cannot be read and there are no edits to show instead.
    [[nodiscard]] bool shows_graph() const { return !file_.error() || file_.is_modified(); }

    /// Once a frame, shown or not: asks what to do about a change on disk.
    void follow_conflict();
    /// Fills the rest of the current ImGui window.
    void draw(bool has_side_bar);

private:
    void draw_unreadable();
    void draw_file_warning();
    void paint_status(const Activity& activity);

    Context& context_;
    OpenGraph& file_;
    Canvas canvas_;
    SideBar side_bar_;
    bool has_asked_ = false;
};

} // namespace troupe::editor::nodes
