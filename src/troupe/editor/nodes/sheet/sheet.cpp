#include "troupe/editor/nodes/sheet/sheet.hpp"

#include "troupe/editor/nodes/document/literal_text.hpp"
#include "troupe/editor/ui/wording.hpp"
#include "troupe/graph/check/ports.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>
#include <set>

namespace troupe::editor::nodes {
namespace {

constexpr float sheet_node_width = graph::node_width;

/// By its letters, not by a font, so that a node has the same shape at every zoom.
float room_for_label(std::string_view label) {
    return std::min(label.empty() ? 10 : 23 + (6.1F * static_cast<float>(label.size())), 100.0F);
}

/// Lays out the ports and fields of one node.
class NodeShaper {
public:
    NodeShaper(SheetNode& shape, const NodeGraph& graph, const graph::Node& node, const std::set<Port>& wired)
        : shape_(shape), graph_(graph), node_(node), info_(info_of(node.kind)), wired_(wired) {}

    void add_flow_ports() {
        if (info_.role == graph::NodeRole::Flow) add_port("in", "", DataType::Flow, false);
        std::size_t count = info_.flow_outputs.size();
        // A Sequence shows one more than it uses.
        while (node_.kind == NodeKind::Sequence && count > 2 && !is_wired(info_.flow_outputs[count - 1]) &&
               !is_wired(info_.flow_outputs[count - 2])) {
            --count;
        }
        for (const std::string_view name : info_.flow_outputs | std::views::take(count)) {
            add_port(name, name == "out" ? "" : name, DataType::Flow, true);
        }
    }

    void add_data_ports(const graph::ResolvedNode* resolved) {
        for (const auto [index, output] : std::views::enumerate(info_.outputs)) {
            add_port(output.name, output.name, resolved != nullptr ? resolved->output_types[index] : output.type, true);
        }
        const std::size_t count = node_.kind == NodeKind::Call ? argument_count(graph_, node_) + 2 : SIZE_MAX;
        for (const graph::InputInfo& input : info_.inputs | std::views::take(std::min(count, info_.inputs.size()))) {
            add_input(input, input.name, input.type,
                      input.is_required ? "" : field_text(input.default_value, input.type));
        }
    }

    /// With the names and types that the function gives them.
    void add_call_ports(const ScriptFunction& function) {
        if (function.result != ScriptType::Nil || is_wired("result")) {
            add_port("result", "result", port_type_of(function.result), true);
        }
        rows_[0] = rows_[1];
        const std::size_t count = std::max(function.parameters.size(), argument_count(graph_, node_));
        for (std::size_t index = 0; index < count && index + 1 < info_.inputs.size(); ++index) {
            const graph::InputInfo& input = info_.inputs[index + 1];
            const ScriptParameter parameter = index < function.parameters.size()
                                                  ? function.parameters[index]
                                                  : ScriptParameter{std::string{input.name}, ScriptType::Any};
            add_input(input, parameter.name, port_type_of(parameter.type), parameter.default_text);
        }
    }

    /// For a wire that names a port which the node lacks, so that the wire can be seen and moved.
    void add_stray_port(std::string_view name, bool is_output) {
        if (shape_.find_port(name) != nullptr) return;
        add_port(name, name, DataType::Any, is_output).is_faulty = true;
    }

    void finish() {
        const auto rows = static_cast<float>(std::max({rows_[0], rows_[1], 1}));
        shape_.area.Min = point_of(*node_.position);
        shape_.area.Max =
            shape_.area.Min + ImVec2{sheet_node_width, graph::node_title_height + (rows * graph::port_height) + 6};

        // Fields line up, between the labels on either side.
        float left = 0;
        float right = sheet_node_width;
        for (const SheetField& field : shape_.fields) {
            left = std::max(left, room_for_label(shape_.find_port(field.input.name)->label));
            right = std::min(right, right_end_at(field.area.Min.y));
        }
        for (SheetField& field : shape_.fields) {
            const float y = field.area.Min.y;
            const float width = field.axis ? (right_end_at(y) - left + 2) / 3 : right - left + 2;
            const float x = left + (width * static_cast<float>(field.axis.value_or(0)));
            const bool is_tick = field.type == DataType::Bool && graph::type_of(field.literal) == DataType::Bool;
            field.area = is_tick ? ImRect{x, y - 7, x + 14, y + 7} : ImRect{x, y - 8.5F, x + width - 2, y + 8.5F};
        }
    }

private:
    [[nodiscard]] bool is_wired(std::string_view name) const { return wired_.contains(node_.input(name)); }

