#pragma once

#include "troupe/exporter/job.hpp"

namespace troupe::exporter {

/// An error for each file of the job, and each place in one, that needs what the web player lacks: Lua, script objects,
/// compiled graphs, physics or navigation.
[[nodiscard]] Diagnostics find_native_only(const Job& job);

} // namespace troupe::exporter
