#pragma once

#include "troupe/base/diagnostic.hpp"

#include <expected>
#include <filesystem>
#include <string>
#include <vector>

namespace troupe::exporter {

/// The paths from `folder` of all that is below it and is no folder itself, in order. Links are not followed.
[[nodiscard]] std::expected<std::vector<std::string>, Diagnostic> files_below(const std::filesystem::path& folder);

/// Removes `folder` and then its parents, for as long as they are empty, and short of `limit`.
void remove_empty_folders(std::filesystem::path folder, const std::filesystem::path& limit);

} // namespace troupe::exporter
