#pragma once

#include "troupe/exporter/job.hpp"

#include <filesystem>

namespace troupe::exporter {

/// Fills `job.assets` from the project at `root`, and adds the copy's errors, such as a file that it names and lacks.
/// `job.problems` must hold what the check of the project itself has found, which is no error.
[[nodiscard]] Step copy_project(const std::filesystem::path& root, const Job& job);

} // namespace troupe::exporter
