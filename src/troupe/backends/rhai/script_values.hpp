#pragma once

#include "troupe/script/script_value.hpp"
#include "troupe/vm/machine.hpp"

#include <string_view>

namespace troupe::rhai {

/// A char becomes a string, and a blob or a range a list of integers. For use during a run, which it charges. Throws a
/// `vm::Fault` for a function or the like, and past `nesting` or `value_bytes`; a shared part counts each time.
[[nodiscard]] ScriptValue to_script_value(vm::Machine& machine, const vm::Value& value);

// In these, bytes that are not UTF-8 become U+FFFD. They throw a `vm::Fault` if the heap has no room.
[[nodiscard]] vm::Value from_script_value(vm::Heap& heap, const ScriptValue& value);
[[nodiscard]] vm::Value from_text(vm::Heap& heap, std::string_view text);

/// `from_script_value` for use during a run, which it charges.
[[nodiscard]] vm::Value copy_in(vm::Machine& machine, const ScriptValue& value);

} // namespace troupe::rhai
