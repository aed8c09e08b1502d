#include "troupe/graph/check/components.hpp"

#include <algorithm>

namespace troupe::graph {

Components strong_components(const Adjacency& edges) {
    constexpr std::uint32_t none = UINT32_MAX;
    struct Visit {
        std::uint32_t number = none;
        /// The least number of an open node that it is known to lead to.
        std::uint32_t lowest = none;
        std::size_t next_edge = 0;
    };
    Components result{std::vector(edges.size(), none), std::vector(edges.size(), false), {}};
    std::vector<Visit> visits(edges.size());
    std::vector<NodeIndex> path;
    std::vector<NodeIndex> open;
    std::uint32_t visited = 0;

    const auto enter = [&](NodeIndex node) {
        visits[node].number = visits[node].lowest = visited++;
        path.push_back(node);
        open.push_back(node);
    };
    const auto close_component = [&](NodeIndex head) {
        const bool is_cycle = open.back() != head || std::ranges::contains(edges[head], head);
        while (result.of[head] == none) {
            result.of[open.back()] = head;
            result.is_on_cycle[open.back()] = is_cycle;
            result.order.push_back(open.back());
            open.pop_back();
        }
    };

    for (NodeIndex root = 0; root < edges.size(); ++root) {
        if (visits[root].number == none) enter(root);
        while (!path.empty()) {
            const NodeIndex node = path.back();
            Visit& visit = visits[node];
            if (visit.next_edge == edges[node].size()) {
                path.pop_back();
                if (visit.lowest == visit.number) close_component(node);
            } else if (const NodeIndex next = edges[node][visit.next_edge]; visits[next].number == none) {
                // The same edge is looked at again on the way back.
                enter(next);
            } else {
                if (result.of[next] == none) visit.lowest = std::min(visit.lowest, visits[next].lowest);
                ++visit.next_edge;
            }
        }
    }
    return result;
}

} // namespace troupe::graph
