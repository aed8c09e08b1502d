#include "troupe/graph/graph_error.hpp"

#include <array>
#include <utility>

namespace troupe::graph {

std::string_view name_of(GraphErrorCode code) {
    constexpr auto names = std::to_array<std::string_view>(
        {"InvalidFormat", "TooManyNodes", "TooManyConnections", "DuplicateNodeId", "UnknownNodeKind", "UnknownNode",
         "UnknownPort", "UnknownFunction", "InvalidLiteral", "InvalidDirection", "TypeMismatch",
         "InputAlreadyConnected", "OutputAlreadyConnected", "FlowCycle", "NoEventNode", "UnreachableNode"});
    static_assert(names.size() == std::to_underlying(GraphErrorCode::UnreachableNode) + 1U);
    return names[std::to_underlying(code)];
}

Diagnostic to_diagnostic(const GraphError& error, std::string file) {
    return {.severity = error.code == GraphErrorCode::UnreachableNode ? Severity::Warning : Severity::Error,
            .phase = Phase::Compile,
            .code = std::string{name_of(error.code)},
            .message = error.message,
            .file = std::move(file),
            .hint = error.hint,
            .node = error.node};
}

} // namespace troupe::graph
