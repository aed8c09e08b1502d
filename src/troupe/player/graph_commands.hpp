#pragma once

// The work behind `troupe graph`. Each command shows the graph's errors and warnings on `err`, with the functions of
// the standard modules as those that a `Call` may name.

#include "troupe/player/commands.hpp"

#include <filesystem>
#include <iosfwd>

namespace troupe {

[[nodiscard]] ExitStatus print_graph_ir(const std::filesystem::path& file, std::ostream& out, std::ostream& err);

struct GraphLayoutOptions {
    std::filesystem::path file;
    /// Moves no node that has a position.
    bool only_missing = false;
};

/// Rewrites the file in one step. An invalid graph is laid out too, but a file that cannot be read whole is left alone.
[[nodiscard]] ExitStatus lay_out_graph(const GraphLayoutOptions& options, std::ostream& err);

/// `output` may be `-`, for `out`. It is left alone if the graph has errors, and refused if it is a graph.
[[nodiscard]] ExitStatus export_graph_wasm(const std::filesystem::path& file, const std::filesystem::path& output,
                                           std::ostream& out, std::ostream& err);

} // namespace troupe
