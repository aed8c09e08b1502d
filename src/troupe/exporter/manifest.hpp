#pragma once

#include "troupe/exporter/step.hpp"

#include <filesystem>
#include <set>
#include <string>

namespace troupe::exporter {

/// The files that an export put in its folder, by their paths from it. Its marker file lists them, so that the next
/// export replaces those and no others.
using Manifest = std::set<std::string>;

/// Fails if the marker is damaged or newer.
[[nodiscard]] std::expected<Manifest, Diagnostic> read_manifest(const std::filesystem::path& folder);
[[nodiscard]] Step write_manifest(const std::filesystem::path& folder, const Manifest& files);

} // namespace troupe::exporter
