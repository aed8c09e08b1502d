#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/player/exit_status.hpp"

#include <ostream>

namespace troupe::player {

/// Says why a command cannot do its work.
inline ExitStatus refuse(std::ostream& err, const Diagnostic& reason) {
    err << render(reason) + '\n' << std::flush;
    return ExitStatus::Refused;
}

} // namespace troupe::player
