#pragma once

#include "troupe/editor/nodes/canvas/board.hpp"
#include "troupe/editor/ui/commands.hpp"

namespace troupe::editor::nodes {

/// They need the canvas to be ImGui's current window when they run. `board` must outlive them.
void add_graph_commands(Commands& commands, Board& board);

} // namespace troupe::editor::nodes
