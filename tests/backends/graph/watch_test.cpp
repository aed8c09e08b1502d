#include "backends/graph/graph_game.hpp"
#include "troupe/backends/graph/graph_watch.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>
#include <ranges>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;

GraphWatch& watch_of(GraphGame& game) {
    return *game.app.resource<GraphWatch>();
}

const graph::GraphTrace& main_trace(GraphGame& game) {
    const graph::GraphTrace* trace = watch_of(game).trace_of("main.graph");
    if (trace == nullptr) throw std::logic_error{"nothing was traced"};
    return *trace;
}

std::string last_output(GraphGame& game, const std::string& node, std::size_t output = 0) {
    return graph::text_of(main_trace(game).nodes.at(node).outputs.at(output).value());
}

TEST(GraphWatch, ShowsThePathThatWasTakenAndWhatEachOutputGave) {
    GraphGame game;
    watch_of(game).watch(game.spawn_graph(on_start + R"(first:ForLoop{"end":3} twice:Multiply{"b":2} big:Greater{"b":9}
        pick:Branch yes:Log no:SetVariable{"name":"last"} unset:GetVariable{"name":"none"} sum:Add{"b":0.5}
        first.body>pick.in first.index>twice.a twice.result>big.a big.result>pick.condition pick.true>yes.in
        pick.false>no.in unset.value>sum.a sum.result>no.value)"));
    game.step();
    EXPECT_THAT(main_trace(game).nodes | std::views::keys | std::ranges::to<std::vector>(),
                ElementsAre("big", "first", "no", "pick", "start", "sum", "twice", "unset"));
    EXPECT_EQ(last_output(game, "first"), "2");
    EXPECT_EQ(last_output(game, "twice"), "4");
    EXPECT_EQ(last_output(game, "big"), "false");
    EXPECT_EQ(last_output(game, "unset"), "nil");
    EXPECT_EQ(main_trace(game).variables, (graph::Variables{{"last", 0.5}}));
}

TEST(GraphWatch, ADelayIsReachedOnceAndActiveAgainWhenItResumes) {
    GraphGame game;
    watch_of(game).watch(game.spawn_graph(on_start + R"(first:Delay{"seconds":0.5} say:Log first.out>say.in)"));
    game.step(29);
    EXPECT_FALSE(main_trace(game).nodes.contains("say"));
    game.step(10);
    const graph::NodeTrace& delay = main_trace(game).nodes.at("first");
    EXPECT_NEAR(delay.reached_at.value(), GraphGame::frame_time, 1e-9);
    EXPECT_NEAR(delay.active_at, 0.5, 1e-9);
    EXPECT_EQ(main_trace(game).nodes.at("say").reached_at, delay.active_at);
}

TEST(GraphWatch, FollowsOneOfACrowdAndLeavesTheRestInLanes) {
    GraphGame game{{.threads = 2}};
    const std::string source = graph_text(R"(update:OnUpdate index:Call{"function":"entity_index"} draw:RandomRange
        keep:SetVariable{"name":"drawn"} also:SetVariable{"name":"index"} update.out>index.in index.out>keep.in
        keep.out>also.in draw.result>keep.value index.result>also.value)");
    const std::vector<Entity> crowd = game.spawn_crowd("main.graph", source, 300);
    game.step();
    EXPECT_EQ(watch_of(game).trace_of("main.graph"), nullptr);
    watch_of(game).watch(crowd[200]);
    game.step(5);
    EXPECT_EQ(last_output(game, "index"), "200");
    const double drawn = std::get<double>(*main_trace(game).nodes.at("draw").outputs[0]);
    EXPECT_THAT(game.variables(crowd[200]), ::testing::HasSubstr(std::format("{}", drawn)));
    EXPECT_TRUE(game.host().stats().at(0).batched);

    watch_of(game).watch({});
    game.step();
    EXPECT_EQ(watch_of(game).trace_of("main.graph"), nullptr);
}

TEST(GraphWatch, StopsWhereARunFailsAndStartsAfreshWithAReload) {
    GraphGame game;
    const Entity entity = game.spawn_graph(on_start + R"(first:Log bad:Divide{"b":0} after:Log
        bad.result>first.message first.out>after.in)");
    watch_of(game).watch(entity);
    game.step();
    EXPECT_EQ(game.host().error_of(entity)->diagnostic.node, "bad");
    EXPECT_THAT(main_trace(game).nodes | std::views::keys | std::ranges::to<std::vector>(),
                ElementsAre("first", "start"));

    game.rewrite_graph("again:OnUpdate say:Log again.out>say.in again.dt>say.message");
    game.step(1, 0.25);
    EXPECT_EQ(last_output(game, "again"), "0.25");
    EXPECT_FALSE(main_trace(game).nodes.contains("first"));
}

TEST(GraphWatch, ChangesNothingInAnyGraph) {
    for (std::uint32_t seed = 0; seed < 25; ++seed) {
        graph::NodeGraph random = randomly_edited_graph(seed, 40);
        // A game refuses a function that it does not know.
        for (const graph::Node& node : std::vector(std::from_range, random.nodes())) {
            if (node.kind == graph::NodeKind::Call) random.set_literal(node.input("function"), "print").value();
        }
        const std::string source = graph::write_graph(random);
        GraphGame plain;
        GraphGame watched;
        plain.spawn_crowd("main.graph", source, 3);
        watch_of(watched).watch(watched.spawn_crowd("main.graph", source, 3)[1]);
        for (int frame = 0; frame < 8; ++frame) {
            plain.step(1, 0.4);
            watched.step(1, 0.4);
            ASSERT_EQ(plain.state_hash(), watched.state_hash()) << "seed " << seed << ", frame " << frame;
        }
        EXPECT_EQ(plain.printed(), watched.printed()) << "seed " << seed;
        EXPECT_EQ(plain.warnings(), watched.warnings()) << "seed " << seed;
        EXPECT_FALSE(main_trace(watched).nodes.empty()) << "seed " << seed;
    }
}

TEST(GraphWatch, SeesIntoAGraphSoLargeThatItsStepsShareCode) {
    std::string shorthand = R"(start:OnStart sum_0:Add{"a":0,"b":1} start.out>say_0.in)";
    for (int index = 1; index < 70; ++index) {
        shorthand +=
            std::format(R"( sum_{0}:Add{{"b":1}} sum_{1}.result>sum_{0}.a say_{1}.out>say_{0}.in)", index, index - 1);
    }
    for (int index = 0; index < 70; ++index)
        shorthand += std::format(" say_{0}:Log sum_69.result>say_{0}.message", index);
    GraphGame game;
    watch_of(game).watch(game.spawn_graph(shorthand));
    game.step();
    EXPECT_EQ(last_output(game, "sum_30"), "31");
    EXPECT_TRUE(main_trace(game).nodes.at("say_69").reached_at);
}

} // namespace
} // namespace troupe::testing
