#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/player/exit_status.hpp"
#include "troupe/player/setup.hpp"

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>

namespace troupe {

struct EditOptions {
    /// A project's folder, or a scene or prefab file.
    std::filesystem::path path = ".";
    /// For the editor's world, and for each one that plays.
    Setup setup;

    /// The name of an entity to start with.
    std::optional<std::string> select;
    bool play = false;
    /// Ends after so many frames.
    std::optional<std::uint64_t> frames;
    /// Opens no window, and writes a picture of the editor with its usual layout to this PNG file.
    std::optional<std::filesystem::path> screenshot;
};

/// The work behind `troupe edit`. Once `interrupted` is true it ends at once, and unsaved work is kept for recovery.
[[nodiscard]] ExitStatus edit_project(const EditOptions& options, FunctionRef<bool()> interrupted, std::ostream& err);

} // namespace troupe
