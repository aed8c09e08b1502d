#pragma once

#include "troupe/backends/graph/function_index.hpp"
#include "troupe/editor/nodes/document/graph_edits.hpp"

#include <optional>
#include <string>
#include <vector>

namespace troupe::editor::nodes {

/// The end of a wire that has no other yet.
struct LooseEnd {
    Port port;
    bool is_output = false;
    DataType type = DataType::Flow;
    /// That of its node.
    NodeKind kind = NodeKind::Unknown;
};

/// One line of the palette.
struct Recipe {
    /// No two have the same.
    std::string key;
    std::string label;
    std::string detail;
    std::string heading;
    /// Its id is the one that it would like.
    graph::Node node;
};

/// The nodes that can be added, and what the script API says of each `Call`.
class Catalog {
public:
    explicit Catalog(std::shared_ptr<const ScriptBindings> bindings);

    [[nodiscard]] const graph::FunctionTable& table() const { return table_; }

    /// Every kind by its category, with the graph's own variables, and then every function by its section. With `end`,
    /// only those that have a port for it.
    [[nodiscard]] std::vector<Recipe> recipes(const NodeGraph& graph, const std::optional<LooseEnd>& end) const;
    /// Adds and selects the node, and wires it to `end` if that is given.
    Edit add(NodeGraph& graph, GraphSelection& selection, const Recipe& recipe, NodePosition corner,
             const std::optional<LooseEnd>& end) const;

    /// The port of that node that suits the wire best, if any does.
    [[nodiscard]] std::optional<std::string> port_for(const graph::Node& node, const LooseEnd& end) const;
    /// The form of its function that suits a Call's arguments best; null for any other node, or an unknown name.
    [[nodiscard]] const ScriptFunction* function_of(const NodeGraph& graph, const graph::Node& node) const;
    /// As `rewire`, but it also refuses what the function of a Call is sure to refuse as it runs. `type` is the
    /// output's.
    Edit connect(NodeGraph& graph, const Connection& wire, DataType type) const;

private:
    void add_function(const ScriptFunction& function);

    graph::FunctionIndex index_;
    graph::FunctionTable table_;
    /// As they were declared, with their optional parameters.
    std::map<std::string, std::vector<const ScriptFunction*>, std::less<>> forms_;
    std::vector<Recipe> calls_;
};

/// For a GetVariable or a SetVariable.
[[nodiscard]] Recipe variable_recipe(NodeKind kind, const std::string& name);
/// The nearest that a graph has; `Any` if it has none.
[[nodiscard]] DataType port_type_of(ScriptType type);
/// How many arguments a Call passes.
[[nodiscard]] std::size_t argument_count(const NodeGraph& graph, const graph::Node& call);

} // namespace troupe::editor::nodes
