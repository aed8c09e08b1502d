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

/// For a command whose result could not be written to its `out`.
inline ExitStatus refuse_for_lost_output(std::ostream& err) {
    return refuse(err, {.message = "cannot write to standard output"});
}

} // namespace troupe::player
