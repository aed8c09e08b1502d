#include "troupe/graph/check/inference.hpp"

#include "troupe/graph/check/components.hpp"
#include "troupe/graph/check/ports.hpp"
#include "troupe/graph/check/wording.hpp"

#include <format>

namespace troupe::graph {
namespace {

DataType type_at(const ResolvedGraph& graph, const ResolvedInput& input) {
    return input.wire ? graph.nodes[input.wire->node].output_types[input.wire->output] : type_of(input.literal);
}

Connection wire_at(const ResolvedGraph& graph, const ResolvedNode& node, std::size_t input) {
    const OutputIndex wire = *node.inputs[input].wire;
    const ResolvedNode& source = graph.nodes[wire.node];
    return {{source.id, std::string{info_of(source.kind).outputs[wire.output].name}},
            {node.id, std::string{info_of(node.kind).inputs[input].name}}};
}

GraphError bad_operand(const ResolvedGraph& graph, const ResolvedNode& node) {
    const std::size_t operand = arithmetic_result(node.kind, type_at(graph, node.inputs[0]), DataType::Int) ? 1 : 0;
    const std::string_view name = info_of(node.kind).inputs[operand].name;
    GraphError error{.code = GraphErrorCode::TypeMismatch,
                     .message = std::format("{} works on numbers and vectors, but `{}` is {}", name_of(node.kind), name,
                                            with_article(type_at(graph, node.inputs[operand]))),
                     .node = node.id};
    if (node.inputs[operand].wire) {
        error.connection = wire_at(graph, node, operand);
        error.message += std::format(", from {}", ticked(error.connection->from));
    } else {
        error.input = name;
    }
    return error;
}

/// For each node, the pure nodes that evaluating its inputs evaluates.
Adjacency pure_sources(const ResolvedGraph& graph) {
    Adjacency sources(graph.nodes.size());
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
        for (const ResolvedInput& input : graph.nodes[i].inputs) {
            if (input.wire && info_of(graph.nodes[input.wire->node].kind).role == NodeRole::Pure) {
                sources[i].push_back(input.wire->node);
            }
        }
    }
    return sources;
}

} // namespace

void infer_types(ResolvedGraph& graph, const std::vector<bool>& is_in_doubt, std::vector<GraphError>& errors) {
    const Components components = strong_components(pure_sources(graph));
    for (const NodeIndex index : components.order) {
        ResolvedNode& node = graph.nodes[index];
        node.is_on_data_cycle = components.is_on_cycle[index];
        if (!is_arithmetic(node.kind) || node.is_on_data_cycle || is_in_doubt[index]) continue;
        const std::optional<DataType> result =
            arithmetic_result(node.kind, type_at(graph, node.inputs[0]), type_at(graph, node.inputs[1]));
        if (result) {
            node.output_types[0] = *result;
        } else {
            errors.push_back(bad_operand(graph, node));
        }
    }
    for (const ResolvedNode& node : graph.nodes) {
        for (std::size_t i = 0; i < node.inputs.size(); ++i) {
            if (!node.inputs[i].wire) continue;
            const DataType given = type_at(graph, node.inputs[i]);
            const DataType wanted = info_of(node.kind).inputs[i].type;
            if (!fits(given, wanted)) errors.push_back(type_mismatch(wire_at(graph, node, i), given, wanted));
        }
    }
}

} // namespace troupe::graph
