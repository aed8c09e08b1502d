#include "troupe/graph/layout.hpp"

#include "troupe/graph/check/components.hpp"
#include "troupe/graph/layout/layers.hpp"
#include "troupe/graph/layout/rows.hpp"

#include <algorithm>
#include <deque>
#include <utility>

namespace troupe::graph {
namespace {

/// No new node is put further out, which leaves all of a graph room to grow before a coordinate overflows.
constexpr std::int64_t furthest = 1'000'000'000;
/// The least space that a new node leaves around it.
constexpr std::int32_t margin = 10;

std::vector<NodePosition> positions_for(const NodeGraph& graph) {
    const Layering layering = assign_layers(graph);
    const std::vector<std::int32_t> rows = assign_rows(graph.nodes(), layering);
    std::vector<NodePosition> positions(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        positions[i] = {layering.layer[i] * DEFAULT_NODE_SPACING_X, rows[i] * DEFAULT_NODE_SPACING_Y};
    }
    return positions;
}

CommentBox box_around(std::span<const Node* const> nodes, std::string text) {
    constexpr std::int32_t box_title_height = 30;
    constexpr std::int32_t box_margin = 20;
    std::int64_t left = INT64_MAX;
    std::int64_t top = INT64_MAX;
    std::int64_t right = INT64_MIN;
    std::int64_t bottom = INT64_MIN;
    for (const Node* node : nodes) {
        const std::int64_t x = node->position->x;
        const std::int64_t y = node->position->y;
        left = std::min(left, x - box_margin);
        top = std::min(top, y - box_title_height - box_margin);
        right = std::max(right, x + node_width + box_margin);
        bottom = std::max(bottom, y + height_of(node->kind) + box_margin);
    }
    const auto narrow = [](std::int64_t n) {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(n, INT32_MIN, INT32_MAX));
    };
    return {std::move(text), {narrow(left), narrow(top)}, narrow(right - left), narrow(bottom - top)};
}

/// Not by `set_position`, which would miss a node whose id is a duplicate.
void replace_nodes(NodeGraph& graph, std::vector<Node> nodes) {
    std::vector<CommentBox> boxes(graph.boxes().begin(), graph.boxes().end());
    for (CommentBox& box : boxes) {
        std::vector<const Node*> held;
        bool is_left_behind = false;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (!holds(box, graph.nodes()[i])) continue;
            held.push_back(&nodes[i]);
            is_left_behind = is_left_behind || nodes[i].position != graph.nodes()[i].position;
        }
        if (is_left_behind) box = box_around(held, std::move(box.text));
    }
    graph = {
        graph.name(), std::move(nodes), {graph.connections().begin(), graph.connections().end()}, std::move(boxes)};
}

/// The first place that is free for the node, at the given one or whole rows below it.
NodePosition free_place(std::span<const Node> nodes, const Node& node, std::int64_t x, std::int64_t y) {
    x = std::clamp(x, -furthest, furthest);
    y = std::clamp(y, -furthest, furthest);
    std::vector<std::pair<std::int64_t, std::int64_t>> taken;
    for (const Node& other : nodes) {
        if (!other.position || std::abs(other.position->x - x) >= node_width + margin) continue;
        const std::int64_t top = other.position->y;
        taken.emplace_back(top - margin, top + height_of(other.kind) + margin);
    }
    std::ranges::sort(taken);
    for (const auto& [top, bottom] : taken) {
        while (y < bottom && y + height_of(node.kind) > top) y += DEFAULT_NODE_SPACING_Y;
    }
    return {static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
}

} // namespace

std::int32_t height_of(NodeKind kind) {
    const NodeKindInfo& info = info_of(kind);
    const std::size_t left = info.inputs.size() + (info.role == NodeRole::Flow ? 1 : 0);
    const std::size_t right = info.flow_outputs.size() + info.outputs.size();
    return node_title_height + (static_cast<std::int32_t>(std::max({left, right, std::size_t{1}})) * port_height);
}

bool holds(const CommentBox& box, const Node& node) {
    if (!node.position) return false;
    const std::int64_t x = std::int64_t{node.position->x} - box.position.x;
    const std::int64_t y = std::int64_t{node.position->y} - box.position.y;
    return x >= 0 && y >= 0 && x + node_width <= box.width && y + node_title_height <= box.height;
}

void lay_out(NodeGraph& graph) {
    const std::vector<NodePosition> positions = positions_for(graph);
    std::vector<Node> nodes(graph.nodes().begin(), graph.nodes().end());
    for (std::size_t i = 0; i < nodes.size(); ++i) nodes[i].position = positions[i];
    replace_nodes(graph, std::move(nodes));
}

void lay_out_missing(NodeGraph& graph) {
    const auto is_placed = [](const Node& node) { return node.position.has_value(); };
    if (std::ranges::all_of(graph.nodes(), is_placed)) return;
    if (std::ranges::none_of(graph.nodes(), is_placed)) return lay_out(graph);

    const std::vector<NodePosition> ideal = positions_for(graph);
    std::vector<Node> nodes(graph.nodes().begin(), graph.nodes().end());
    Adjacency neighbours(nodes.size());
    std::vector<Link> links = links_of(graph);
    std::ranges::stable_partition(links, &Link::is_flow);
    for (const Link& link : links) {
        neighbours[link.from].push_back(link.to);
        neighbours[link.to].push_back(link.from);
    }

    // Outward from what is placed, each node lies to its neighbour as it would in a whole layout.
    std::deque<NodeIndex> frontier;
    const auto spread = [&] {
        for (; !frontier.empty(); frontier.pop_front()) {
            const NodeIndex anchor = frontier.front();
            const std::int64_t x = std::int64_t{nodes[anchor].position->x} - ideal[anchor].x;
            const std::int64_t y = std::int64_t{nodes[anchor].position->y} - ideal[anchor].y;
            for (const NodeIndex next : neighbours[anchor]) {
                if (is_placed(nodes[next])) continue;
                nodes[next].position = free_place(nodes, nodes[next], x + ideal[next].x, y + ideal[next].y);
                frontier.push_back(next);
            }
        }
    };
    for (NodeIndex index = 0; index < nodes.size(); ++index) {
        if (is_placed(nodes[index])) frontier.push_back(index);
    }
    spread();

    // A part with no position at all goes below the others.
    for (NodeIndex index = 0; index < nodes.size(); ++index) {
        if (is_placed(nodes[index])) continue;
        std::int64_t left = furthest;
        std::int64_t bottom = -furthest;
        for (const Node& other : nodes) {
            if (!is_placed(other)) continue;
            left = std::min<std::int64_t>(left, other.position->x);
            bottom = std::max(bottom, other.position->y + (std::int64_t{rows_of(other.kind)} * DEFAULT_NODE_SPACING_Y));
        }
        nodes[index].position = free_place(nodes, nodes[index], left + ideal[index].x, bottom);
        frontier.push_back(index);
        spread();
    }
    replace_nodes(graph, std::move(nodes));
}

} // namespace troupe::graph
