#pragma once

#include "troupe/assets/asset_database.hpp"
#include "troupe/base/limits.hpp"

#include <string_view>

namespace troupe::checker {

/// Whether a RON file is a scene and not a game's own data: it has a list of `entities`, or had before it was damaged.
[[nodiscard]] bool looks_like_a_scene(const AssetDatabase& database, std::string_view path, const Limits& limits);

} // namespace troupe::checker
