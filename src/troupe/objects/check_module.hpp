#pragma once

#include "troupe/assets/check_files.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/base/limits.hpp"

#include <string_view>

namespace troupe {

class AssetServer;

/// Finds the first error in a script object's module without running any of it. A full check also compiles what it
/// imports, and looks for each imported name.
[[nodiscard]] Diagnostics check_module(const AssetServer& assets, const Limits& limits, std::string_view url,
                                       CheckDepth depth = CheckDepth::Full);

} // namespace troupe
