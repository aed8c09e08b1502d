#include "troupe/graph/node_graph.hpp"

#include "troupe/base/text.hpp"
#include "troupe/graph/check/ports.hpp"
#include "troupe/graph/check/validator.hpp"
#include "troupe/graph/check/wording.hpp"

#include <algorithm>
#include <format>
#include <tuple>
#include <utility>

namespace troupe::graph {
namespace {

using Edit = NodeGraph::Edit;

bool comes_before(const Connection& a, const Connection& b) {
    return std::tie(a.to, a.from) < std::tie(b.to, b.from);
}

void insert_sorted(std::vector<Connection>& wires, const Connection& wire) {
    wires.insert(std::ranges::upper_bound(wires, wire, comes_before), wire);
}

std::string snake_case(std::string_view pascal) {
    std::string result;
    for (const char letter : pascal) {
        if (letter <= 'Z' && !result.empty()) result += '_';
        result += letter;
    }
    return ascii_lower(result);
}

Edit check_text(std::string_view text, std::string_view what) {
    if (!find_invalid_utf8(text)) return {};
    return std::unexpected{GraphError{GraphErrorCode::InvalidFormat, std::format("{} is not UTF-8 text", what)}};
}

/// Follows Flow wires backward from where the wire starts. The count ends the walk in a graph that has a loop already.
bool closes_flow_loop(const NodeGraph& graph, const Connection& wire) {
    const std::string* id = &wire.from.node;
    for (std::size_t steps = 0; steps < graph.nodes().size() && *id != wire.to.node; ++steps) {
        const Connection* before = graph.wire_into({*id, "in"});
        if (before == nullptr) return false;
        id = &before->from.node;
    }
    return *id == wire.to.node;
}

/// Refuses the wire if inference finds a mismatch with it that it does not find without it.
Edit check_inferred_types(const NodeGraph& graph, const Connection& wire) {
    const auto mismatches = [&](std::span<const Connection> wires) {
        std::vector<GraphError> errors = validate_parts({}, graph.nodes(), wires, nullptr).errors;
        std::erase_if(errors, [](const GraphError& error) { return error.code != GraphErrorCode::TypeMismatch; });
        return errors;
    };
    std::vector<Connection> wires(graph.connections().begin(), graph.connections().end());
    insert_sorted(wires, wire);
    std::vector<GraphError> after = mismatches(wires);
    if (after.empty()) return {};
    const std::vector<GraphError> before = mismatches(graph.connections());
    for (GraphError& error : after) {
        const auto is_at_same_place = [&](const GraphError& old) {
            return old.node == error.node && old.input == error.input && old.connection == error.connection;
        };
        if (std::ranges::any_of(before, is_at_same_place)) continue;
        if (error.connection != wire) error.message = "with that wire, " + error.message;
        return std::unexpected{std::move(error)};
    }
    return {};
}

} // namespace

bool is_valid_id(std::string_view id) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const auto is_allowed = [&](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c);
    };
    return !id.empty() && !is_digit(id[0]) && std::ranges::all_of(id, is_allowed);
}

NodeGraph::NodeGraph(std::string name) : name_(std::move(name)) {}

NodeGraph::NodeGraph(std::string name, std::vector<Node> nodes, std::vector<Connection> connections,
                     std::vector<CommentBox> boxes)
    : name_(std::move(name)), nodes_(std::move(nodes)), connections_(std::move(connections)), boxes_(std::move(boxes)) {
    sort();
}

void NodeGraph::sort() {
    if (!std::ranges::is_sorted(nodes_, {}, &Node::id)) std::ranges::stable_sort(nodes_, {}, &Node::id);
    if (!std::ranges::is_sorted(connections_, comes_before)) std::ranges::sort(connections_, comes_before);
}

const Node* NodeGraph::find_node(std::string_view id) const {
    const std::optional<NodeIndex> index = index_of(nodes_, id);
    return index ? &nodes_[*index] : nullptr;
}

const Connection* NodeGraph::wire_into(const Port& input) const {
    const auto found = std::ranges::lower_bound(connections_, input, {}, &Connection::to);
    return found != connections_.end() && found->to == input ? &*found : nullptr;
}

std::expected<Node*, GraphError> NodeGraph::node_to_edit(std::string_view id) {
    if (const std::optional<NodeIndex> index = index_of(nodes_, id)) return &nodes_[*index];
    return std::unexpected{GraphError{GraphErrorCode::UnknownNode, std::format("no node has the id {}", ticked(id)),
                                      nearest_node(nodes_, id)}};
}

Edit NodeGraph::check_new_id(std::string_view id) const {
    if (!is_valid_id(id)) return std::unexpected{malformed_id(id)};
    if (find_node(id) != nullptr) return std::unexpected{duplicate_id(nodes_, id)};
    return {};
}

Edit NodeGraph::set_name(std::string name) {
    return check_text(name, "the name").transform([&] { name_ = std::move(name); });
}

