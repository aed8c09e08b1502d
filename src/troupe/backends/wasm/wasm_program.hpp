#pragma once

#include "troupe/backends/graph/graph_program.hpp"

#include <expected>
#include <memory>

namespace troupe::wasm {

/// Loads the module in `file`, or says why not, in an error that names no file. `limits` must outlive the program.
[[nodiscard]] std::expected<std::unique_ptr<ScriptProgram>, Diagnostic>
load_program(std::shared_ptr<const SourceFile> file, std::shared_ptr<const graph::FunctionIndex> functions,
             const graph::VmConfig& config, const Limits& limits);

} // namespace troupe::wasm
