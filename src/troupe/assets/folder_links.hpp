#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe {

/// A folder that a walk of a project has yet to list.
struct UnlistedFolder {
    /// From the root.
    std::string path;
    bool is_behind_link = false;
};

/// What a link to a folder is, if a walk must not follow it, and otherwise nothing. Every walk goes by this, so that a
/// project and its exported copy have the same files.
[[nodiscard]] std::string_view fault_of_folder_link(const std::filesystem::path& root, const UnlistedFolder& parent,
                                                    const std::filesystem::path& link);

} // namespace troupe
