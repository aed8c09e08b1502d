#pragma once

#include "troupe/exporter/job.hpp"

#include <filesystem>

namespace troupe::exporter {

/// Fills `job.assets` from the project at `root`, and adds an error for each file that the copy names and lacks.
/// `job.problems` must hold what the check of the project itself has found.
[[nodiscard]] Step copy_project(const std::filesystem::path& root, const Job& job);

} // namespace troupe::exporter
