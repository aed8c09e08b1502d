#pragma once

#include "troupe/graph/resolved_graph.hpp"

#include <cstdint>
#include <vector>

namespace troupe::graph {

/// For each node, those that its edges lead to.
using Adjacency = std::vector<std::vector<NodeIndex>>;

/// The strongly connected components: the largest sets of nodes that all lead to one another.
struct Components {
    /// For each node, a number that it shares with just those of its component.
    std::vector<std::uint32_t> of;
    std::vector<bool> is_on_cycle;
    /// Every node, each after all that it leads to outside its own component.
    std::vector<NodeIndex> order;
};

/// Tarjan's algorithm, on a stack of its own.
[[nodiscard]] Components strong_components(const Adjacency& edges);

} // namespace troupe::graph
