#pragma once

// A file has no list of variables: they are the names that its nodes get and set. One is declared by a SetVariable in
// the row of them that the first OnStart begins with.

#include "troupe/editor/nodes/document/graph_edits.hpp"

#include <optional>
#include <string>
#include <vector>

namespace troupe::editor::nodes {

struct Variable {
    std::string name;
    /// The ids of the nodes that get or set it.
    std::vector<std::string> uses;
    /// Absent unless it is declared.
    std::optional<Literal> first_value;
};

/// In order of name. A name that comes down a wire is not known here.
[[nodiscard]] std::vector<Variable> variables_of(const NodeGraph& graph);

/// Refuses a name that is empty or in use.
Edit add_variable(NodeGraph& graph, const std::string& name);
Edit rename_variable(NodeGraph& graph, const Variable& variable, const std::string& name);
/// Declares it, if it is not declared.
Edit set_first_value(NodeGraph& graph, const std::string& name, const Literal& value);
/// Removes its nodes, and joins the Flow that went through them.
Edit remove_variable(NodeGraph& graph, const Variable& variable);

} // namespace troupe::editor::nodes
