#pragma once

#include "troupe/graph/ir.hpp"

#include <string>
#include <vector>

namespace troupe::wasm {

struct Lowered {
    /// A whole module in the text format. It holds no text of the graph's, only numbers.
    std::string text;
    /// What its String handles index, without duplicates.
    std::vector<std::string> strings;
};

/// Entry n of the program is entry n of the module's `run`.
[[nodiscard]] Lowered lower(const graph::IrProgram& program);

} // namespace troupe::wasm
