#pragma once

#include "troupe/player/exit_status.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace troupe::cli {

struct EvalOptions {
    /// At most one of these two. With neither, it is a REPL.
    std::optional<std::filesystem::path> file;
    std::optional<std::string> source;
    bool json = false;
    std::uint64_t max_operations = UINT64_MAX;
};

/// `troupe eval`, on the standard streams.
[[nodiscard]] ExitStatus evaluate(const EvalOptions& options);

} // namespace troupe::cli
