#pragma once

// Changes of more than one part of a graph, for `GraphDocument::edit`. One that fails may have done half its work.

#include "troupe/editor/nodes/document/graph_document.hpp"

#include <cstdint>

namespace troupe::editor::nodes {

using Edit = NodeGraph::Edit;

[[nodiscard]] GraphSelection everything_in(const NodeGraph& graph);
/// With all that its boxes hold.
[[nodiscard]] GraphSelection with_contents(const NodeGraph& graph, GraphSelection selection);
/// The top left corner of the selected nodes and boxes, of which there is at least one.
[[nodiscard]] NodePosition corner_of(const NodeGraph& graph, const GraphSelection& selection);

void move_items(NodeGraph& graph, const GraphSelection& selection, std::int64_t right, std::int64_t down);
/// What a box holds stays.
void remove_items(NodeGraph& graph, GraphSelection& selection);

/// The selected nodes and boxes, and the wires between them.
[[nodiscard]] NodeGraph excerpt_of(const NodeGraph& graph, const GraphSelection& selection);
/// Adds all of `part` with its top left corner at `corner`, under new ids where those are taken, and selects it.
Edit insert_items(NodeGraph& graph, GraphSelection& selection, NodeGraph part, NodePosition corner);
/// It becomes the selection.
Edit add_box(NodeGraph& graph, GraphSelection& selection, CommentBox box);
Edit replace_box(NodeGraph& graph, std::size_t index, CommentBox box);

/// The wire takes the place of those that its ends have no room for.
Edit rewire(NodeGraph& graph, const Connection& wire);
void unwire(NodeGraph& graph, const Port& port);
/// A value that equals the input's default leaves no literal, as in a saved file.
Edit set_input(NodeGraph& graph, const Port& input, const Literal& value);

} // namespace troupe::editor::nodes
