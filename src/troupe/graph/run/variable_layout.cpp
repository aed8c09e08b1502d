#include "troupe/graph/run/variable_layout.hpp"

#include "troupe/graph/run/cell_facts.hpp"

#include <algorithm>
#include <utility>

namespace troupe::graph {
namespace {

/// A set of types, as one bit for each.
using Types = unsigned;

constexpr Types only(DataType type) {
    return 1U << std::to_underlying(type);
}

constexpr Types numbers = only(DataType::Int) | only(DataType::Float);
constexpr Types with_zeros = numbers | only(DataType::Bool) | only(DataType::Vec3);

bool is_call_of(const IrInstruction& instruction, IrCallee callee) {
    return instruction.opcode == IrOpcode::Call && instruction.callee == callee;
}

/// Null unless it gets or sets a variable by a literal name.
const Literal* literal_name(const IrInstruction& instruction, const CellFacts& facts) {
    const bool has_name =
        is_call_of(instruction, IrCallee::GetVariable) || is_call_of(instruction, IrCallee::SetVariable);
    return has_name ? facts.constant(instruction.operands[0]) : nullptr;
}

/// The types whose zero gives `user` the result that nil gives, as its operand number `port`.
Types zeros_like_nil(const IrInstruction& user, std::size_t port, const CellFacts& facts) {
    if (is_call_of(user, IrCallee::Convert)) return (only(user.type) & numbers) != 0 ? numbers : only(user.type);
    const bool is_lerp = is_call_of(user, IrCallee::Lerp);
    if (port > 1 || (!is_lerp && (user.opcode != IrOpcode::BinaryOp || user.op > IrBinaryOp::Divide))) return 0;
    const DataType other = facts.type(user.operands[1 - port]);
    if (other == DataType::Vec3) return numbers | only(DataType::Vec3);
    if (other == DataType::Float || is_lerp || user.op == IrBinaryOp::Divide) return numbers;
    // Beside a String, nil is no number.
    return user.op != IrBinaryOp::Add || other == DataType::Int ? only(DataType::Int) : 0;
}

struct Usage {
    /// Those whose zero all its readers take for nil, and those that it is known to be set to.
    Types harmless = with_zeros;
    Types stored = 0;

    [[nodiscard]] Literal unset_value() const {
        const Types likely = stored != 0 ? harmless & stored : harmless;
        for (const DataType type : {DataType::Vec3, DataType::Float, DataType::Int, DataType::Bool}) {
            if ((likely & only(type)) != 0) return *convert_literal(Literal{}, type);
        }
        return {};
    }
};

} // namespace

VariableLayout::VariableLayout(const IrProgram& program, const VmConfig& config, const VariableLayout* previous) {
    if (previous != nullptr) {
        settable_ = previous->settable_;
        may_pass_limit_ = previous->may_pass_limit_;
    }
    std::map<std::string_view, Usage> usages;
    // The variable whose value each cell holds.
    std::vector<Usage*> holds(program.cells);
    CellFacts facts{program};
    for (const IrInstruction& instruction : program.code) {
        for (std::size_t port = 0; port < instruction.operands.size(); ++port) {
            if (Usage* read = holds[instruction.operands[port]])
                read->harmless &= zeros_like_nil(instruction, port, facts);
        }
        const Literal* name = literal_name(instruction, facts);
        Usage* usage = name != nullptr ? &usages[std::get<std::string>(*name)] : nullptr;
        if (instruction.target != no_cell) holds[instruction.target] = usage;
        if (is_call_of(instruction, IrCallee::SetVariable)) {
            may_pass_limit_ = may_pass_limit_ || usage == nullptr;
            if (usage != nullptr) {
                settable_.insert(std::get<std::string>(*name));
                usage->stored |= only(facts.type(instruction.operands[1])) & ~only(DataType::Any);
            }
        }
        facts.pass(instruction);
    }

    for (const auto& [name, usage] : usages) {
        names_.emplace_back(name);
        unset_values_.push_back(facts.has_routines() ? Literal{} : usage.unset_value());
    }
    may_pass_limit_ = may_pass_limit_ || settable_.size() > config.max_vars;
    if (may_pass_limit_) settable_.clear();
}

std::optional<std::uint32_t> VariableLayout::find(std::string_view name) const {
    const auto found = std::ranges::lower_bound(names_, name, std::less<>{});
    if (found == names_.end() || *found != name) return std::nullopt;
    return static_cast<std::uint32_t>(found - names_.begin());
}

} // namespace troupe::graph
