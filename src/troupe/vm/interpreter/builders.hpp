#pragma once

// The instructions that make values. They are described in opcodes.def.

#include "troupe/vm/interpreter/stack.hpp"
#include "troupe/vm/machine.hpp"

namespace troupe::vm {

/// r[b], which is moved out of a temporary.
[[gnu::always_inline]] inline Value take_b(Value* registers, const Instruction& instruction) {
    Value& source = at(registers, instruction.b);
    if (instruction.has(Instruction::TemporaryB)) return std::move(source);
    return source;
}

void new_cell(Machine& machine, Frame& frame, const Instruction& instruction);
void new_array(Machine& machine, Frame& frame, const Instruction& instruction);
void push_item(Machine& machine, Frame& frame, const Instruction& instruction);
void new_map(Machine& machine, Frame& frame, const Instruction& instruction);
void fill_slot(Machine& machine, Frame& frame, const Instruction& instruction);
void new_string(Machine& machine, Frame& frame, const Instruction& instruction);
void append_text(Machine& machine, Frame& frame, const Instruction& instruction);
void append_constant(Machine& machine, Frame& frame, const Instruction& instruction);
void new_closure(Machine& machine, Frame& frame, const Instruction& instruction);
void throw_value(Machine& machine, Frame& frame, const Instruction& instruction);

/// Appends `value` to `string` as interpolation shows it.
void interpolate(Machine& machine, Value& string, const Value& value);

} // namespace troupe::vm
