#pragma once

namespace troupe::cli {

/// Makes a closed pipe or a full quota fail the write that meets it, rather than end the program; and keeps a file
/// that is opened later from standing in for a standard stream that the program was started without.
void guard_standard_streams();

/// From now on SIGINT, SIGTERM and SIGHUP only make `was_interrupted` true.
void catch_interrupts();
[[nodiscard]] bool was_interrupted();

} // namespace troupe::cli
