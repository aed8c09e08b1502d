#pragma once

#include "troupe/graph/graph_error.hpp"
#include "troupe/graph/resolved_graph.hpp"

#include <vector>

namespace troupe::graph {

/// Marks the data cycles, gives each arithmetic node the type of its result, and adds the mismatches that those types
/// reveal. A node that `is_in_doubt` has a fault at its inputs: its result stays `Any`, so that nothing follows from
/// it.
void infer_types(ResolvedGraph& graph, const std::vector<bool>& is_in_doubt, std::vector<GraphError>& errors);

} // namespace troupe::graph
