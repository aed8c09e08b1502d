#include "troupe/graph/layout/layers.hpp"

#include "troupe/graph/check/components.hpp"
#include "troupe/graph/check/ports.hpp"
#include "troupe/graph/layout.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace troupe::graph {
namespace {

std::int32_t port_y(NodeKind kind, const std::optional<PortInfo>& port) {
    const NodeKindInfo& info = info_of(kind);
    std::size_t row = port ? port->index : 0;
    if (port && !port->is_flow())
        row += port->is_output ? info.flow_outputs.size() : (info.role == NodeRole::Flow ? 1 : 0);
    return node_title_height + (static_cast<std::int32_t>(row) * port_height) + (port_height / 2);
}

/// Lists the nodes as runs meet them: along Flow wires depth first, with the pure nodes of a step before it.
class RunOrder {
public:
    RunOrder(std::span<const Node> nodes, std::vector<Link> links)
        : nodes_(nodes), next_(nodes.size()), sources_(nodes.size()), is_pure_(nodes.size()), is_led_to_(nodes.size()),
          is_seen_(nodes.size()) {
        for (std::size_t i = 0; i < nodes.size(); ++i) is_pure_[i] = info_of(nodes[i].kind).role == NodeRole::Pure;
        // Last port first, since a stack turns them round.
        std::ranges::stable_sort(links, std::greater{}, [](const Link& l) { return l.is_flow ? l.from_y : l.to_y; });
        for (const Link& link : links) {
            if (link.is_flow) {
                next_[link.from].push_back(link.to);
                is_led_to_[link.to] = true;
                is_pure_[link.from] = is_pure_[link.to] = false;
            } else {
                sources_[link.to].push_back(link.from);
            }
        }
        walk_from([&](NodeIndex node) { return info_of(nodes_[node].kind).role == NodeRole::Event; });
        walk_from([&](NodeIndex node) { return !is_pure_[node] && !is_led_to_[node]; });
        walk_from([](NodeIndex /*node*/) { return true; });
    }

    [[nodiscard]] const std::vector<NodeIndex>& order() const { return order_; }
    [[nodiscard]] bool is_pure(NodeIndex node) const { return is_pure_[node]; }

private:
    template <class Predicate>
    void walk_from(const Predicate& is_root) {
        for (NodeIndex root = 0; root < nodes_.size(); ++root) {
            if (is_root(root)) walk(root);
        }
    }

    void walk(NodeIndex root) {
        struct Task {
            NodeIndex node;
            bool has_inputs;
        };
        std::vector<Task> tasks{{root, false}};
        while (!tasks.empty()) {
            const auto [node, has_inputs] = tasks.back();
            tasks.pop_back();
            if (has_inputs) {
                order_.push_back(node);
                for (const NodeIndex next : next_[node]) tasks.push_back({next, false});
            } else if (!is_seen_[node]) {
                is_seen_[node] = true;
                tasks.push_back({node, true});
                for (const NodeIndex source : sources_[node]) {
                    if (is_pure_[source]) tasks.push_back({source, false});
                }
            }
        }
    }

    std::span<const Node> nodes_;
    Adjacency next_;
    Adjacency sources_;
    std::vector<bool> is_pure_;
    std::vector<bool> is_led_to_;
    std::vector<bool> is_seen_;
    std::vector<NodeIndex> order_;
};

Adjacency adjacency_of(std::size_t nodes, const std::vector<Link>& links) {
    Adjacency edges(nodes);
    for (const Link& link : links) edges[link.from].push_back(link.to);
    return edges;
}

/// Of a cycle, it is the wire that leads against the order of running that goes: so never Flow, in a valid graph.
void cut_cycles(std::vector<Link>& links, const std::vector<NodeIndex>& order) {
    std::vector<std::size_t> rank(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) rank[order[i]] = i;
    const Components cycles = strong_components(adjacency_of(order.size(), links));
    std::erase_if(links, [&](const Link& link) {
        return cycles.of[link.from] == cycles.of[link.to] && rank[link.from] > rank[link.to];
    });
}

/// Each node goes as far left as its sources let it, and then each pure one as far right as its uses do.
std::vector<std::int32_t> longest_paths(const Adjacency& edges, const RunOrder& run) {
    const std::vector<NodeIndex> right_to_left = strong_components(edges).order;
    std::vector<std::int32_t> layer(edges.size());
    for (const NodeIndex node : std::views::reverse(right_to_left)) {
        for (const NodeIndex next : edges[node]) layer[next] = std::max(layer[next], layer[node] + 1);
    }
    for (const NodeIndex node : right_to_left) {
        if (!run.is_pure(node) || edges[node].empty()) continue;
        layer[node] = layer[std::ranges::min(edges[node], {}, [&](NodeIndex use) { return layer[use]; })] - 1;
    }
    return layer;
}

void add_to_layer(Part& part, NodeIndex node, std::int32_t layer) {
    const auto index = static_cast<std::size_t>(layer);
    part.layers.resize(std::max(part.layers.size(), index + 1));
    part.layers[index].push_back(node);
}

/// With waypoints, since a pure node that lay on a Flow wire would look like a step.
void add_link(Part& part, Link link, std::vector<std::int32_t>& layer) {
    // Longer wires go without, or there could be hundreds of waypoints for each node.
    constexpr std::int32_t longest = 8;
    const auto span = [&] { return layer[link.to] - layer[link.from]; };
    while (link.is_flow && span() > 1 && span() <= longest) {
        const auto waypoint = static_cast<NodeIndex>(layer.size());
        layer.push_back(layer[link.from] + 1);
        add_to_layer(part, waypoint, layer.back());
        part.links.push_back({link.from, waypoint, link.from_y, link.to_y, true});
        link.from = waypoint;
        link.from_y = link.to_y;
    }
    part.links.push_back(link);
}

} // namespace

std::vector<Link> links_of(const NodeGraph& graph) {
    std::vector<Link> links;
    for (const Connection& wire : graph.connections()) {
        const std::optional<NodeIndex> from = index_of(graph.nodes(), wire.from.node);
        const std::optional<NodeIndex> to = index_of(graph.nodes(), wire.to.node);
        if (!from || !to || from == to) continue;
        const NodeKind from_kind = graph.nodes()[*from].kind;
        const NodeKind to_kind = graph.nodes()[*to].kind;
        links.push_back({*from, *to, port_y(from_kind, find_port(from_kind, wire.from.name)),
                         port_y(to_kind, find_port(to_kind, wire.to.name)), wire.to.name == "in"});
    }
    return links;
}

Layering assign_layers(const NodeGraph& graph) {
    const std::size_t count = graph.nodes().size();
    std::vector<Link> links = links_of(graph);
    const RunOrder run{graph.nodes(), links};

    Adjacency both_ways = adjacency_of(count, links);
    for (const Link& link : links) both_ways[link.to].push_back(link.from);
    const Components connected = strong_components(both_ways);

    cut_cycles(links, run.order());
    Layering result{.layer = longest_paths(adjacency_of(count, links), run)};

    std::vector<std::vector<Link>> links_into(count);
    for (const Link& link : links) links_into[link.to].push_back(link);
    std::vector<std::optional<std::size_t>> part_of(count);
    for (const NodeIndex node : run.order()) {
        std::optional<std::size_t>& index = part_of[connected.of[node]];
        if (!index) {
            index = result.parts.size();
            result.parts.emplace_back();
        }
        Part& part = result.parts[*index];
        for (const Link& link : links_into[node]) add_link(part, link, result.layer);
        add_to_layer(part, node, result.layer[node]);
    }
    return result;
}

} // namespace troupe::graph
