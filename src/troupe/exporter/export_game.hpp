#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/player/exit_status.hpp"
#include "troupe/player/setup.hpp"

#include <cstdint>
#include <filesystem>
#include <iosfwd>

namespace troupe {

enum class ExportTarget : std::uint8_t { Linux, Web };

struct ExportOptions {
    /// A project, or the scene of one that the game is to start in.
    std::filesystem::path path;
    ExportTarget target = ExportTarget::Linux;
    /// Absent, empty, or an earlier export.
    std::filesystem::path output;
    /// Has a folder for each target, `linux` and `web`, with the player that was built with the same `setup`.
    std::filesystem::path players;
    /// Writes the result to `out` as JSON, in place of text to `err`.
    bool json = false;
    /// Whether `err` is a terminal, on which progress is one line that changes.
    bool is_terminal = false;
    Setup setup;
};

/// The work behind `troupe export`. Unless it is a success, `output` is left as it was.
[[nodiscard]] ExitStatus export_game(const ExportOptions& options, FunctionRef<bool()> interrupted, std::ostream& out,
                                     std::ostream& err);

} // namespace troupe
