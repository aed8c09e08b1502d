#pragma once

// The `.graph` format.

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/graph/node_graph.hpp"
#include "troupe/graph/resolved_graph.hpp"
#include "troupe/graph/validate.hpp"

#include <expected>
#include <optional>
#include <string>

namespace troupe::graph {

/// Fails unless a `NodeGraph` can hold all that the file says, so saving what was read never loses anything. The
/// graph may still be invalid.
[[nodiscard]] std::expected<NodeGraph, Diagnostics> read_graph(const SourceFile& source);

/// One node a line and one connection a line, sorted, with no defaults.
[[nodiscard]] std::string write_graph(const NodeGraph& graph);

struct LoadedGraph {
    /// There exactly if no diagnostic is an error.
    std::optional<ResolvedGraph> resolved;
    /// Errors and warnings of both reading and validating, each with its node and its place in the file.
    Diagnostics diagnostics;
};

/// Reads and validates: all that comes before compiling.
[[nodiscard]] LoadedGraph load_graph(const SourceFile& source, const FunctionTable& functions);
/// Lets a `Call` name any function.
[[nodiscard]] LoadedGraph load_graph(const SourceFile& source);

} // namespace troupe::graph
