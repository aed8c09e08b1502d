#pragma once

#include "troupe/assets/asset_database.hpp"

#include <string>
#include <vector>

namespace troupe {

/// Those by which `kind_of` knows a kind, as a loader lists them. None for a kind that takes more than an extension.
[[nodiscard]] std::vector<std::string> extensions_of(AssetKind kind);

} // namespace troupe
