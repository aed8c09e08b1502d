#pragma once

// Dragging entities, and dropping them or a file into the tree. All three act on the last item.

#include "troupe/editor/ui/context.hpp"
#include "troupe/editor/ui/tree_row.hpp"

namespace troupe::editor {

/// Drags the selection.
void drag_entities(Context& context);
/// The middle of a row takes children, and its edges take siblings.
void accept_drop_on(Context& context, Entity entity, const ui::TreeRowState& row, bool shows_children);
void accept_drop_at_end(Context& context);

} // namespace troupe::editor
