#pragma once

#include "troupe/graph/connection.hpp"
#include "troupe/graph/data_type.hpp"
#include "troupe/graph/graph_error.hpp"
#include "troupe/graph/node_kind.hpp"

#include <cstddef>
#include <cstdint>
#include <expected>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::graph {

inline constexpr std::size_t max_nodes = 1'000;
inline constexpr std::size_t max_connections = 5'000;
inline constexpr std::size_t max_boxes = 1'000;

/// A node's top left corner on the canvas; y grows downward.
struct NodePosition {
    std::int32_t x = 0;
    std::int32_t y = 0;

    bool operator==(const NodePosition&) const = default;
};

/// Plain data. Its ports name it by id, so those of a copy serve as well as those of the graph's own node.
struct Node {
    std::string id;
    NodeKind kind = NodeKind::Unknown;
    /// Literals and settings, by the name of their input.
    std::map<std::string, Literal, std::less<>> inputs;
    std::optional<NodePosition> position;
    std::string comment;
    /// The name that the file gave, if `kind` is `Unknown`.
    std::string unknown_kind;

    [[nodiscard]] Port flow_in() const { return {id, "in"}; }
    /// A Branch, a ForLoop and a Sequence have several Flow outputs instead: use `output`.
    [[nodiscard]] Port flow_out() const { return {id, "out"}; }
    [[nodiscard]] Port input(std::string_view name) const { return {id, std::string(name)}; }
    [[nodiscard]] Port output(std::string_view name) const { return {id, std::string(name)}; }

    bool operator==(const Node&) const = default;
};

/// A comment that is drawn as a box, around any nodes or none. It has no effect on a run.
struct CommentBox {
    std::string text;
    NodePosition position;
    std::int32_t width = 0;
    std::int32_t height = 0;

    bool operator==(const CommentBox&) const = default;
};

/// Whether it matches `[A-Za-z_][A-Za-z0-9_]*`.
[[nodiscard]] bool is_valid_id(std::string_view id);

/// A visual script. An edit that is refused says why and changes nothing. A graph that was read from a file may hold
/// faults all the same, so that an editor can show and mend them: `validate_graph` finds those.
class NodeGraph {
public:
    using Edit = std::expected<void, GraphError>;

    NodeGraph() = default;
    explicit NodeGraph(std::string name);
    /// Takes the parts as they are, faults included.
    NodeGraph(std::string name, std::vector<Node> nodes, std::vector<Connection> connections,
              std::vector<CommentBox> boxes = {});

    [[nodiscard]] const std::string& name() const { return name_; }
    /// In byte order of `id`. An edit invalidates this view, the next, and what `find_node` and `wire_into` gave.
    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    /// In byte order of `to`, then of `from`.
    [[nodiscard]] std::span<const Connection> connections() const { return connections_; }
    /// From the back to the front.
    [[nodiscard]] std::span<const CommentBox> boxes() const { return boxes_; }
    [[nodiscard]] const Node* find_node(std::string_view id) const;
    [[nodiscard]] const Connection* wire_into(const Port& input) const;

    Edit set_name(std::string name);

    /// Gives a copy of the new node. With no `id`, it takes the first free one of `set_position`, `set_position_2`, ...
    std::expected<Node, GraphError> add_node(NodeKind kind, std::string id = {});
    /// Removes its wires too.
    Edit remove_node(std::string_view id);
    /// Its wires follow it.
    Edit rename_node(std::string_view id, std::string new_id);

    /// Refuses a wire that would cause an error, even one further on, where the type of a result would change.
    Edit connect(const Port& from, const Port& to);
    /// What `connect` would answer.
    [[nodiscard]] Edit can_connect(const Port& from, const Port& to) const;
    /// Whether there was such a wire.
    bool disconnect(const Port& from, const Port& to);

    /// Refuses a value that does not convert to the input, is out of a setting's range, or cannot be saved (NaN, say).
    Edit set_literal(const Port& input, Literal value);
    /// Back to the default. Whether there was a literal.
    bool clear_literal(const Port& input);
    Edit set_position(std::string_view id, std::optional<NodePosition> position);
    Edit set_comment(std::string_view id, std::string comment);
    Edit set_boxes(std::vector<CommentBox> boxes);

    bool operator==(const NodeGraph&) const = default;

private:
    [[nodiscard]] std::expected<Node*, GraphError> node_to_edit(std::string_view id);
    [[nodiscard]] Edit check_new_id(std::string_view id) const;
    void sort();

    std::string name_;
    std::vector<Node> nodes_;
    std::vector<Connection> connections_;
    std::vector<CommentBox> boxes_;
};

} // namespace troupe::graph
