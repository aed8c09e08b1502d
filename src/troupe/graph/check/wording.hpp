#pragma once

// The phrases and errors that editing, reading and validating share.

#include "troupe/graph/node_graph.hpp"

#include <span>
#include <string>
#include <string_view>

namespace troupe::graph {

/// In backticks, cut if it is long, and safe for a terminal.
[[nodiscard]] std::string ticked(std::string_view text);
[[nodiscard]] std::string ticked(const Port& port);

/// "an Int", "a Float".
[[nodiscard]] std::string with_article(DataType type);

/// The nearest of the `names` if one is close, and otherwise all of them, after `lead`.
[[nodiscard]] std::string offer(std::string_view wrong, std::span<const std::string_view> names, std::string_view lead);

/// The first of `stem`, `stem_2`, `stem_3`, ... that none of the sorted `nodes` has.
[[nodiscard]] std::string free_id(std::span<const Node> nodes, std::string_view stem);

[[nodiscard]] GraphError malformed_id(std::string_view id);
[[nodiscard]] GraphError duplicate_id(std::span<const Node> nodes, std::string_view id);
[[nodiscard]] GraphError unknown_kind(const Node& node);
[[nodiscard]] GraphError too_many_nodes(std::size_t count);
[[nodiscard]] GraphError too_many_connections(std::size_t count);
[[nodiscard]] GraphError too_many_boxes(std::size_t count);

/// "did you mean" one of these nodes, or nothing.
[[nodiscard]] std::string nearest_node(std::span<const Node> nodes, std::string_view id);

} // namespace troupe::graph
