#pragma once

#include "troupe/exporter/job.hpp"

#include <string>

namespace troupe::exporter {

/// The job's files as one pack, with its models, images and sounds baked. One that cannot be read is left out with a
/// warning, as a native game would go on without it.
[[nodiscard]] std::expected<std::string, Diagnostic> bake_game_pack(const Job& job);

} // namespace troupe::exporter
