#pragma once

#include "troupe/graph/ir.hpp"

#include <cstdint>
#include <vector>

namespace troupe::graph {

/// The outputs of events come first in the frame, and so have the same cells in every graph.
inline constexpr IrCell event_cells = 2;

/// The cell of each flow node's stored output, or `no_cell` where no wire reads it. Sets `frame` to the frame's size.
[[nodiscard]] std::vector<IrCell> lay_out_frame(const ResolvedGraph& graph, std::uint32_t& frame);

} // namespace troupe::graph
