#pragma once

#include "troupe/assets/project.hpp"
#include "troupe/exporter/progress.hpp"
#include "troupe/player/setup.hpp"

#include <filesystem>
#include <span>
#include <string>

namespace troupe::exporter {

/// What a target is given: a project that has passed its check, and a folder to fill.
struct Job {
    /// The target's player, which may not have been built.
    std::filesystem::path player;
    /// All that is in here at the end is the export. It starts with `assets` alone.
    std::filesystem::path draft;
    /// A copy of the project as it ships, with a `project.ron` that gives its name. The target may change or remove it.
    std::filesystem::path assets;
    /// The files in `assets`, in order.
    std::span<const std::string> files;
    const Project& project;
    const Setup& setup;
    Progress& progress;
    /// An error that the target adds ends the export with status 1.
    Diagnostics& problems;
};

/// Copies `job.player` into `job.draft`.
[[nodiscard]] Step copy_player(const Job& job);

} // namespace troupe::exporter
