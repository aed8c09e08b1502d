#pragma once

// The work behind `troupe run --control`, `troupe ctl` and `troupe mcp`. Each ends soon after `interrupted` is true.

#include "troupe/player/run_game.hpp"

#include <span>

namespace troupe {

struct ControlOptions {
    /// Waits for a `play` or a `step` before the first frame.
    bool paused = false;
};

/// `run_game`, with the control socket served until the last frame.
[[nodiscard]] ExitStatus run_controlled_game(const RunOptions& options, const ControlOptions& control,
                                             FunctionRef<bool()> interrupted, std::ostream& out, std::ostream& err);

/// Sends the request that `words`, those after `troupe ctl`, spell out, and prints the answer.
[[nodiscard]] ExitStatus send_control_request(std::span<const std::string> words, FunctionRef<bool()> interrupted,
                                              std::ostream& out, std::ostream& err);

struct McpOptions {
    /// As for `run_game`. Without it, the project behind `TROUPE_SOCKET`, or else the working folder.
    std::optional<std::filesystem::path> path;
    /// What the server tells its client.
    std::string version;
    Setup setup;
};

/// Serves the Model Context Protocol on the process's standard input and output, until the input ends. Meanwhile,
/// whatever else is written to standard output goes to standard error.
[[nodiscard]] ExitStatus serve_mcp(const McpOptions& options, FunctionRef<bool()> interrupted, std::ostream& err);

} // namespace troupe
