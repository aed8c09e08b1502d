#pragma once

#include "troupe/editor/nodes/canvas/board.hpp"
#include "troupe/editor/nodes/sheet/paint.hpp"

#include <memory>

namespace troupe::editor::nodes {

/// What the left button does, from its press to its release. Until then it may change the sheet, but not the graph.
/// Points are the sheet's.
class Gesture {
public:
    virtual ~Gesture() = default;

    /// In each frame, once the pointer has left the place of the press.
    virtual void drag(ImVec2 point) = 0;
    /// It ends with one of these, unless it is called off.
    virtual void drop() = 0;
    virtual void click() {}

    /// Whether the view should follow a pointer that has left it.
    [[nodiscard]] virtual bool travels() const { return true; }
    /// Before the sheet is painted, and after.
    virtual void prepare(Painting& /*painting*/) const {}
    virtual void paint() const {}
};

/// For a press on that. It may change the selection.
[[nodiscard]] std::unique_ptr<Gesture> begin_gesture(Board& board, const Hit& hit, ImVec2 point);

/// Selects it alone, unless it is selected already.
void select_hit(GraphSelection& selection, const Hit& hit);

} // namespace troupe::editor::nodes
