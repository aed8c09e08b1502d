#pragma once

#include "troupe/graph/node_graph.hpp"

#include <cstdint>

namespace troupe::graph {

/// The layout's grid. A node takes one column, and as many rows as its ports need.
inline constexpr std::int32_t DEFAULT_NODE_SPACING_X = 250;
inline constexpr std::int32_t DEFAULT_NODE_SPACING_Y = 100;

/// A node is a title above rows of ports: inputs on the left and outputs on the right, Flow first.
inline constexpr std::int32_t node_width = 200;
inline constexpr std::int32_t node_title_height = 28;
inline constexpr std::int32_t port_height = 20;

[[nodiscard]] std::int32_t height_of(NodeKind kind);

/// Whether the node's title lies within it.
[[nodiscard]] bool holds(const CommentBox& box, const Node& node);

/// Gives every node a new position: in layers from the events on the left, with each pure node just before its first
/// use. No two nodes overlap, and only a wire that closes a cycle leads leftward. The old positions play no part, and
/// the graph need not be valid. A box goes with the nodes that it held.
void lay_out(NodeGraph& graph);

/// Moves no node that has a position, and puts each other one in a free place beside those that it is wired to.
void lay_out_missing(NodeGraph& graph);

} // namespace troupe::graph
