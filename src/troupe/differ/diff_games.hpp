#pragma once

// The work behind `troupe diff`.

#include "troupe/base/function_ref.hpp"
#include "troupe/player/exit_status.hpp"
#include "troupe/player/setup.hpp"

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>

namespace troupe {

struct DiffOptions {
    /// Each is a project's folder, a scene or a script.
    std::filesystem::path a;
    std::filesystem::path b;
    /// The recording, or any other input file.
    std::filesystem::path input;
    /// Unless given: to the end of a recording, or 600 frames past the last event of another file.
    std::optional<std::uint64_t> frames;
    /// Writes JSON to `out`, and nothing to `err` unless that fails.
    bool json = false;
    Setup setup;
};

/// Plays the input on both, and says where they first differ. It is a success only if they never do, and neither meets
/// an error. `interrupted` is asked between frames.
[[nodiscard]] ExitStatus diff_games(const DiffOptions& options, FunctionRef<bool()> interrupted, std::ostream& out,
                                    std::ostream& err);

} // namespace troupe
