#pragma once

#include "troupe/assets/check_files.hpp"
#include "troupe/player/target.hpp"

namespace troupe::player {

/// The problems of a target and of the files that it uses, with paths from its root.
[[nodiscard]] Diagnostics check_target(const Target& target, CheckDepth depth);

} // namespace troupe::player
