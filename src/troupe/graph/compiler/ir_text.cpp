#include "troupe/base/text.hpp"
#include "troupe/graph/ir.hpp"

#include <array>
#include <format>
#include <iterator>
#include <utility>

namespace troupe::graph {
namespace {

std::string shown(const Literal& literal) {
    const auto* text = std::get_if<std::string>(&literal);
    return text != nullptr ? std::format("{:?}", *text) : text_of(literal);
}

std::string cell_name(const IrProgram& program, IrCell cell) {
    return cell < program.frame ? std::format("f{}", cell) : std::format("r{}", cell - program.frame);
}

std::string callee_name(const IrProgram& program, const IrInstruction& call) {
    switch (call.callee) {
    case IrCallee::Engine: return program.functions[call.index];
    case IrCallee::GetVariable: return "GetVariable";
    case IrCallee::SetVariable: return "SetVariable";
    case IrCallee::Convert: return "to_" + ascii_lower(name_of(call.type));
    case IrCallee::Clamp: return "clamp";
    case IrCallee::Lerp: return "lerp";
    case IrCallee::RandomRange: return "RandomRange";
    case IrCallee::Delay: return std::format("Delay[L{}]", call.index);
    case IrCallee::Routine: break;
    }
    return std::format("L{}", call.index);
}

std::string operation_text(const IrProgram& program, const IrInstruction& instruction) {
    constexpr std::array<std::string_view, 10> operators{"Add",      "Subtract", "Multiply", "Divide", "Equal",
                                                         "NotEqual", "Greater",  "Less",     "And",    "Or"};
    std::string operands;
    for (const IrCell cell : instruction.operands)
        operands += (operands.empty() ? "" : ", ") + cell_name(program, cell);
    switch (instruction.opcode) {
    case IrOpcode::LoadConst: return "LoadConst " + shown(program.constants[instruction.index]);
    case IrOpcode::BinaryOp:
        return std::format("BinaryOp {} {}", operators.at(std::to_underlying(instruction.op)), operands);
    case IrOpcode::Not: return "Not " + operands;
    case IrOpcode::Branch: return std::format("Branch {}, else L{}", operands, instruction.index);
    case IrOpcode::Jump: return std::format("Jump L{}", instruction.index);
    case IrOpcode::Label: return std::format("Label L{}", instruction.index);
    case IrOpcode::Call: return std::format("Call {}({})", callee_name(program, instruction), operands);
    case IrOpcode::Charge: return std::format("Charge {}", instruction.index);
    case IrOpcode::Return: break;
    }
    return "Return";
}

/// ": OnTimer every 0.5 s"
std::string entry_text(const IrEntry& entry) {
    std::string text = std::format(": {}", name_of(entry.kind));
    if (entry.kind == NodeKind::OnTimer) text += std::format(" every {} s", text_of(Literal{entry.interval}));
    if (entry.kind == NodeKind::OnMessage) text += " on " + shown(Literal{entry.channel});
    return text;
}

} // namespace

std::string text_of(const IrProgram& program) {
    std::string text =
        std::format("; graph {:?}, frame {}, registers {}\n", program.name, program.frame, program.registers);
    for (const IrInstruction& instruction : program.code) {
        const bool is_label = instruction.opcode == IrOpcode::Label;
        const bool is_entry = is_label && program.labels[instruction.index] == IrLabel::Entry;
        if (is_entry || (is_label && program.labels[instruction.index] == IrLabel::Routine)) text += '\n';
        std::string line = is_label ? "" : "    ";
        if (instruction.target != no_cell) line += cell_name(program, instruction.target) + " = ";
        line += operation_text(program, instruction);
        std::format_to(std::back_inserter(text), "{:<47} ; {}{}\n", line, program.nodes[instruction.node],
                       is_entry ? entry_text(program.entries[instruction.index]) : "");
    }
    return text;
}

} // namespace troupe::graph
