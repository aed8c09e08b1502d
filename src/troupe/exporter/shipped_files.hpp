#pragma once

#include "troupe/base/diagnostic.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace troupe::exporter {

/// The files of a project that its game may read, from the root and in order. A script can put a path together as it
/// runs, so that is all of them, less tests, what only tools read, hidden and temporary files, and exports. What cannot
/// be listed, or leads out of the project, is added to `problems`.
[[nodiscard]] std::vector<std::string> choose_shipped_files(const std::filesystem::path& root, Diagnostics& problems);

} // namespace troupe::exporter
