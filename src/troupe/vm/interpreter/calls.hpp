#pragma once

// The calls that are not to a known script function. The instructions are described in opcodes.def.

#include "troupe/vm/interpreter/stack.hpp"
#include "troupe/vm/machine.hpp"

namespace troupe::vm {

void call_native(Machine& machine, Frame& frame, const Instruction& instruction);
void call_native_on(Machine& machine, Frame& frame, const Instruction& instruction);

// Each of these returns true if it has pushed a frame or been suspended, and false if it has finished the call.
bool call_reentrant(Machine& machine, Frame& frame, const Instruction& instruction);
bool call_method(Machine& machine, Frame& frame, const Instruction& instruction);
bool call_value(Machine& machine, Frame& frame, const Instruction& instruction);
bool call_applied(Machine& machine, Frame& frame, const Instruction& instruction);

/// Calls the native that `fn` names. `self`, if there is one, is its first argument.
Value call_native_by_name(Machine& machine, const Fn& fn, std::span<const Value> arguments, Value* self);

} // namespace troupe::vm
