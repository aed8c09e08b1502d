#pragma once

#include "troupe/base/diagnostic.hpp"

#include <filesystem>

namespace troupe {

/// Why each `.meta` file below `root` that was meant to give a uid gives none, as warnings, in order of path.
[[nodiscard]] Diagnostics find_meta_faults(const std::filesystem::path& root);

} // namespace troupe
