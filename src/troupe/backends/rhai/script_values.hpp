#pragma once

#include "troupe/script/script_value.hpp"
#include "troupe/vm/machine.hpp"

namespace troupe::rhai {

/// For use during a run, which it charges. Throws a `vm::Fault`.
[[nodiscard]] ScriptValue to_script_value(vm::Machine& machine, const vm::Value& value);
/// Throws a `vm::Fault` if the heap has no room.
[[nodiscard]] vm::Value from_script_value(vm::Heap& heap, const ScriptValue& value);

} // namespace troupe::rhai
