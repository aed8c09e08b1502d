#pragma once

// The work behind `troupe graph`. Each command shows the graph's errors and warnings on `err`, with the functions of
// the standard modules and of `setup` as those that a `Call` may name.

#include "troupe/player/exit_status.hpp"
#include "troupe/player/setup.hpp"

#include <filesystem>
#include <iosfwd>

namespace troupe {

[[nodiscard]] ExitStatus print_graph_ir(const std::filesystem::path& file, const Setup& setup, std::ostream& out,
                                        std::ostream& err);

struct GraphLayoutOptions {
    std::filesystem::path file;
    /// Moves no node that has a position.
    bool only_missing = false;
};

/// Rewrites the file in one step. An invalid graph is laid out too, but a file that cannot be read whole is left alone.
[[nodiscard]] ExitStatus lay_out_graph(const GraphLayoutOptions& options, const Setup& setup, std::ostream& err);

/// `output` may be `-`, for `out`. It is left alone if the graph has errors, and refused if it is a graph.
[[nodiscard]] ExitStatus export_graph_wasm(const std::filesystem::path& file, const std::filesystem::path& output,
                                           const Setup& setup, std::ostream& out, std::ostream& err);

} // namespace troupe
