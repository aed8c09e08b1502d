#include "troupe/graph/compiler/frame.hpp"

namespace troupe::graph {

std::vector<IrCell> lay_out_frame(const ResolvedGraph& graph, std::uint32_t& frame) {
    std::vector<IrCell> stored(graph.nodes.size(), no_cell);
    frame = event_cells;
    for (const ResolvedNode& node : graph.nodes) {
        for (const ResolvedInput& input : node.inputs) {
            if (!input.wire || info_of(graph.nodes[input.wire->node].kind).role != NodeRole::Flow) continue;
            if (stored[input.wire->node] == no_cell) stored[input.wire->node] = frame++;
        }
    }
    return stored;
}

} // namespace troupe::graph
