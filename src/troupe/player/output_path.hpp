#pragma once

#include "troupe/assets/asset_kinds.hpp"

#include <filesystem>

namespace troupe::player {

/// Whether a run's output at `path` would replace a script, a scene or another asset, even through a link.
[[nodiscard]] inline bool is_existing_asset(const std::filesystem::path& path) {
    std::error_code unknown;
    return std::filesystem::is_regular_file(path, unknown) &&
           kind_of(std::filesystem::canonical(path, unknown).string()) != AssetKind::Other;
}

} // namespace troupe::player