std::expected<Node, GraphError> NodeGraph::add_node(NodeKind kind, std::string id) {
    if (nodes_.size() >= max_nodes) return std::unexpected{too_many_nodes(nodes_.size() + 1)};
    if (kind >= NodeKind::Unknown) return std::unexpected{unknown_kind({.unknown_kind = "Unknown"})};
    if (id.empty()) id = free_id(nodes_, snake_case(name_of(kind)));
    return check_new_id(id).transform([&] {
        const auto place = std::ranges::upper_bound(nodes_, id, {}, &Node::id);
        return *nodes_.insert(place, Node{std::move(id), kind});
    });
}

Edit NodeGraph::remove_node(std::string_view id) {
    return node_to_edit(id).transform([&](Node* node) {
        // `id` may be a view of what is erased.
        const std::string removed = std::move(node->id);
        nodes_.erase(nodes_.begin() + (node - nodes_.data()));
        if (find_node(removed) != nullptr) return;
        std::erase_if(connections_,
                      [&](const Connection& wire) { return wire.from.node == removed || wire.to.node == removed; });
    });
}

Edit NodeGraph::rename_node(std::string_view id, std::string new_id) {
    return node_to_edit(id).and_then([&](Node* node) -> Edit {
        if (node->id == new_id) return {};
        if (Edit checked = check_new_id(new_id); !checked) return checked;
        const std::string old_id = std::exchange(node->id, new_id);
        for (Connection& wire : connections_) {
            if (wire.from.node == old_id) wire.from.node = new_id;
            if (wire.to.node == old_id) wire.to.node = new_id;
        }
        sort();
        return {};
    });
}

Edit NodeGraph::can_connect(const Port& from, const Port& to) const {
    if (connections_.size() >= max_connections) return std::unexpected{too_many_connections(connections_.size() + 1)};
    const Connection wire{from, to};
    CheckedWire checked = check_wire(nodes_, wire);
    if (!checked.errors.empty()) return std::unexpected{std::move(checked.errors[0])};
    for (const WireEnd& end : {checked.from, checked.to}) {
        if (end.port) continue;
        const Node& node = nodes_[*end.node];
        return std::unexpected{node.kind == NodeKind::Unknown ? unknown_kind(node) : duplicate_id(nodes_, node.id)};
    }

    const bool is_flow = checked.to.port->is_flow();
    if (const Connection* first = wire_into(to)) return std::unexpected{input_taken(wire, *first, is_flow)};
    if (!is_flow) {
        const bool infers =
            is_arithmetic(nodes_[*checked.from.node].kind) || is_arithmetic(nodes_[*checked.to.node].kind);
        return infers ? check_inferred_types(*this, wire) : Edit{};
    }
    if (const auto first = std::ranges::find(connections_, from, &Connection::from); first != connections_.end()) {
        return std::unexpected{output_taken(wire, *first)};
    }
    if (!closes_flow_loop(*this, wire)) return {};
    return std::unexpected{
        GraphError{.code = GraphErrorCode::FlowCycle,
                   .message = std::format("the wire from {} to {} closes a loop of Flow", ticked(from), ticked(to)),
                   .hint = "to repeat something, use a ForLoop, an OnTimer or a message",
                   .node = to.node,
                   .connection = wire}};
}

Edit NodeGraph::connect(const Port& from, const Port& to) {
    return can_connect(from, to).transform([&] { insert_sorted(connections_, {from, to}); });
}

bool NodeGraph::disconnect(const Port& from, const Port& to) {
    const auto found = std::ranges::find(connections_, Connection{from, to});
    if (found == connections_.end()) return false;
    connections_.erase(found);
    return true;
}

Edit NodeGraph::set_literal(const Port& input, Literal value) {
    return node_to_edit(input.node).and_then([&](Node* node) -> Edit {
        if (auto checked = check_literal(*node, input.name, value); !checked) return std::unexpected{checked.error()};
        node->inputs.insert_or_assign(input.name, std::move(value));
        return {};
    });
}

bool NodeGraph::clear_literal(const Port& input) {
    const std::optional<NodeIndex> index = index_of(nodes_, input.node);
    return index && nodes_[*index].inputs.erase(input.name) != 0;
}

Edit NodeGraph::set_position(std::string_view id, std::optional<NodePosition> position) {
    return node_to_edit(id).transform([&](Node* node) { node->position = position; });
}

Edit NodeGraph::set_comment(std::string_view id, std::string comment) {
    return node_to_edit(id).and_then([&](Node* node) {
        return check_text(comment, "the comment").transform([&] { node->comment = std::move(comment); });
    });
}

Edit NodeGraph::set_boxes(std::vector<CommentBox> boxes) {
    if (boxes.size() > max_boxes) return std::unexpected{too_many_boxes(boxes.size())};
    for (const CommentBox& box : boxes) {
        if (Edit checked = check_text(box.text, "the comment"); !checked) return checked;
    }
    boxes_ = std::move(boxes);
    return {};
}

} // namespace troupe::graph
