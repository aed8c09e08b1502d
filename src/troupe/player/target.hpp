#pragma once

#include "troupe/base/diagnostic.hpp"

#include <cstdint>
#include <expected>
#include <filesystem>
#include <string>

namespace troupe::player {

/// What a path on the command line names.
struct Target {
    enum class Kind : std::uint8_t { Folder, ProjectFile, Scene, Prefab, Clip, Script, ScriptObject };

    Kind kind = Kind::Folder;
    /// Of its project; absolute.
    std::filesystem::path root;
    /// From the root. Empty for the root itself.
    std::string path;
};

/// Fails if nothing is there, or a file of no kind that Troupe reads.
[[nodiscard]] std::expected<Target, Diagnostic> find_target(const std::filesystem::path& path);
/// The same, but a prefab or a clip fails too.
[[nodiscard]] std::expected<Target, Diagnostic> find_playable(const std::filesystem::path& path);

} // namespace troupe::player
