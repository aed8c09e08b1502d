#include "troupe/graph/check/validator.hpp"

#include "troupe/base/text.hpp"
#include "troupe/graph/check/components.hpp"
#include "troupe/graph/check/inference.hpp"
#include "troupe/graph/check/ports.hpp"
#include "troupe/graph/check/wording.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <utility>

namespace troupe::graph {
namespace {

using enum GraphErrorCode;

/// Finding the nearest of a thousand names is slow, so errors past this many go without.
constexpr std::size_t max_errors_with_search = 32;
constexpr std::size_t max_nodes_named_in_cycle = 8;

class Validator {
public:
    Validator(std::span<const Node> nodes, const FunctionTable* functions)
        : nodes_(nodes), functions_(functions), is_in_doubt_(nodes.size()), flow_(nodes.size()) {}

    Validation run(std::string name, std::span<const Connection> connections) {
        if (nodes_.size() > max_nodes) errors_.push_back(too_many_nodes(nodes_.size()));
        if (connections.size() > max_connections) errors_.push_back(too_many_connections(connections.size()));
        if (!errors_.empty()) return {std::move(errors_)};

        graph_.name = std::move(name);
        graph_.nodes.reserve(nodes_.size());
        for (NodeIndex index = 0; index < nodes_.size(); ++index) add_node(index);
        for (const Connection& wire : connections) add_wire(wire);
        infer_types(graph_, is_in_doubt_, errors_);
        find_flow_cycles();
        if (!may_start_) report_no_event();
        if (!errors_.empty()) return {.errors = std::move(errors_), .partial = std::move(graph_)};

        std::vector<GraphError> warnings = mark_reached();
        return {.warnings = std::move(warnings), .resolved = std::move(graph_)};
    }

private:
    [[nodiscard]] bool may_search() const { return errors_.size() < max_errors_with_search; }
    [[nodiscard]] NodeRole role_of(NodeIndex index) const { return info_of(nodes_[index].kind).role; }

    void add_node(NodeIndex index) {
        const Node& node = nodes_[index];
        const NodeKindInfo& info = info_of(node.kind);
        ResolvedNode& resolved = graph_.nodes.emplace_back(node.id, node.kind);
        resolved.inputs.reserve(info.inputs.size());
        for (const InputInfo& input : info.inputs) resolved.inputs.push_back({.literal = input.default_value});
        for (const OutputInfo& output : info.outputs) resolved.output_types.push_back(output.type);
        resolved.next.resize(info.flow_outputs.size());

        if (!is_valid_id(node.id)) errors_.push_back(malformed_id(node.id));
        const auto repeats = [&](NodeIndex back) { return index >= back && nodes_[index - back].id == node.id; };
        if (repeats(1) && !repeats(2)) errors_.push_back(duplicate_id(nodes_, node.id));
        if (info.kind == NodeKind::Unknown) {
            errors_.push_back(unknown_kind(node));
            return;
        }
        for (const auto& [name, literal] : node.inputs) {
            if (auto checked = check_literal(node, name, literal)) {
                resolved.inputs[checked->input] = {.literal = std::move(checked->converted), .is_given = true};
            } else {
                errors_.push_back(std::move(checked.error()));
                is_in_doubt_[index] = true;
            }
        }
        if (node.kind == NodeKind::Call) check_function(index);
    }

    void check_function(NodeIndex index) {
        const Node& node = nodes_[index];
        const ResolvedInput& setting = graph_.nodes[index].inputs[0];
        if (!setting.is_given) {
            const auto is_meant_for_it = [](const auto& literal) {
                const std::string_view name = "function";
                return literal.first == name || nearest_name(literal.first, {&name, 1});
            };
            if (std::ranges::any_of(node.inputs, is_meant_for_it)) return;
            errors_.push_back({InvalidLiteral, "a Call needs the setting `function`",
                               "give the function's name under `inputs`", node.id, "function"});
            return;
        }
        const auto& name = std::get<std::string>(setting.literal);
        if (functions_ == nullptr || std::ranges::contains(functions_->names, name)) return;
        std::vector<std::string_view> names;
        if (may_search()) names.assign(functions_->names.begin(), functions_->names.end());
        errors_.push_back({UnknownFunction, std::format("no function named {}", ticked(name)),
                           name == "wait" ? "a graph waits with a Delay" : did_you_mean(name, names), node.id,
                           "function"});
    }

    /// Whether this end is an event's `out`, or might be once another error is mended.
    [[nodiscard]] bool may_be_event_out(const Port& port, const WireEnd& end) const {
        const bool is_event = end.node && role_of(*end.node) == NodeRole::Event;
        if (end.port) return is_event && end.port->is_flow();
        return is_event || port.name == "out";
    }

