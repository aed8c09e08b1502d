#pragma once

#include "troupe/editor/nodes/sheet/paint.hpp"

namespace troupe::editor::nodes {

void paint_node(const Painting& painting, const SheetNode& node);
/// Its comment above it, and its error below.
void paint_node_notes(const Painting& painting, const SheetNode& node);

} // namespace troupe::editor::nodes
