#pragma once

#include "troupe/exporter/job.hpp"

namespace troupe::exporter {

/// Puts the program `game`, its libraries and their licences beside the assets.
[[nodiscard]] Step write_linux_game(const Job& job);

} // namespace troupe::exporter
