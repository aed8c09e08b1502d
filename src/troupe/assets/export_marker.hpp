#pragma once

#include <string_view>

namespace troupe {

/// The file by which a folder is known to be an exported game. What such a folder holds is no part of a project that it
/// lies in: its copies would otherwise be checked twice, and share their uids with the originals.
inline constexpr std::string_view export_marker_name = ".troupe-export";

} // namespace troupe
