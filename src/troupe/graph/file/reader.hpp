#pragma once

#include "troupe/base/source_file.hpp"
#include "troupe/graph/node_graph.hpp"
#include "troupe/ron/value.hpp"

#include <optional>
#include <set>

namespace troupe::graph {

/// As much of a file as could be read.
struct Reading {
    /// Absent if so little was understood that validating it would be of no use.
    std::optional<NodeGraph> graph;
    Diagnostics errors;
    /// The JSON, which knows the places.
    ron::Value root;
    /// Where the file has something that is no literal, and the graph has nil.
    std::set<Port> bad_literals;
    /// Whether the graph may lack a node, a wire or a literal that the file was meant to have.
    bool has_gaps = false;
};

[[nodiscard]] Reading read_leniently(const SourceFile& source);

} // namespace troupe::graph
