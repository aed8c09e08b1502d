#include "graph/graph_text.hpp"
#include "troupe/graph/layout.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <format>
#include <map>

namespace troupe::testing {
namespace {

using namespace graph;

NodePosition at(const NodeGraph& graph, std::string_view id) {
    return graph.find_node(id)->position.value();
}

NodeGraph laid_out(NodeGraph graph) {
    lay_out(graph);
    return graph;
}

void expect_no_overlap(const NodeGraph& graph) {
    for (const Node& a : graph.nodes()) {
        const NodePosition corner = a.position.value();
        const std::int64_t bottom = std::int64_t{corner.y} + height_of(a.kind);
        for (const Node& b : graph.nodes()) {
            const bool is_in_column = &a != &b && std::abs(std::int64_t{corner.x} - b.position->x) < node_width;
            if (is_in_column && corner.y <= b.position->y && b.position->y < bottom) {
                FAIL() << a.id << " overlaps " << b.id << '\n' << write_graph(graph);
            }
        }
    }
}

/// Of straight lines from node to node.
int crossings(const NodeGraph& graph) {
    std::vector<std::pair<NodePosition, NodePosition>> lines;
    lines.reserve(graph.connections().size());
    for (const auto& [from, to] : graph.connections()) lines.emplace_back(at(graph, from.node), at(graph, to.node));
    const auto parts = [](const auto& line, const auto& other) {
        const auto side = [&](NodePosition point) {
            const auto [a, b] = line;
            return (1.0 * (b.x - a.x) * (point.y - a.y)) - (1.0 * (b.y - a.y) * (point.x - a.x));
        };
        return side(other.first) * side(other.second) < 0;
    };
    int count = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) count += parts(lines[i], lines[j]) && parts(lines[j], lines[i]) ? 1 : 0;
    }
    return count;
}

/// The same layers, each in order of id.
NodeGraph unsorted(NodeGraph graph) {
    std::map<std::int32_t, std::int32_t> filled;
    for (const Node& node : graph.nodes()) {
        const std::int32_t x = node.position->x;
        graph.set_position(node.id, NodePosition{x, filled[x]++ * DEFAULT_NODE_SPACING_Y}).value();
    }
    return graph;
}