    void add_wire(const Connection& wire) {
        CheckedWire checked = check_wire(nodes_, wire, may_search());
        const WireEnd& from = checked.from;
        const WireEnd& to = checked.to;
        may_start_ = may_start_ || may_be_event_out(wire.from, from) || (to.port && may_be_event_out(wire.to, to));
        if (!checked.is_sound()) {
            std::ranges::move(checked.errors, std::back_inserter(errors_));
            if (to.node) is_in_doubt_[*to.node] = true;
            if (from.port && !from.port->is_output) is_in_doubt_[*from.node] = true;
            return;
        }

        const bool is_flow = to.port->is_flow();
        if (is_flow) flow_[*from.node].push_back(*to.node);
        // Wires come sorted by `to`.
        if (last_wire_ != nullptr && last_wire_->to == wire.to) {
            errors_.push_back(input_taken(wire, *last_wire_, is_flow));
            is_in_doubt_[*to.node] = true;
            return;
        }
        last_wire_ = &wire;
        if (!is_flow) {
            graph_.nodes[*to.node].inputs[to.port->index].wire = OutputIndex{*from.node, from.port->index};
        } else if (std::optional<NodeIndex>& next = graph_.nodes[*from.node].next[from.port->index]) {
            errors_.push_back(output_taken(wire, {wire.from, nodes_[*next].flow_in()}));
        } else {
            next = to.node;
        }
    }

    void find_flow_cycles() {
        const Components components = strong_components(flow_);
        std::map<std::uint32_t, std::vector<NodeIndex>> cycles;
        for (NodeIndex index = 0; index < nodes_.size(); ++index) {
            if (components.is_on_cycle[index]) cycles[components.of[index]].push_back(index);
        }
        for (const auto& [component, members] : cycles) {
            std::string names;
            const std::size_t named = std::min(members.size(), max_nodes_named_in_cycle);
            for (std::size_t i = 0; i < named; ++i) names += (i == 0 ? "" : ", ") + ticked(nodes_[members[i]].id);
            if (named < members.size()) names += std::format(" and {} more", members.size() - named);
            errors_.push_back({FlowCycle, std::format("Flow wires form a loop through {}", names),
                               "to repeat something, use a ForLoop, an OnTimer or a message", nodes_[members[0]].id});
        }
    }

    void report_no_event() {
        GraphError error{NoEventNode, "nothing would run: no event node has its `out` wired",
                         "add one, such as OnStart, and wire its `out` to a node's `in`"};
        const auto event =
            std::ranges::find(nodes_, NodeRole::Event, [](const Node& n) { return info_of(n.kind).role; });
        if (event != nodes_.end()) {
            error.hint = std::format("wire {} to a node's `in`", ticked(event->flow_out()));
            error.node = event->id;
        }
        errors_.push_back(std::move(error));
    }

    /// Gives a warning for each flow node that is left. The Flow wires of a valid graph form trees.
    std::vector<GraphError> mark_reached() {
        std::vector<NodeIndex> pending;
        for (NodeIndex index = 0; index < nodes_.size(); ++index) {
            if (role_of(index) == NodeRole::Event) pending.push_back(index);
        }
        while (!pending.empty()) {
            const NodeIndex index = pending.back();
            pending.pop_back();
            graph_.nodes[index].is_reached = true;
            pending.insert(pending.end(), flow_[index].begin(), flow_[index].end());
        }
        std::vector<GraphError> warnings;
        for (NodeIndex index = 0; index < nodes_.size(); ++index) {
            if (role_of(index) != NodeRole::Flow || graph_.nodes[index].is_reached) continue;
            const Node& node = nodes_[index];
            warnings.push_back({.code = UnreachableNode,
                                .message = std::format("this {} never runs: no event leads to it", name_of(node.kind)),
                                .node = node.id});
        }
        return warnings;
    }

    std::span<const Node> nodes_;
    const FunctionTable* functions_;
    ResolvedGraph graph_;
    std::vector<GraphError> errors_;
    std::vector<bool> is_in_doubt_;
    /// With the surplus wires too, since a loop that an event reaches always has one.
    Adjacency flow_;
    const Connection* last_wire_ = nullptr;
    bool may_start_ = false;
};

} // namespace

Validation validate_parts(std::string name, std::span<const Node> nodes, std::span<const Connection> connections,
                          const FunctionTable* functions) {
    return Validator{nodes, functions}.run(std::move(name), connections);
}

Validation validate_graph(const NodeGraph& graph, const FunctionTable& functions) {
    return validate_parts(graph.name(), graph.nodes(), graph.connections(), &functions);
}

Validation validate_graph(const NodeGraph& graph) {
    return validate_parts(graph.name(), graph.nodes(), graph.connections(), nullptr);
}

Diagnostics to_diagnostics(const Validation& validation, const std::string& file) {
    Diagnostics diagnostics;
    for (const GraphError& error : validation.errors) diagnostics.push_back(to_diagnostic(error, file));
    for (const GraphError& warning : validation.warnings) diagnostics.push_back(to_diagnostic(warning, file));
    return diagnostics;
}

} // namespace troupe::graph
