#include "troupe/editor/nodes/document/graph_document.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace troupe::editor::nodes {
namespace {

constexpr std::size_t most_steps = 500;

void drop_stale(GraphSelection& selection, const NodeGraph& graph) {
    std::erase_if(selection.nodes, [&](const std::string& id) { return graph.find_node(id) == nullptr; });
    std::erase_if(selection.boxes, [&](std::size_t box) { return box >= graph.boxes().size(); });
    std::erase_if(selection.wires,
                  [&](const Connection& wire) { return !std::ranges::contains(graph.connections(), wire); });
}

} // namespace

template <class Item>
GraphDocument::Splice<Item>::Splice(std::span<const Item> from, std::span<const Item> to) {
    const std::size_t shorter = std::min(from.size(), to.size());
    while (head < shorter && from[head] == to[head]) ++head;
    while (head + tail < shorter && from[from.size() - 1 - tail] == to[to.size() - 1 - tail]) ++tail;
    middle.assign_range(to.subspan(head, to.size() - head - tail));
}

template <class Item>
std::vector<Item> GraphDocument::Splice<Item>::apply(std::span<const Item> list) {
    std::vector<Item> result{std::from_range, list.first(head)};
    result.append_range(middle | std::views::as_rvalue);
    result.append_range(list.last(tail));
    middle.assign_range(list.subspan(head, list.size() - head - tail));
    return result;
}

void GraphDocument::start_from(NodeGraph graph) {
    graph_ = std::move(graph);
    selection_ = {};
    done_.clear();
    undone_.clear();
    ++revision_;
}

Outcome<> GraphDocument::edit(std::string label, Change change) {
    NodeGraph next = graph_;
    GraphSelection selection = selection_;
    if (const Edit made = change(next, selection); !made) return std::unexpected{to_diagnostic(made.error(), {})};
    drop_stale(selection, next);
    std::swap(selection, selection_);
    if (next == graph_) return {};

    done_.push_back({std::move(label),
                     graph_.name(),
                     {next.nodes(), graph_.nodes()},
                     {next.connections(), graph_.connections()},
                     {next.boxes(), graph_.boxes()},
                     std::move(selection)});
    if (done_.size() > most_steps) done_.pop_front();
    undone_.clear();
    graph_ = std::move(next);
    ++revision_;
    return {};
}

void GraphDocument::undo() {
    cross(done_, undone_);
}

void GraphDocument::redo() {
    cross(undone_, done_);
}

void GraphDocument::cross(std::deque<Step>& from, std::deque<Step>& to) {
    if (from.empty()) return;
    Step& step = to.emplace_back(std::move(from.back()));
    from.pop_back();
    graph_ = {std::exchange(step.name, graph_.name()), step.nodes.apply(graph_.nodes()),
              step.wires.apply(graph_.connections()), step.boxes.apply(graph_.boxes())};
    std::swap(step.selection, selection_);
    ++revision_;
}

} // namespace troupe::editor::nodes
