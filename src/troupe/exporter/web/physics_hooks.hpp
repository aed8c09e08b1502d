#pragma once

#include "troupe/exporter/job.hpp"

namespace troupe::exporter {

/// A warning for each hook and event node that only physics fires. The game runs on the web, but they never do.
[[nodiscard]] Diagnostics find_physics_hooks(const Job& job);

} // namespace troupe::exporter
