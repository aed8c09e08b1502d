#pragma once

// The first half of the layout: which column each node goes in.

#include "troupe/graph/node_graph.hpp"
#include "troupe/graph/resolved_graph.hpp"

#include <cstdint>
#include <vector>

namespace troupe::graph {

/// A wire between two different nodes that exist, whether or not its ports do.
struct Link {
    NodeIndex from = 0;
    NodeIndex to = 0;
    /// How far below the top of its node each end lies.
    std::int32_t from_y = 0;
    std::int32_t to_y = 0;
    bool is_flow = false;
};

[[nodiscard]] std::vector<Link> links_of(const NodeGraph& graph);

/// Nodes that wires hold together.
struct Part {
    /// From left to right, each in the order in which its nodes run.
    std::vector<std::vector<NodeIndex>> layers;
    /// Those that lead rightward: all but the ones that close a cycle.
    std::vector<Link> links;
};

struct Layering {
    /// Those with an event come first.
    std::vector<Part> parts;
    /// For each node, and after them for each waypoint: a place that is kept free for a Flow wire to pass through a
    /// layer. Parts list waypoints as they do nodes.
    std::vector<std::int32_t> layer;
};

[[nodiscard]] Layering assign_layers(const NodeGraph& graph);

} // namespace troupe::graph
