#pragma once

#include "troupe/backends/graph/function_index.hpp"
#include "troupe/graph/resolved_graph.hpp"
#include "troupe/script/script_check.hpp"

namespace troupe::graph {

/// Finds what the nodes of a valid graph will fail on: the arguments of a `Call`, and the assets and prefabs that its
/// literals name.
void check_nodes(const ResolvedGraph& graph, const SourceFile& file, const FunctionIndex& functions,
                 ScriptCheck& check);

} // namespace troupe::graph
