#pragma once

#include "troupe/player/exit_status.hpp"
#include "troupe/player/setup.hpp"

#include <filesystem>
#include <iosfwd>

namespace troupe {

/// The work behind `troupe new`: writes a small project into `folder`, which must be empty or absent.
[[nodiscard]] ExitStatus create_project(const std::filesystem::path& folder, const Setup& setup, std::ostream& err);

} // namespace troupe
