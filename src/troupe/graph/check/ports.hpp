#pragma once

// What can be said of one literal or one wire, without looking at the rest of the graph.

#include "troupe/graph/node_graph.hpp"
#include "troupe/graph/resolved_graph.hpp"

#include <cstdint>
#include <expected>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::graph {

struct PortInfo {
    DataType type = DataType::Flow;
    bool is_output = false;
    bool is_setting = false;
    /// Among the kind's `inputs`, `flow_outputs` or `outputs`.
    std::uint32_t index = 0;

    [[nodiscard]] bool is_flow() const { return type == DataType::Flow; }
};

[[nodiscard]] std::optional<PortInfo> find_port(NodeKind kind, std::string_view name);

/// The first of the sorted `nodes` with this id.
[[nodiscard]] std::optional<NodeIndex> index_of(std::span<const Node> nodes, std::string_view id);

struct CheckedLiteral {
    /// Among the kind's `inputs`.
    std::uint32_t input = 0;
    Literal converted;
};

[[nodiscard]] std::expected<CheckedLiteral, GraphError> check_literal(const Node& node, std::string_view input,
                                                                      const Literal& literal);

struct WireEnd {
    /// Absent if no node has the id.
    std::optional<NodeIndex> node;
    /// Absent if the port is wrong, or if its node is so wrong that nobody can tell.
    std::optional<PortInfo> port;
};

struct CheckedWire {
    WireEnd from;
    WireEnd to;
    std::vector<GraphError> errors;

    [[nodiscard]] bool is_sound() const { return errors.empty() && from.port && to.port; }
};

/// Checks the names, the direction and the declared types. An `UnknownNode` gets a hint only if `offers_nodes`, since
/// that takes a look at every node.
[[nodiscard]] CheckedWire check_wire(std::span<const Node> nodes, const Connection& wire, bool offers_nodes = true);

[[nodiscard]] GraphError type_mismatch(const Connection& wire, DataType from, DataType to);
[[nodiscard]] GraphError input_taken(const Connection& wire, const Connection& first, bool is_flow);
[[nodiscard]] GraphError output_taken(const Connection& wire, const Connection& first);

} // namespace troupe::graph
