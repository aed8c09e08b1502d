#pragma once

#include "troupe/vm/program.hpp"

namespace troupe::rhai {

/// As `ScriptProgram::reads_world`.
[[nodiscard]] inline bool may_read_world(const vm::Program& /*program*/) {
    return true;
}

} // namespace troupe::rhai
