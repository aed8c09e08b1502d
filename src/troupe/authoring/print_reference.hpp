#pragma once

#include "troupe/api/reference.hpp"
#include "troupe/player/exit_status.hpp"
#include "troupe/player/setup.hpp"

#include <iosfwd>

namespace troupe {

/// The work behind `troupe api`: lists all that the scripts of a game can use.
[[nodiscard]] ExitStatus print_reference(ReferenceFormat format, const Setup& setup, std::ostream& out,
                                         std::ostream& err);

} // namespace troupe