    [[nodiscard]] float right_end_at(float y) const {
        const auto output = std::ranges::find_if(
            shape_.ports, [&](const SheetPort& port) { return port.end.is_output && port.at.y == y; });
        return sheet_node_width - room_for_label(output != shape_.ports.end() ? output->label : "");
    }

    SheetPort& add_port(std::string_view name, std::string_view label, DataType type, bool is_output) {
        const auto row = static_cast<float>(rows_[is_output ? 1 : 0]++);
        const ImVec2 at{is_output ? sheet_node_width : 0, first_port_offset + (row * graph::port_height)};
        return shape_.ports.emplace_back(LooseEnd{node_.input(name), is_output, type, node_.kind}, std::string{label},
                                         at, true, is_wired(name));
    }

    void add_input(const graph::InputInfo& input, std::string_view label, DataType type, std::string default_text) {
        SheetPort& port = add_port(input.name, label, type, false);
        port.has_socket = !input.is_setting || port.is_wired;
        if (port.is_wired) return;
        const auto given = node_.inputs.find(input.name);
        SheetField field{.input = port.end.port,
                         .type = type,
                         .literal = input.default_value,
                         .text = std::move(default_text),
                         .area = {port.at, port.at},
                         .is_given = given != node_.inputs.end()};
        if (field.is_given) {
            field.literal = given->second;
            field.text = field_text(field.literal, type);
        }
        if (type != DataType::Vec3 || graph::type_of(field.literal) != type) return shape_.fields.push_back(field);
        field.type = DataType::Float;
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3& vector = std::get<Vec3>(field.literal);
            field.axis = axis;
            field.text = std::format("{}", axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z);
            shape_.fields.push_back(field);
        }
    }

    SheetNode& shape_;
    const NodeGraph& graph_;
    const graph::Node& node_;
    const graph::NodeKindInfo& info_;
    const std::set<Port>& wired_;
    /// On the left, and on the right.
    std::array<int, 2> rows_{};
};

void add_sheet_nodes(Sheet& sheet, const NodeGraph& graph, const Catalog& catalog, const graph::ResolvedGraph* types) {
    std::set<Port> wired;
    for (const Connection& wire : graph.connections()) wired.insert({wire.from, wire.to});
    sheet.nodes.reserve(graph.nodes().size());
    for (const auto [index, node] : std::views::enumerate(graph.nodes())) {
        const graph::NodeKindInfo& info = info_of(node.kind);
        const std::string title = node.kind == NodeKind::Unknown ? node.unknown_kind : title_of(info.name);
        SheetNode& shape = sheet.nodes.emplace_back(node.id, node.kind, title, info.summary, node.comment);
        NodeShaper shaper{shape, graph, node, wired};
        shaper.add_flow_ports();
        if (const ScriptFunction* function = catalog.function_of(graph, node)) {
            shape.title = function->name;
            shape.summary = function->documentation;
            shaper.add_call_ports(*function);
        } else {
            shaper.add_data_ports(types != nullptr ? &types->nodes[index] : nullptr);
        }
        for (auto port = wired.lower_bound({node.id, ""}); port != wired.end() && port->node == node.id; ++port) {
            shaper.add_stray_port(port->name, graph.wire_into(*port) == nullptr);
        }
        shaper.finish();
    }
}

void add_sheet_wires(Sheet& sheet, const NodeGraph& graph) {
    const auto end_at = [&](const Port& port) {
        return graph::index_of(graph.nodes(), port.node).transform([&](std::size_t index) {
            const SheetNode& node = sheet.nodes[index];
            return SheetWire::End{index, static_cast<std::size_t>(node.find_port(port.name) - node.ports.data())};
        });
    };
    std::set<std::pair<Port, Port>> faulty;
    for (const graph::GraphError& problem : sheet.problems) {
        if (problem.connection) faulty.emplace(problem.connection->from, problem.connection->to);
    }
    for (const Connection& wire : graph.connections()) {
        const auto from = end_at(wire.from);
        const auto to = end_at(wire.to);
        if (!from || !to) continue;
        sheet.wires.emplace_back(wire, *from, *to, sheet.port_at(*from).end.type,
                                 faulty.contains({wire.from, wire.to}));
    }
}

void add_sheet_problems(Sheet& sheet, const NodeGraph& graph) {
    for (const graph::GraphError& problem : sheet.problems) {
        const std::optional<graph::NodeIndex> index = graph::index_of(graph.nodes(), problem.node);
        if (!index) continue;
        SheetNode& node = sheet.nodes[*index];
        node.problems.push_back(to_diagnostic(problem, {}));
        for (SheetPort& port : node.ports) {
            port.is_faulty |= port.end.port.name == problem.input || port.end.port == problem.port;
        }
    }
}

} // namespace

