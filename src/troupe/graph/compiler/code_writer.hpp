#pragma once

#include "troupe/graph/ir.hpp"

#include <map>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace troupe::graph {

/// An input that has been pulled: a cell and what it is certain to hold, or a literal that is yet to be loaded.
struct Operand {
    IrCell cell = no_cell;
    DataType type = DataType::Any;
    const Literal* literal = nullptr;
};

/// Appends to an `IrProgram`, and hands out its registers, labels, constants and routines.
class CodeWriter {
public:
    /// The place of a node's result, beside those of its inputs.
    static constexpr std::size_t result_port = SIZE_MAX;

    /// `program.frame` is settled. With `shares_code`, each port keeps one register throughout, so that equal work is
    /// equal code.
    CodeWriter(IrProgram& program, bool shares_code);

    [[nodiscard]] IrCell register_for(NodeIndex node, std::size_t port);
    /// Registers are handed out as a stack: this frees those taken since `first_free` gave `mark`.
    void free_registers(IrCell mark) { next_register_ = mark; }
    [[nodiscard]] IrCell first_free() const { return next_register_; }

    [[nodiscard]] std::uint32_t new_label(IrLabel kind);
    [[nodiscard]] std::uint32_t function_named(std::string_view name);

    /// Appends `instruction`, right after a `LoadConst` for each literal among its operands.
    void emit(IrInstruction instruction, std::span<const Operand> operands = {});
    /// For an instruction that has only an `index`.
    void emit(IrOpcode opcode, std::uint32_t index, NodeIndex node);
    /// Copies `value` to `target` as a `type`.
    void convert(const Operand& value, DataType type, IrCell target, NodeIndex node);

    /// What follows may be shared, up to the next `share`.
    void begin_shared() { shared_from_ = program_.code.size(); }
    /// If code is shared, puts a call of a routine in place of what has come since `begin_shared`, and begins again.
    void share();
    /// Appends the routines.
    void finish();

private:
    [[nodiscard]] std::uint32_t constant_for(const Literal& literal);
    void load(const Literal& literal, IrCell target, NodeIndex node);

    IrProgram& program_;
    bool shares_code_;
    IrCell next_register_;
    std::map<std::pair<NodeIndex, std::size_t>, IrCell> kept_registers_;
    /// By type and exact bytes, since 0.0 is not -0.0.
    std::map<std::pair<std::size_t, std::string>, std::uint32_t> constants_;
    std::map<const Literal*, std::uint32_t> constants_by_address_;
    std::size_t shared_from_ = 0;
    std::map<std::vector<IrInstruction>, std::uint32_t> routines_;
};

} // namespace troupe::graph
