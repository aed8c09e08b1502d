#pragma once

#include "troupe/assets/project_tree.hpp"
#include "troupe/editor/ui/context.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::editor {

/// Shows where a message comes from: its node or its line. A graph or a compiled one is never opened at a line.
inline void open_place(const Context& context, std::string_view file, std::uint32_t line, std::string_view node) {
    if (!node.empty() && context.open_node) return context.open_node(file, node);
    const std::string extension = extension_of(file);
    context.open_file(file, extension == "graph" || extension == "wasm" ? 0 : line);
}

} // namespace troupe::editor
