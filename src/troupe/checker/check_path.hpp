#pragma once

#include "troupe/player/exit_status.hpp"
#include "troupe/player/setup.hpp"

#include <filesystem>
#include <iosfwd>

namespace troupe {

struct CheckOptions {
    /// A project, any other folder, a scene, a prefab file or a script.
    std::filesystem::path path;
    /// Writes JSON to `out`, in place of text to `err`.
    bool json = false;
    bool syntax_only = false;
    Setup setup;
};

/// The work behind `troupe check`: finds errors without running any script.
[[nodiscard]] ExitStatus check_path(const CheckOptions& options, std::ostream& out, std::ostream& err);

} // namespace troupe