Literal SheetField::literal_with(const Literal& part_value) const {
    if (!axis) return part_value;
    Vec3 vector = std::get<Vec3>(literal);
    (axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z) = static_cast<float>(std::get<double>(part_value));
    return vector;
}

const SheetPort* SheetNode::find_port(std::string_view name) const {
    const auto found = std::ranges::find_if(ports, [&](const SheetPort& port) { return port.end.port.name == name; });
    return found != ports.end() ? &*found : nullptr;
}

Sheet::Sheet(const NodeGraph& graph, const Catalog& catalog) {
    graph::Validation validation = validate_graph(graph, catalog.table());
    const bool has_errors = !validation.errors.empty();
    // An empty canvas has yet to go wrong.
    if (!graph.nodes().empty() || !graph.connections().empty()) {
        problems = std::move(has_errors ? validation.errors : validation.warnings);
    }
    const std::optional<graph::ResolvedGraph>& types = has_errors ? validation.partial : validation.resolved;
    add_sheet_nodes(*this, graph, catalog, types ? &*types : nullptr);
    add_sheet_wires(*this, graph);
    add_sheet_problems(*this, graph);
    for (const CommentBox& box : graph.boxes()) {
        const ImVec2 size = ImMax(point_of({box.width, box.height}), ImVec2{2, 1} * box_title_height);
        boxes.emplace_back(box.text, ImRect{point_of(box.position), point_of(box.position) + size});
    }
}

const SheetNode* Sheet::find_node(std::string_view id) const {
    const auto found = std::ranges::lower_bound(nodes, id, {}, &SheetNode::id);
    return found != nodes.end() && found->id == id ? &*found : nullptr;
}

std::optional<ImRect> Sheet::bounds_of(const GraphSelection& selection) const {
    std::optional<ImRect> bounds;
    const auto include = [&](const ImRect& area) { (bounds ? *bounds : bounds.emplace(area)).Add(area); };
    for (const SheetNode& node : nodes) {
        if (selection.nodes.contains(node.id)) include(node.area);
    }
    for (const std::size_t box : selection.boxes) include(boxes[box].area);
    return bounds;
}

ImVec2 point_of(NodePosition position) {
    return {static_cast<float>(position.x), static_cast<float>(position.y)};
}

NodePosition snapped(ImVec2 point) {
    const auto snap = [](float length) {
        return static_cast<std::int32_t>(std::round(std::clamp(length, -2e9F, 2e9F) / 10)) * 10;
    };
    return {snap(point.x), snap(point.y)};
}

} // namespace troupe::editor::nodes
