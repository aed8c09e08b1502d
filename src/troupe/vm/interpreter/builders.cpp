#include "troupe/vm/interpreter/builders.hpp"

#include "troupe/vm/heap.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"

#include <charconv>

namespace troupe::vm {

void interpolate(Machine& machine, Value& string, const Value& value) {
    if (value.is(Type::String)) {
        machine.append(string, text_of(value), value.as<String>().code_points);
    } else if (value.is(Type::Int)) {
        std::array<char, 24> digits;
        const std::string_view text{digits.data(), std::to_chars(digits.data(), &digits.back(), value.as_int()).ptr};
        machine.append(string, text, text.size());
    } else {
        machine.language().append_text(machine, string, value);
    }
}

void new_cell(Machine& machine, Frame& frame, const Instruction& instruction) {
    at(frame.registers, instruction.a) =
        machine.heap().make_cell(take_b(frame.registers, instruction), machine.instance().owner);
}

void new_array(Machine& machine, Frame& frame, const Instruction& instruction) {
    machine.charge_items(instruction.c);
    at(frame.registers, instruction.a) = Array::make(machine.heap(), instruction.c);
}

void push_item(Machine& machine, Frame& frame, const Instruction& instruction) {
    at(frame.registers, instruction.a).edit<Array>(machine.heap()).push(take_b(frame.registers, instruction));
}

void new_map(Machine& machine, Frame& frame, const Instruction& instruction) {
    const auto& model = instruction.constant->as<Map>();
    machine.charge_items(model.size());
    at(frame.registers, instruction.a) = Map::with_keys(machine.heap(), model.shape());
}

void fill_slot(Machine& machine, Frame& frame, const Instruction& instruction) {
    at(frame.registers, instruction.a).edit<Map>(machine.heap()).values()[instruction.c] =
        take_b(frame.registers, instruction);
}

void new_string(Machine& machine, Frame& frame, const Instruction& instruction) {
    const std::uint64_t room = std::min<std::uint64_t>(instruction.c, machine.limits().value_bytes);
    at(frame.registers, instruction.a) = make_string(machine.heap(), {}, room);
}

void append_text(Machine& machine, Frame& frame, const Instruction& instruction) {
    Value& string = at(frame.registers, instruction.a);
    Value part = take_b(frame.registers, instruction);
    // A long first part that nothing else holds is built on, not copied.
    if (instruction.c == 0 && part.is(Type::String) && part.is_unique() && part.as<String>().size >= 64) {
        string = std::move(part);
        string.set_tag(0);
    } else {
        interpolate(machine, string, part);
    }
}

void append_constant(Machine& machine, Frame& frame, const Instruction& instruction) {
    interpolate(machine, at(frame.registers, instruction.a), *instruction.constant);
}

void new_closure(Machine& machine, Frame& frame, const Instruction& instruction) {
    const Node& node = *instruction.node;
    Value& target = at(frame.registers, instruction.a);
    target = make_fn(machine.heap(), node.value, node.function, node.function->names,
                     node.children.empty() ? Value{} : std::move(target));
}

void throw_value(Machine& /*machine*/, Frame& frame, const Instruction& instruction) {
    throw Fault{.kind = Fault::Kind::Thrown, .code = "Thrown", .value = take_b(frame.registers, instruction)};
}

} // namespace troupe::vm
