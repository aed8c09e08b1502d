#pragma once

#include "troupe/exporter/job.hpp"

namespace troupe::exporter {

/// Puts the page, the web player and `game.pack` in place of the assets.
[[nodiscard]] Step write_web_game(const Job& job);

} // namespace troupe::exporter
