#include "troupe/editor/nodes/document/variables.hpp"

#include "troupe/graph/check/wording.hpp"
#include "troupe/graph/layout.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include <tuple>

namespace troupe::editor::nodes {
namespace {

const std::string* variable_named_by(const NodeGraph& graph, const graph::Node& node) {
    if (node.kind != NodeKind::GetVariable && node.kind != NodeKind::SetVariable) return nullptr;
    const auto name = node.inputs.find("name");
    if (name == node.inputs.end() || graph.wire_into(node.input("name")) != nullptr) return nullptr;
    return std::get_if<std::string>(&name->second);
}

std::optional<Port> port_after(const NodeGraph& graph, const Port& output) {
    const auto wire = std::ranges::find(graph.connections(), output, &Connection::from);
    return wire != graph.connections().end() ? std::optional{wire->to} : std::nullopt;
}

struct Declarations {
    /// By the variable's name.
    std::map<std::string, const graph::Node*> nodes;
    /// The Flow output that the next would go after; none in a graph with no OnStart.
    std::optional<Port> end;
};

Declarations declarations_in(const NodeGraph& graph) {
    const auto start = std::ranges::find(graph.nodes(), NodeKind::OnStart, &graph::Node::kind);
    if (start == graph.nodes().end()) return {};
    Declarations found{.end = start->flow_out()};
    while (const std::optional<Port> next = port_after(graph, *found.end)) {
        const graph::Node* node = graph.find_node(next->node);
        if (node == nullptr || node->kind != NodeKind::SetVariable) break;
        const std::string* name = variable_named_by(graph, *node);
        if (name == nullptr || graph.wire_into(node->input("value")) != nullptr) break;
        // This also ends a loop of Flow, which a file may have.
        if (!found.nodes.emplace(*name, node).second) break;
        found.end = node->flow_out();
    }
    return found;
}

Edit check_new_name(const NodeGraph& graph, const std::string& name) {
    if (!name.empty() && !std::ranges::contains(variables_of(graph), name, &Variable::name)) return {};
    return std::unexpected{graph::GraphError{
        graph::GraphErrorCode::InvalidLiteral,
        name.empty() ? "a variable needs a name" : std::format("there is a variable named `{}` already", name)}};
}

/// Gives the id of the new SetVariable.
std::expected<std::string, graph::GraphError> declare(NodeGraph& graph, const std::string& name,
                                                      std::optional<Port> after) {
    if (!after) {
        const auto start = graph.add_node(NodeKind::OnStart);
        if (!start) return std::unexpected{start.error()};
        after = start->flow_out();
    }
    const std::string id = graph::is_valid_id(name) ? graph::free_id(graph.nodes(), "init_" + name) : "";
    return graph.add_node(NodeKind::SetVariable, id).and_then([&](const graph::Node& node) {
        const std::optional<Port> next = port_after(graph, *after);
        return rewire(graph, {*after, node.flow_in()})
            .and_then([&] { return next ? graph.connect(node.flow_out(), *next) : Edit{}; })
            .and_then([&] { return graph.set_literal(node.input("name"), name); })
            .transform([&] {
                lay_out_missing(graph);
                return node.id;
            });
    });
}

} // namespace

std::vector<Variable> variables_of(const NodeGraph& graph) {
    std::map<std::string, Variable> found;
    for (const graph::Node& node : graph.nodes()) {
        const std::string* name = variable_named_by(graph, node);
        if (name != nullptr) found.try_emplace(*name, *name).first->second.uses.push_back(node.id);
    }
    for (const auto& [name, node] : declarations_in(graph).nodes) {
        const auto value = node->inputs.find("value");
        found.at(name).first_value = value != node->inputs.end() ? value->second : Literal{};
    }
    return {std::from_range, found | std::views::values | std::views::as_rvalue};
}

Edit add_variable(NodeGraph& graph, const std::string& name) {
    return check_new_name(graph, name).and_then([&] { return set_first_value(graph, name, std::int64_t{0}); });
}

Edit rename_variable(NodeGraph& graph, const Variable& variable, const std::string& name) {
    if (name == variable.name) return {};
    Edit renamed = check_new_name(graph, name);
    for (const std::string& id : variable.uses) {
        if (renamed) renamed = graph.set_literal({id, "name"}, name);
    }
    return renamed;
}

Edit set_first_value(NodeGraph& graph, const std::string& name, const Literal& value) {
    const auto set_in = [&](const std::string& id) { return set_input(graph, {id, "value"}, value); };
    const Declarations declared = declarations_in(graph);
    const auto found = declared.nodes.find(name);
    return found != declared.nodes.end() ? set_in(found->second->id)
                                         : declare(graph, name, declared.end).and_then(set_in);
}

Edit remove_variable(NodeGraph& graph, const Variable& variable) {
    for (const std::string& id : variable.uses) {
        const Connection* into = graph.wire_into({id, "in"});
        const std::optional<Port> before = into != nullptr ? std::optional{into->from} : std::nullopt;
        const std::optional<Port> next = port_after(graph, {id, "out"});
        if (Edit removed = graph.remove_node(id); !removed) return removed;
        // Wires that were at fault are not worth joining.
        if (before && next) std::ignore = graph.connect(*before, *next);
    }
    return {};
}

} // namespace troupe::editor::nodes
