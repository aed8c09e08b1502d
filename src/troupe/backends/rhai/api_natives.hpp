#pragma once

#include "troupe/script/script_bindings.hpp"
#include "troupe/vm/native.hpp"

namespace troupe::rhai {

/// Adds a native for each declared function. Those that are not pure need an `InstanceHost`.
void add_api(vm::Natives& natives, const ScriptBindings& bindings);

} // namespace troupe::rhai
