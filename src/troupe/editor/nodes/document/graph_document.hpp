#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/editor/model/scene_edits.hpp"
#include "troupe/graph/node_graph.hpp"

#include <cstdint>
#include <deque>
#include <set>
#include <string>
#include <vector>

namespace troupe::editor::nodes {

using graph::CommentBox;
using graph::Connection;
using graph::DataType;
using graph::Literal;
using graph::NodeGraph;
using graph::NodeKind;
using graph::NodePosition;
using graph::Port;

struct GraphSelection {
    std::set<std::string, std::less<>> nodes;
    /// Indices into `NodeGraph::boxes`.
    std::set<std::size_t> boxes;
    std::vector<Connection> wires;

    [[nodiscard]] bool has_items() const { return !nodes.empty() || !boxes.empty(); }
    [[nodiscard]] bool empty() const { return !has_items() && wires.empty(); }
};

/// A graph that is being edited, with its selection and history. It has no window and no file.
class GraphDocument {
public:
    using Edit = NodeGraph::Edit;
    using Change = FunctionRef<Edit(NodeGraph&, GraphSelection&)>;

    /// With no history. Each of its nodes has a position, and every edit must keep that so.
    void start_from(NodeGraph graph);

    [[nodiscard]] const NodeGraph& graph() const { return graph_; }
    [[nodiscard]] GraphSelection& selection() { return selection_; }
    [[nodiscard]] const GraphSelection& selection() const { return selection_; }
    /// Rises with each change of the graph.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Makes one step to undo. If `change` fails, all that it did is dropped; if it changes nothing, there is no step.
    Outcome<> edit(std::string label, Change change);
    void undo();
    void redo();
    /// Null if there is no such step.
    [[nodiscard]] const std::string* undo_label() const { return done_.empty() ? nullptr : &done_.back().label; }
    [[nodiscard]] const std::string* redo_label() const { return undone_.empty() ? nullptr : &undone_.back().label; }

private:
    /// Turns a list into another that has the same `head` first items and `tail` last ones.
    template <class Item>
    struct Splice {
        Splice(std::span<const Item> from, std::span<const Item> to);
        /// Afterwards it turns the list back.
        [[nodiscard]] std::vector<Item> apply(std::span<const Item> list);

        std::size_t head = 0;
        std::size_t tail = 0;
        std::vector<Item> middle;
    };

    /// The state on the other side of an edit, as it differs from this side.
    struct Step {
        std::string label;
        std::string name;
        Splice<graph::Node> nodes;
        Splice<Connection> wires;
        Splice<CommentBox> boxes;
        GraphSelection selection;
    };

    void cross(std::deque<Step>& from, std::deque<Step>& to);

    NodeGraph graph_;
    GraphSelection selection_;
    std::deque<Step> done_;
    std::deque<Step> undone_;
    std::uint64_t revision_ = 0;
};

} // namespace troupe::editor::nodes
