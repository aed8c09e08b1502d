#include "troupe/graph/compiler/input_puller.hpp"

#include <array>
#include <utility>

namespace troupe::graph {
namespace {

/// Shared code is cut after each such pure node. Steps that enter one subgraph at different places then still agree on
/// most of the pieces.
constexpr std::uint32_t nodes_per_routine = 16;

IrInstruction instruction_for(NodeKind kind) {
    const auto binary = [](IrBinaryOp op) { return IrInstruction{.opcode = IrOpcode::BinaryOp, .op = op}; };
    const auto call = [](IrCallee callee) { return IrInstruction{.opcode = IrOpcode::Call, .callee = callee}; };
    switch (kind) {
    case NodeKind::GetVariable: return call(IrCallee::GetVariable);
    case NodeKind::Lerp: return call(IrCallee::Lerp);
    case NodeKind::Clamp: return call(IrCallee::Clamp);
    case NodeKind::RandomRange: return call(IrCallee::RandomRange);
    case NodeKind::Add: return binary(IrBinaryOp::Add);
    case NodeKind::Subtract: return binary(IrBinaryOp::Subtract);
    case NodeKind::Multiply: return binary(IrBinaryOp::Multiply);
    case NodeKind::Divide: return binary(IrBinaryOp::Divide);
    case NodeKind::Equal: return binary(IrBinaryOp::Equal);
    case NodeKind::NotEqual: return binary(IrBinaryOp::NotEqual);
    case NodeKind::Greater: return binary(IrBinaryOp::Greater);
    case NodeKind::Less: return binary(IrBinaryOp::Less);
    case NodeKind::And: return binary(IrBinaryOp::And);
    case NodeKind::Or: return binary(IrBinaryOp::Or);
    default: return {.opcode = IrOpcode::Not};
    }
}

} // namespace

std::size_t inputs_used(const ResolvedNode& node) {
    std::size_t count = node.inputs.size();
    if (node.kind != NodeKind::Call) return count;
    while (count > 0 && !node.inputs[count - 1].wire && !node.inputs[count - 1].is_given) --count;
    return count;
}

InputPuller::InputPuller(const ResolvedGraph& graph, std::span<const IrCell> stored, CodeWriter& writer)
    : graph_(graph), stored_(stored), writer_(writer), visits_(graph.nodes.size()) {}

std::vector<Operand> InputPuller::pull(NodeIndex step, NodeIndex event) {
    ++steps_;
    evaluated_ = 0;
    step_ = step;
    event_ = event;
    const ResolvedNode& node = graph_.nodes[step];
    std::vector<Operand> inputs;
    for (std::size_t port = 0, used = inputs_used(node); port < used; ++port) {
        writer_.begin_shared();
        if (!info_of(node.kind).inputs[port].is_setting) inputs.push_back(pull_input(step, port));
    }
    return inputs;
}

Operand InputPuller::pull_input(NodeIndex node, std::size_t port) {
    const ResolvedInput& input = graph_.nodes[node].inputs[port];
    const Operand unwired{.type = type_of(input.literal), .literal = &input.literal};
    if (!input.wire) return unwired;

    const NodeIndex source = input.wire->node;
    Operand value;
    if (info_of(graph_.nodes[source].kind).role != NodeRole::Pure) {
        value = stored_output(*input.wire);
    } else {
        if (visits_[source].step != steps_) evaluate(source);
        if (node == step_) writer_.share();
        value = visits_[source].result;
        if (value.cell == no_cell) return unwired;
    }

    const DataType wanted = info_of(graph_.nodes[node].kind).inputs[port].type;
    if (wanted == DataType::Any || wanted == value.type) return value;
    const IrCell converted = writer_.register_for(node, port);
    writer_.convert(value, wanted, converted, node);
    return {converted, wanted};
}

Operand InputPuller::stored_output(OutputIndex output) const {
    const NodeKind kind = graph_.nodes[output.node].kind;
    if (info_of(kind).role == NodeRole::Flow) return {stored_[output.node]};
    // Another event's outputs are never set in this run, though they lie in the same cells in its own.
    if (output.node != event_) return {.literal = &nil_};
    return {output.output, kind == NodeKind::OnUpdate ? DataType::Float : DataType::Any};
}

void InputPuller::evaluate(NodeIndex node) {
    visits_[node].step = steps_;
    visits_[node].result = {};
    ++evaluated_;
    std::array<Operand, 3> inputs;
    const std::size_t count = graph_.nodes[node].inputs.size();
    for (std::size_t port = 0; port < count; ++port) inputs.at(port) = pull_input(node, port);

    Visit& visit = visits_[node];
    visit.result = emit_pure(node, std::span{inputs}.first(count));
    if (visit.rank == 0) visit.rank = ++ranked_;
    if (visit.rank % nodes_per_routine == 0) writer_.share();
}

Operand InputPuller::emit_pure(NodeIndex node, std::span<const Operand> inputs) {
    const NodeKind kind = graph_.nodes[node].kind;
    // Not the validator's type, which takes a stored output to be set.
    const DataType type = is_arithmetic(kind)
                              ? arithmetic_result(kind, inputs[0].type, inputs[1].type).value_or(DataType::Any)
                              : info_of(kind).outputs.front().type;
    const IrCell target = writer_.register_for(node, CodeWriter::result_port);
    IrInstruction instruction = instruction_for(kind);
    instruction.type = type;
    instruction.target = target;
    instruction.node = node;
    writer_.emit(std::move(instruction), inputs);
    return {target, type};
}

} // namespace troupe::graph
