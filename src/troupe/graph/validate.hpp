#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/graph/graph_error.hpp"
#include "troupe/graph/node_graph.hpp"
#include "troupe/graph/resolved_graph.hpp"

#include <optional>
#include <string>
#include <vector>

namespace troupe::graph {

/// The functions that a `Call` may name.
struct FunctionTable {
    std::vector<std::string> names;
};

struct Validation {
    /// Each fault once: what merely follows from another fault is left out.
    std::vector<GraphError> errors;
    std::vector<GraphError> warnings;
    /// There exactly if `errors` is empty.
    std::optional<ResolvedGraph> resolved;
    /// In its place, as much as could be worked out, for an editor to show the types of ports. It cannot be compiled.
    std::optional<ResolvedGraph> partial;
};

[[nodiscard]] Validation validate_graph(const NodeGraph& graph, const FunctionTable& functions);
/// Lets a `Call` name any function.
[[nodiscard]] Validation validate_graph(const NodeGraph& graph);

/// The errors, then the warnings.
[[nodiscard]] Diagnostics to_diagnostics(const Validation& validation, const std::string& file);

} // namespace troupe::graph
