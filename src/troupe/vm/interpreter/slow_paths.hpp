#pragma once

// The uncommon halves of the handlers, kept out of the interpreter's loop so that it stays small.

#include "troupe/vm/interpreter/stack.hpp"
#include "troupe/vm/machine.hpp"

namespace troupe::vm {

void slow_binary(Machine& machine, Value* registers, const Instruction& instruction, const Value& right);
[[nodiscard]] bool slow_compare(Machine& machine, Value* registers, const Instruction& instruction, const Value& right);
[[noreturn]] void fail_condition(Machine& machine, const Value& condition);

void slow_set(Machine& machine, const Frame& frame, const Place& place, Value value);
void slow_update(Machine& machine, const Frame& frame, const Instruction& instruction);

[[noreturn]] void fail_range(Machine& machine, const Value& from, const Value& to);
/// `Language::next`, and ranges too.
[[nodiscard]] bool next_item(Machine& machine, const Value& iterable, Value& cursor, Value& item);

} // namespace troupe::vm
