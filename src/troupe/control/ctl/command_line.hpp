#pragma once

#include "troupe/control/methods/declaration.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace troupe::control {

/// What the words after `troupe ctl` ask for.
struct CommandLine {
    /// Null if none is named.
    const Method* method = nullptr;
    /// Checked, unless it `wants_help`.
    ron::Value params;
    std::optional<std::filesystem::path> socket;
    std::optional<std::filesystem::path> project;
    bool wants_help = false;
};

/// An argument is `--name value`, `--name=value`, `name=value` or a bare value; or all are one JSON object. Throws a
/// `Failure` at the first mistake.
[[nodiscard]] CommandLine read_command_line(std::span<const std::string> words);

} // namespace troupe::control
