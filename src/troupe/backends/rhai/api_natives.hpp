#pragma once

#include "troupe/script/script_api.hpp"
#include "troupe/vm/native.hpp"

namespace troupe::rhai {

/// Adds a native for each declared function. Those that are not pure need an `InstanceHost`.
void add_api(vm::Natives& natives, const ScriptApi& api);

} // namespace troupe::rhai
