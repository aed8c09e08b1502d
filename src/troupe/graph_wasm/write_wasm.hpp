#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/graph/resolved_graph.hpp"

#include <expected>
#include <string>

namespace troupe::graph {

/// The bytes of a WebAssembly module that runs the graph, by the ABI of docs/wasm.md. They depend on its nodes and
/// wires alone. Any graph that `validate_graph` or `load_graph` resolved can be written; an error names no file.
[[nodiscard]] std::expected<std::string, Diagnostic> write_wasm(const ResolvedGraph& graph);

} // namespace troupe::graph