TEST(Layout, APathRunsStraightWithEachPureNodeJustBeforeItsFirstUse) {
    const NodeGraph graph = laid_out(graph_of(R"(start:OnStart a:Log b:Log c:Log d:Log sum:Add get:GetVariable
        start.out>a.in a.out>b.in b.out>c.in c.out>d.in get.value>sum.a sum.result>c.message sum.result>d.message)"));
    EXPECT_EQ(at(graph, "start"), (NodePosition{0, 0}));
    EXPECT_EQ(at(graph, "a"), (NodePosition{250, 0}));
    EXPECT_EQ(at(graph, "d"), (NodePosition{1000, 0}));
    EXPECT_EQ(at(graph, "sum"), (NodePosition{500, 100}));
    EXPECT_EQ(at(graph, "get"), (NodePosition{250, 100}));
}

TEST(Layout, APureNodeDoesNotLieOnAFlowWire) {
    const NodeGraph graph =
        laid_out(graph_of("tick:OnUpdate say:Log sum:Add tick.out>say.in tick.dt>sum.a sum.result>say.message"));
    EXPECT_EQ(at(graph, "tick"), (NodePosition{0, 0}));
    EXPECT_EQ(at(graph, "sum"), (NodePosition{250, 100}));
    EXPECT_EQ(at(graph, "say"), (NodePosition{500, 0}));
}

TEST(Layout, BranchesKeepTheOrderOfTheirPortsAndPartsLieApart) {
    const NodeGraph graph = laid_out(graph_of(R"(start:OnStart test:Branch a:Log b:Log tick:OnUpdate c:Log Alone:Not
        start.out>test.in test.true>b.in test.false>a.in tick.out>c.in)"));
    EXPECT_LT(at(graph, "b").y, at(graph, "a").y);
    EXPECT_LT(at(graph, "a").y, at(graph, "tick").y);
    EXPECT_LT(at(graph, "c").y, at(graph, "Alone").y);
}

TEST(Layout, OnlyTheWireThatClosesACycleLeadsBack) {
    const NodeGraph graph = laid_out(graph_of(R"(start:OnStart say:Log loop:ForLoop a:Add b:Add start.out>say.in
        say.out>loop.in a.result>say.message b.result>a.a a.result>b.a loop.index>b.b)"));
    for (const auto& [from, to] : graph.connections()) {
        EXPECT_EQ(at(graph, from.node).x < at(graph, to.node).x, to.node != "b") << text_of(to);
    }
}

TEST(Layout, AnyGraphFlowsRightwardOnTheGridWithNoOverlap) {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        const NodeGraph graph = laid_out(randomly_edited_graph(seed, 50));
        expect_no_overlap(graph);
        EXPECT_EQ(laid_out(graph), graph);
        for (const Node& node : graph.nodes()) {
            EXPECT_TRUE(node.position->x % DEFAULT_NODE_SPACING_X == 0 &&
                        node.position->y % DEFAULT_NODE_SPACING_Y == 0);
            if (info_of(node.kind).role == NodeRole::Event) {
                EXPECT_EQ(node.position->x, 0);
            }
        }
        for (const auto& [from, to] : graph.connections()) {
            EXPECT_TRUE(to.name != "in" || at(graph, from.node).x < at(graph, to.node).x) << text_of(to);
        }
    }
}

TEST(Layout, ATangleHasFewerCrossingsThanItsUnsortedLayers) {
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        std::mt19937 random{seed};
        std::string shorthand;
        for (int i = 0; i < 10; ++i) {
            shorthand += std::format("n0_{0}:Add e{0}:OnStart s{0}:Log e{0}.out>s{0}.in n3_{1}.result>s{0}.message ", i,
                                     ((i * 3) + 1) % 10);
            for (int layer = 1; layer < 4; ++layer) {
                shorthand += std::format("n{0}_{1}:Add n{2}_{3}.result>n{0}_{1}.a n{2}_{4}.result>n{0}_{1}.b ", layer,
                                         i, layer - 1, ((i * 7) + layer) % 10, random() % 10);
            }
        }
        const NodeGraph graph = laid_out(graph_of(shorthand));
        expect_no_overlap(graph);
        EXPECT_LT(crossings(graph), crossings(unsorted(graph)) * 3 / 4) << seed;
    }
}

TEST(Layout, AnInvalidGraphAndTheLongestChainAreLaidOutToo) {
    expect_no_overlap(laid_out(graph_of("a:Log a:Call b:Odd c:Log a.out>b.in b.out>c.in c.out>a.in c.x>c.y z.a>c.b")));
    EXPECT_EQ(laid_out({}), NodeGraph{});

    std::string chain = "n0:Add ";
    for (std::size_t i = 1; i < max_nodes; ++i) chain += std::format("n{0}:Add n{0}.result>n{1}.a ", i, i - 1);
    EXPECT_EQ(at(laid_out(graph_of(chain)), "n0"), (NodePosition{999 * DEFAULT_NODE_SPACING_X, 0}));
}

TEST(Layout, NodesWithNoPositionGoBesideThoseThatHaveOne) {
    NodeGraph graph = graph_of("start:OnStart a:Log b:Log rock:Not tick:OnUpdate start.out>a.in a.out>b.in");
    graph.set_position("start", NodePosition{13, 7}).value();
    graph.set_position("rock", NodePosition{500, -10}).value();
    lay_out_missing(graph);
    EXPECT_EQ(at(graph, "start"), (NodePosition{13, 7}));
    EXPECT_EQ(at(graph, "a"), (NodePosition{263, 7}));
    EXPECT_EQ(at(graph, "b"), (NodePosition{513, 107}));
    EXPECT_EQ(at(graph, "tick"), (NodePosition{13, 207}));

    for (const std::int32_t place : {0, INT32_MIN, INT32_MAX}) {
        graph = randomly_edited_graph(1, 50);
        graph.set_position("first", NodePosition{place, place}).value();
        lay_out_missing(graph);
        EXPECT_EQ(at(graph, "first"), (NodePosition{place, place}));
        expect_no_overlap(graph);
    }
}

TEST(GraphLayout, ABoxGoesWithTheNodesThatItHeld) {
    NodeGraph graph = graph_of("start:OnStart say:Log start.out>say.in");
    graph.set_position("start", NodePosition{-900, 0}).value();
    graph.set_position("say", NodePosition{900, 900}).value();
    const CommentBox empty{"A note", {5'000, 0}, 300, 100};
    graph.set_boxes({{"Greeting", {880, 850}, 400, 200}, empty}).value();
    lay_out(graph);
    EXPECT_TRUE(holds(graph.boxes()[0], *graph.find_node("say")));
    EXPECT_FALSE(holds(graph.boxes()[0], *graph.find_node("start")));
    EXPECT_EQ(graph.boxes()[1], empty);

    const NodeGraph once = graph;
    lay_out(graph);
    EXPECT_EQ(graph, once);
}

} // namespace
} // namespace troupe::testing
