#pragma once

#include "troupe/vm/program.hpp"

namespace troupe::rhai {

/// As `ScriptProgram::reads_world`, for the top level, the main file's functions and all that they can reach. It says
/// yes for `eval`, a computed import, and a function that is named by a computed string.
[[nodiscard]] bool may_read_world(const vm::Program& program);

} // namespace troupe::rhai
