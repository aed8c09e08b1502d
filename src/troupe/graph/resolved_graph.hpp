#pragma once

// A graph with its names looked up and its types worked out: what validation hands to the compiler.

#include "troupe/graph/data_type.hpp"
#include "troupe/graph/node_kind.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace troupe::graph {

/// An index into `ResolvedGraph::nodes`.
using NodeIndex = std::uint32_t;

/// A data output: `output` indexes that node's `NodeKindInfo::outputs`.
struct OutputIndex {
    NodeIndex node = 0;
    std::uint32_t output = 0;

    bool operator==(const OutputIndex&) const = default;
};

struct ResolvedInput {
    std::optional<OutputIndex> wire;
    /// Its literal, else its default, already converted to the input's type. A wire that a data cycle cuts uses it too.
    Literal literal;
    /// Whether the node states a literal, be it nil: a Call passes arguments up to the last that is wired or given.
    bool is_given = false;
};

struct ResolvedNode {
    std::string id;
    NodeKind kind = NodeKind::Unknown;
    /// One for each of the kind's `inputs`.
    std::vector<ResolvedInput> inputs;
    /// For each of the kind's `flow_outputs`, the node that it leads to.
    std::vector<std::optional<NodeIndex>> next;
    /// For each of the kind's `outputs`, its type, inferred for an arithmetic node. A stored output is nil until it is
    /// set, whatever its type, so arithmetic on one may give another type at run time than the one stated here.
    std::vector<DataType> output_types;
    /// It is a pure node whose value depends on itself. Stored outputs are read, not evaluated, so they close no cycle.
    bool is_on_data_cycle = false;
    /// It is an event, or Flow wires lead to it from one. False for a pure node.
    bool is_reached = false;
};

struct ResolvedGraph {
    std::string name;
    /// In byte order of `id`, as in `NodeGraph::nodes`.
    std::vector<ResolvedNode> nodes;
};

} // namespace troupe::graph
