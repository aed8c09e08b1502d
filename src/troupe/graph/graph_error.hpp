#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/graph/connection.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::graph {

enum class GraphErrorCode : std::uint8_t {
    InvalidFormat,
    TooManyNodes,
    TooManyConnections,
    DuplicateNodeId,
    UnknownNodeKind,
    UnknownNode,
    UnknownPort,
    UnknownFunction,
    InvalidLiteral,
    InvalidDirection,
    TypeMismatch,
    InputAlreadyConnected,
    OutputAlreadyConnected,
    FlowCycle,
    NoEventNode,
    /// Only ever a warning.
    UnreachableNode,
};

/// The enumerator's own name, which is the `code` of its diagnostic.
[[nodiscard]] std::string_view name_of(GraphErrorCode code);

/// What is wrong with a graph, or why an edit was refused.
struct GraphError {
    GraphErrorCode code = GraphErrorCode::InvalidFormat;
    std::string message;
    /// The nearest valid name, or what to do about it; may be empty.
    std::string hint;
    /// The id of the node at fault, or of one that the wire at fault touches. Empty for a fault of the whole graph.
    std::string node;
    /// The key among that node's literals, if the fault lies there.
    std::string input;
    std::optional<Connection> connection;
    /// The end of that wire that is at fault.
    std::optional<Port> port;

    bool operator==(const GraphError&) const = default;
};

[[nodiscard]] Diagnostic to_diagnostic(const GraphError& error, std::string file);

} // namespace troupe::graph
