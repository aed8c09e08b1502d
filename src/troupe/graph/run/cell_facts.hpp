#pragma once

#include "troupe/graph/ir.hpp"

#include <algorithm>
#include <vector>

namespace troupe::graph {

/// What is certain of each operand, for one who walks the code in order.
class CellFacts {
public:
    explicit CellFacts(const IrProgram& program)
        : program_(program), has_routines_(std::ranges::contains(program.labels, IrLabel::Routine)),
          facts_(program.cells) {}

    /// A routine writes cells out of the walk's sight, so then only constants are known.
    [[nodiscard]] bool has_routines() const { return has_routines_; }
    [[nodiscard]] DataType type(IrCell cell) const { return facts_[cell].type; }
    /// Null unless it has just been loaded.
    [[nodiscard]] const Literal* constant(IrCell cell) const { return facts_[cell].constant; }

    void pass(const IrInstruction& instruction) {
        for (const IrCell cell : instruction.operands) {
            if (facts_[cell].constant != nullptr) facts_[cell] = {};
        }
        if (instruction.opcode == IrOpcode::LoadConst) {
            facts_[instruction.target] = {instruction.type, &program_.constants[instruction.index]};
        } else if (instruction.opcode == IrOpcode::Label && program_.labels[instruction.index] == IrLabel::Entry) {
            const bool holds_dt = program_.entries[instruction.index].kind == NodeKind::OnUpdate;
            facts_[0] = {holds_dt && !has_routines_ ? DataType::Float : DataType::Any};
        } else if (instruction.target != no_cell) {
            // A stored output may be read where its node has not run.
            const bool is_certain = !has_routines_ && instruction.target >= program_.frame;
            facts_[instruction.target] = {is_certain ? instruction.type : DataType::Any};
        }
    }

private:
    struct Fact {
        DataType type = DataType::Any;
        const Literal* constant = nullptr;
    };

    const IrProgram& program_;
    bool has_routines_;
    std::vector<Fact> facts_;
};

} // namespace troupe::graph
