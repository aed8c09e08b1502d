#pragma once

#include "troupe/graph/validate.hpp"

#include <span>

namespace troupe::graph {

/// `validate_graph` on parts that are sorted as a `NodeGraph` sorts them. With no `functions`, a `Call` may name any.
[[nodiscard]] Validation validate_parts(std::string name, std::span<const Node> nodes,
                                        std::span<const Connection> connections, const FunctionTable* functions);

} // namespace troupe::graph
