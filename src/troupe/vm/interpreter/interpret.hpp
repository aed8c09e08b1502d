#pragma once

#include "troupe/vm/machine.hpp"

namespace troupe::vm {

struct Frame;

/// Runs from the top frame until `entry` returns. If it throws a `Fault`, that frame has been popped too.
void interpret(Machine& machine, const Frame* entry);

} // namespace troupe::vm
