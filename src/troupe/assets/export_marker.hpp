#pragma once

#include <filesystem>
#include <string_view>

namespace troupe {

/// The file by which a folder is known to be an exported game. What such a folder holds is no part of a project that it
/// lies in: its copies would otherwise be checked twice, and share their uids with the originals.
inline constexpr std::string_view export_marker_name = ".troupe-export";

/// Whether it has that file, or else the visible files of an export, since a copy often loses what is hidden.
[[nodiscard]] bool is_export_folder(const std::filesystem::path& folder);

} // namespace troupe
