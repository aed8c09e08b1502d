#pragma once

#include <string>
#include <vector>

namespace troupe::bench {

/// A program, by path or by its name on PATH, and then its arguments.
using Command = std::vector<std::string>;

struct ProcessResult {
    std::string output;
    double wall_ms = 0;
    double peak_rss_bytes = 0;
};

/// Runs `command` to its end, capturing its standard output. Throws unless it exits with that status.
ProcessResult run_process(Command command, int expected_status = 0);

/// The command as one line, for a message.
[[nodiscard]] std::string describe(const Command& command);

} // namespace troupe::bench
