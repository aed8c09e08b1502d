#pragma once

// A graph as it is drawn. Lengths are in the units of a node's `position`.

#include "troupe/editor/nodes/document/catalog.hpp"
#include "troupe/graph/layout.hpp"

#include <imgui_internal.h>

#include <optional>
#include <string>
#include <vector>

namespace troupe::editor::nodes {

inline constexpr float box_title_height = 30;
/// From a node's corner down to the middle of its first row of ports.
inline constexpr float first_port_offset = graph::node_title_height + 3 + (graph::port_height / 2.0F);

struct SheetPort {
    LooseEnd end;
    std::string label;
    /// From its node's corner.
    ImVec2 at;
    /// A setting has none.
    bool has_socket = true;
    bool is_wired = false;
    bool is_faulty = false;
};

/// Where the literal of an input with no wire is shown and edited; or one part of a Vec3.
struct SheetField {
    /// The literal that the input has once this field is given that value.
    [[nodiscard]] Literal literal_with(const Literal& part_value) const;

    Port input;
    DataType type = DataType::Any;
    Literal literal;
    std::optional<int> axis;
    std::string text;
    /// From its node's corner.
    ImRect area;
    /// False if it shows the default.
    bool is_given = false;
};

struct SheetNode {
    [[nodiscard]] const SheetPort* find_port(std::string_view name) const;

    std::string id;
    NodeKind kind = NodeKind::Unknown;
    std::string title;
    /// What it does.
    std::string_view summary;
    std::string comment;
    ImRect area;
    std::vector<SheetPort> ports;
    std::vector<SheetField> fields;
    /// Errors, or else warnings.
    Diagnostics problems;
};

struct SheetWire {
    struct End {
        std::size_t node = 0;
        std::size_t port = 0;
    };

    Connection connection;
    End from;
    End to;
    DataType type = DataType::Flow;
    bool is_faulty = false;
};

struct SheetBox {
    std::string text;
    ImRect area;
};

struct Sheet {
    Sheet() = default;
    /// Validates the graph. `catalog` must outlive it.
    Sheet(const NodeGraph& graph, const Catalog& catalog);

    [[nodiscard]] const SheetNode* find_node(std::string_view id) const;
    [[nodiscard]] const SheetPort& port_at(SheetWire::End end) const { return nodes[end.node].ports[end.port]; }
    [[nodiscard]] ImVec2 place_of(SheetWire::End end) const { return nodes[end.node].area.Min + port_at(end).at; }
    /// Nothing if it has no node or box.
    [[nodiscard]] std::optional<ImRect> bounds_of(const GraphSelection& selection) const;

    /// Both in the graph's order.
    std::vector<SheetNode> nodes;
    std::vector<SheetBox> boxes;
    /// Those that have a node at each end.
    std::vector<SheetWire> wires;
    /// Errors, or else warnings.
    std::vector<graph::GraphError> problems;
};

[[nodiscard]] ImVec2 point_of(NodePosition position);
/// The nearest on the grid that dragged things keep to.
[[nodiscard]] NodePosition snapped(ImVec2 point);

} // namespace troupe::editor::nodes
