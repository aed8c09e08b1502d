#pragma once

// The second half of the layout: which row each node starts in.

#include "troupe/graph/layout/layers.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace troupe::graph {

/// How many rows of the grid a node takes.
[[nodiscard]] std::int32_t rows_of(NodeKind kind);

/// For each node, counted from 0. Each part lies below the one before it.
[[nodiscard]] std::vector<std::int32_t> assign_rows(std::span<const Node> nodes, Layering layering);

} // namespace troupe::graph
