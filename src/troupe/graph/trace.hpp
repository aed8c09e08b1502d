#pragma once

#include "troupe/graph/value.hpp"

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>

namespace troupe::graph {

struct NodeTrace {
    /// When it last fired, took a step or was evaluated; or, as a Delay, resumed.
    double active_at = 0;
    /// When Flow last came to its `in`.
    std::optional<double> reached_at;
    /// The last value of each of its data outputs. A flow node's is known only if it has a wire.
    std::array<std::optional<Value>, 2> outputs;
};

/// What one instance has been seen to do. Times are the game's, in seconds.
struct GraphTrace {
    /// By id, for those that have run.
    std::map<std::string, NodeTrace, std::less<>> nodes;
    /// As its last run left them.
    Variables variables;
};

} // namespace troupe::graph
