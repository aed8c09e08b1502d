#pragma once

#include <array>
#include <csignal>

namespace troupe::launcher {

/// Makes a closed pipe or a full quota fail the write that meets it, rather than end the program; and keeps a file
/// that is opened later from standing in for a standard stream that the program was started without.
void guard_standard_streams();

/// While one lives, SIGINT, SIGTERM and SIGHUP only make `was_interrupted` true. One that comes a second or more after
/// the first ends the program with status 2, since a crowd of slow scripts can make one frame last for hours.
class InterruptCatcher {
public:
    InterruptCatcher();
    ~InterruptCatcher();
    InterruptCatcher(const InterruptCatcher&) = delete;
    InterruptCatcher& operator=(const InterruptCatcher&) = delete;

private:
    std::array<struct sigaction, 3> before_{};
};

[[nodiscard]] bool was_interrupted();

} // namespace troupe::launcher
