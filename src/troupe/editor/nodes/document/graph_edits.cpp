#include "troupe/editor/nodes/document/graph_edits.hpp"

#include "troupe/graph/check/wording.hpp"
#include "troupe/graph/layout.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include <utility>

namespace troupe::editor::nodes {
namespace {

/// A graph taken apart, since `NodeGraph` would refuse the faults that a file may have brought.
struct GraphParts {
    explicit GraphParts(const NodeGraph& graph)
        : name(graph.name()), nodes(std::from_range, graph.nodes()), wires(std::from_range, graph.connections()),
          boxes(std::from_range, graph.boxes()) {}

    [[nodiscard]] NodeGraph join() && {
        return {std::move(name), std::move(nodes), std::move(wires), std::move(boxes)};
    }

    void keep_boxes(FunctionRef<bool(std::size_t)> is_kept) {
        std::size_t index = 0;
        for (CommentBox& box : std::exchange(boxes, {})) {
            if (is_kept(index++)) boxes.push_back(std::move(box));
        }
    }

    std::string name;
    std::vector<graph::Node> nodes;
    std::vector<Connection> wires;
    std::vector<CommentBox> boxes;
};

bool holds_box(const CommentBox& outer, const CommentBox& inner) {
    const std::int64_t x = std::int64_t{inner.position.x} - outer.position.x;
    const std::int64_t y = std::int64_t{inner.position.y} - outer.position.y;
    // Of two in one place, either can be dragged off the other.
    return (x > 0 || y > 0) && x >= 0 && y >= 0 && x + inner.width <= outer.width && y + inner.height <= outer.height;
}

/// `log_3` for a copy of `log_2`, not `log_2_2`.
std::string unused_id(const std::string& id, const std::set<std::string, std::less<>>& taken) {
    const std::size_t last = id.find_last_not_of("0123456789");
    const std::string stem = last > 0 && last + 1 < id.size() && id[last] == '_' ? id.substr(0, last) : id;
    std::string unused = id;
    for (int number = 2; taken.contains(unused); ++number) unused = std::format("{}_{}", stem, number);
    return unused;
}

} // namespace

GraphSelection everything_in(const NodeGraph& graph) {
    GraphSelection all;
    for (const graph::Node& node : graph.nodes()) all.nodes.insert(node.id);
    all.boxes.insert_range(std::views::iota(0UZ, graph.boxes().size()));
    return all;
}

GraphSelection with_contents(const NodeGraph& graph, GraphSelection selection) {
    for (const std::size_t index : std::set{selection.boxes}) {
        const CommentBox& box = graph.boxes()[index];
        for (const graph::Node& node : graph.nodes()) {
            if (holds(box, node)) selection.nodes.insert(node.id);
        }
        for (std::size_t other = 0; other < graph.boxes().size(); ++other) {
            if (holds_box(box, graph.boxes()[other])) selection.boxes.insert(other);
        }
    }
    return selection;
}

NodePosition corner_of(const NodeGraph& graph, const GraphSelection& selection) {
    NodePosition corner{INT32_MAX, INT32_MAX};
    const auto include = [&](NodePosition at) { corner = {std::min(corner.x, at.x), std::min(corner.y, at.y)}; };
    for (const graph::Node& node : graph.nodes()) {
        if (selection.nodes.contains(node.id)) include(*node.position);
    }
    for (const std::size_t box : selection.boxes) include(graph.boxes()[box].position);
    return corner;
}

void move_items(NodeGraph& graph, const GraphSelection& selection, std::int64_t right, std::int64_t down) {
    const auto shift = [&](NodePosition& at) {
        at.x = static_cast<std::int32_t>(std::clamp<std::int64_t>(at.x + right, INT32_MIN, INT32_MAX));
        at.y = static_cast<std::int32_t>(std::clamp<std::int64_t>(at.y + down, INT32_MIN, INT32_MAX));
    };
    GraphParts parts{graph};
    for (graph::Node& node : parts.nodes) {
        if (selection.nodes.contains(node.id)) shift(*node.position);
    }
    for (const std::size_t box : selection.boxes) shift(parts.boxes[box].position);
    graph = std::move(parts).join();
}

void remove_items(NodeGraph& graph, GraphSelection& selection) {
    GraphParts parts{graph};
    std::erase_if(parts.nodes, [&](const graph::Node& node) { return selection.nodes.contains(node.id); });
    std::erase_if(parts.wires, [&](const Connection& wire) {
        return selection.nodes.contains(wire.from.node) || selection.nodes.contains(wire.to.node) ||
               std::ranges::contains(selection.wires, wire);
    });
    parts.keep_boxes([&](std::size_t box) { return !selection.boxes.contains(box); });
    graph = std::move(parts).join();
    selection = {};
}

NodeGraph excerpt_of(const NodeGraph& graph, const GraphSelection& selection) {
    GraphParts parts{graph};
    std::erase_if(parts.nodes, [&](const graph::Node& node) { return !selection.nodes.contains(node.id); });
    std::erase_if(parts.wires, [&](const Connection& wire) {
        return !selection.nodes.contains(wire.from.node) || !selection.nodes.contains(wire.to.node);
    });
    parts.keep_boxes([&](std::size_t box) { return selection.boxes.contains(box); });
    return std::move(parts).join();
}

Edit insert_items(NodeGraph& graph, GraphSelection& selection, NodeGraph part, NodePosition corner) {
    const std::size_t node_count = graph.nodes().size() + part.nodes().size();
    const std::size_t wire_count = graph.connections().size() + part.connections().size();
    const std::size_t box_count = graph.boxes().size() + part.boxes().size();
    if (node_count > graph::max_nodes) return std::unexpected{graph::too_many_nodes(node_count)};
    if (wire_count > graph::max_connections) return std::unexpected{graph::too_many_connections(wire_count)};
    if (box_count > graph::max_boxes) return std::unexpected{graph::too_many_boxes(box_count)};

    lay_out_missing(part);
    const GraphSelection all = everything_in(part);
    const NodePosition from = corner_of(part, all);
    move_items(part, all, std::int64_t{corner.x} - from.x, std::int64_t{corner.y} - from.y);

    GraphParts parts{graph};
    std::set<std::string, std::less<>> taken = everything_in(graph).nodes;
    std::map<std::string, std::string> new_ids;
    selection = {};
    for (const graph::Node& node : part.nodes()) {
        const std::string& id = *taken.insert(unused_id(node.id, taken)).first;
        parts.nodes.emplace_back(node).id = id;
        new_ids[node.id] = id;
        selection.nodes.insert(id);
    }
    for (const auto& [output, input] : part.connections()) {
        if (!new_ids.contains(output.node) || !new_ids.contains(input.node)) continue;
        parts.wires.push_back({{new_ids[output.node], output.name}, {new_ids[input.node], input.name}});
    }
    selection.boxes.insert_range(std::views::iota(parts.boxes.size(), box_count));
    parts.boxes.append_range(part.boxes());
    graph = std::move(parts).join();
    return {};
}

Edit add_box(NodeGraph& graph, GraphSelection& selection, CommentBox box) {
    std::vector boxes(std::from_range, graph.boxes());
    boxes.push_back(std::move(box));
    selection = {.boxes = {boxes.size() - 1}};
    return graph.set_boxes(std::move(boxes));
}

Edit replace_box(NodeGraph& graph, std::size_t index, CommentBox box) {
    std::vector boxes(std::from_range, graph.boxes());
    boxes.at(index) = std::move(box);
    return graph.set_boxes(std::move(boxes));
}

Edit rewire(NodeGraph& graph, const Connection& wire) {
    const graph::Node* source = graph.find_node(wire.from.node);
    const bool is_flow = source != nullptr && std::ranges::contains(info_of(source->kind).flow_outputs, wire.from.name);
    if (is_flow) unwire(graph, wire.from);
    unwire(graph, wire.to);
    return graph.connect(wire.from, wire.to);
}

void unwire(NodeGraph& graph, const Port& port) {
    std::vector<Connection> ended;
    for (const Connection& wire : graph.connections()) {
        if (wire.from == port || wire.to == port) ended.push_back(wire);
    }
    for (const Connection& wire : ended) graph.disconnect(wire.from, wire.to);
}

Edit set_input(NodeGraph& graph, const Port& input, const Literal& value) {
    return graph.set_literal(input, value).transform([&] {
        const graph::NodeKindInfo& info = info_of(graph.find_node(input.node)->kind);
        const Literal& usual = std::ranges::find(info.inputs, input.name, &graph::InputInfo::name)->default_value;
        // Even a nil counts towards the arguments that a Call passes.
        if (info.kind != NodeKind::Call && value == usual) graph.clear_literal(input);
    });
}

} // namespace troupe::editor::nodes
