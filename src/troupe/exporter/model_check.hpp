#pragma once

#include "troupe/exporter/job.hpp"

#include <filesystem>

namespace troupe::exporter {

/// Reads each model that ships, from the project at `root`. What it lacks even there is a warning, and a buffer,
/// material file or texture that it would lose by the export is an error.
[[nodiscard]] Step check_models(const std::filesystem::path& root, const Job& job);

} // namespace troupe::exporter
