#pragma once

#include "troupe/vm/machine.hpp"

namespace troupe::vm {

/// Runs the top frame until it returns. If it throws a `Fault`, that frame has been popped too.
void interpret(Machine& machine);

} // namespace troupe::vm
