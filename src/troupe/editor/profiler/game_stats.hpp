#pragma once

#include "troupe/script/script_host.hpp"

#include <vector>

namespace troupe::editor {

/// The totals of every script in the game, those of its script objects among them.
[[nodiscard]] std::vector<ScriptStats> script_stats_of(App& game);

} // namespace troupe::editor
