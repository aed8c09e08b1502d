#include "troupe/graph/compiler/code_writer.hpp"

#include <algorithm>
#include <concepts>
#include <iterator>

namespace troupe::graph {
namespace {

/// A shorter run of code is left where it is.
constexpr std::size_t shortest_routine = 4;

std::string bytes_of(const Literal& literal) {
    const auto bytes = []<class T>(const T& held) -> std::string {
        if constexpr (std::same_as<T, std::string>) {
            return held;
        } else if constexpr (std::same_as<T, Nil>) {
            return {};
        } else {
            return {reinterpret_cast<const char*>(&held), sizeof held};
        }
    };
    return std::visit(bytes, literal);
}

} // namespace

CodeWriter::CodeWriter(IrProgram& program, bool shares_code)
    : program_(program), shares_code_(shares_code), next_register_(program.frame) {
    program.cells = program.frame;
}

IrCell CodeWriter::register_for(NodeIndex node, std::size_t port) {
    if (!shares_code_) {
        program_.cells = std::max(program_.cells, next_register_ + 1);
        return next_register_++;
    }
    const auto [kept, is_new] = kept_registers_.try_emplace({node, port}, program_.cells);
    if (is_new) ++program_.cells;
    return kept->second;
}

std::uint32_t CodeWriter::new_label(IrLabel kind) {
    program_.labels.push_back(kind);
    return static_cast<std::uint32_t>(program_.labels.size() - 1);
}

std::uint32_t CodeWriter::function_named(std::string_view name) {
    std::vector<std::string>& names = program_.functions;
    const auto index = static_cast<std::uint32_t>(std::ranges::find(names, name) - names.begin());
    if (index == names.size()) names.emplace_back(name);
    return index;
}

std::uint32_t CodeWriter::constant_for(const Literal& literal) {
    // A long string is compared once, however many steps use it.
    const auto [seen, is_unseen] = constants_by_address_.try_emplace(&literal);
    if (!is_unseen) return seen->second;
    const auto [known, is_new] = constants_.try_emplace({literal.index(), bytes_of(literal)},
                                                        static_cast<std::uint32_t>(program_.constants.size()));
    if (is_new) program_.constants.push_back(literal);
    return seen->second = known->second;
}

void CodeWriter::load(const Literal& literal, IrCell target, NodeIndex node) {
    program_.code.push_back({.opcode = IrOpcode::LoadConst,
                             .type = type_of(literal),
                             .target = target,
                             .index = constant_for(literal),
                             .node = node});
}

void CodeWriter::emit(IrInstruction instruction, std::span<const Operand> operands) {
    instruction.operands.reserve(operands.size());
    for (const Operand& operand : operands) {
        const std::size_t port = instruction.operands.size();
        const IrCell cell = operand.literal != nullptr ? register_for(instruction.node, port) : operand.cell;
        instruction.operands.push_back(cell);
        if (operand.literal != nullptr) load(*operand.literal, cell, instruction.node);
    }
    program_.code.push_back(std::move(instruction));
}

void CodeWriter::emit(IrOpcode opcode, std::uint32_t index, NodeIndex node) {
    program_.code.push_back({.opcode = opcode, .index = index, .node = node});
}

void CodeWriter::convert(const Operand& value, DataType type, IrCell target, NodeIndex node) {
    if (value.literal != nullptr) load(*value.literal, target, node);
    program_.code.push_back({.opcode = IrOpcode::Call,
                             .callee = IrCallee::Convert,
                             .type = type,
                             .target = target,
                             .node = node,
                             .operands = {value.literal != nullptr ? target : value.cell}});
}

void CodeWriter::share() {
    std::vector<IrInstruction>& code = program_.code;
    if (shares_code_ && code.size() - shared_from_ >= shortest_routine) {
        const NodeIndex node = code.back().node;
        const auto first = code.begin() + static_cast<std::ptrdiff_t>(shared_from_);
        const auto [routine, is_new] =
            routines_.try_emplace({std::make_move_iterator(first), std::make_move_iterator(code.end())});
        if (is_new) routine->second = new_label(IrLabel::Routine);
        code.resize(shared_from_);
        code.push_back({.opcode = IrOpcode::Call, .callee = IrCallee::Routine, .index = routine->second, .node = node});
    }
    begin_shared();
}

void CodeWriter::finish() {
    std::map<std::uint32_t, const std::vector<IrInstruction>*> in_order;
    for (const auto& [body, label] : routines_) in_order.emplace(label, &body);
    for (const auto& [label, body] : in_order) {
        emit(IrOpcode::Label, label, body->back().node);
        program_.code.append_range(*body);
        emit(IrOpcode::Return, 0, body->back().node);
    }
}

} // namespace troupe::graph
