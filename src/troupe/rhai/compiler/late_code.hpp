#pragma once

// The intrinsics that compile code during a run, for one instance: `eval`, and `import` of a computed path.
// intrinsics.hpp gives their arguments.

#include "troupe/vm/native.hpp"

namespace troupe::rhai {

vm::Value run_eval(const vm::Call& call);
vm::Value import_late(const vm::Call& call);
vm::Value late_submodule(const vm::Call& call);
vm::Value read_late_export(const vm::Call& call);
vm::Value call_late_export(const vm::Call& call);

} // namespace troupe::rhai
