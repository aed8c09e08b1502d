#pragma once

#include "troupe/assets/project.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/player/setup.hpp"

#include <filesystem>

namespace troupe::tester {

enum class Reach : bool { Prefabs, WholeProject };

/// The errors of files that cannot load or compile, whether or not a test would meet them. Test files are left out.
[[nodiscard]] Diagnostics find_broken_files(const std::filesystem::path& root, const Project& project,
                                            const Setup& setup, Reach reach);

} // namespace troupe::tester
