#pragma once

#include "support/process.hpp"

#include <filesystem>

namespace troupe::testing {

[[nodiscard]] std::filesystem::path troupe_program();

/// Runs `troupe` in `folder` to its end.
Outcome troupe_in(const std::filesystem::path& folder, Arguments arguments);

} // namespace troupe::testing
