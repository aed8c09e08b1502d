#pragma once

// The colours and icons of a graph.

#include "troupe/editor/ui/symbols.hpp"
#include "troupe/graph/node_kind.hpp"

namespace troupe::editor::nodes {

namespace ink {

inline constexpr ImU32 ground = IM_COL32(22, 23, 28, 255);
inline constexpr ImU32 fine_grid = IM_COL32(28, 30, 36, 255);
inline constexpr ImU32 coarse_grid = IM_COL32(35, 37, 45, 255);
inline constexpr ImU32 node = IM_COL32(44, 47, 56, 255);
inline constexpr ImU32 node_edge = IM_COL32(10, 11, 14, 255);
inline constexpr ImU32 box = IM_COL32(140, 165, 210, 255);
inline constexpr ImU32 chosen = IM_COL32(150, 195, 255, 255);
/// What has just run.
inline constexpr ImU32 lit = IM_COL32(255, 184, 64, 255);
inline constexpr ImU32 error_ground = IM_COL32(92, 34, 40, 245);

} // namespace ink

[[nodiscard]] ImU32 color_of(graph::DataType type);
/// The colour is that of the node's title.
[[nodiscard]] Symbol symbol_of(graph::NodeKind kind);

} // namespace troupe::editor::nodes
