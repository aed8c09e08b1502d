#include "backends/graph/graph_game.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <format>
#include <random>
#include <ranges>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

const std::string on_update = "update:OnUpdate update.out>first.in ";
/// Counts frames in `n`, and logs "start" at its start.
const std::string counter = on_update + R"(first:SetVariable{"name":"n"} n:GetVariable{"name":"n"} sum:Add{"b":1}
    n.value>sum.a sum.result>first.value start:OnStart hello:Log{"message":"start"} start.out>hello.in )";

TEST(GraphErrors, DropTheRunsWritesAndDelaysAndPauseOnlyThatInstance) {
    GraphGame game;
    const std::vector<Entity> crowd = game.spawn_crowd(
        "main.graph", graph_text(on_start + R"(first:Sequence wait:Delay{"seconds":0} late:Log{"message":"late"}
            move:SetPosition{"position":[1,0,0]} make:SpawnEntity index:Call{"function":"entity_index"}
            early:Log{"message":"early"} say:Log part:Divide first.out_0>wait.in wait.out>late.in first.out_1>move.in
            move.out>make.in make.out>index.in index.out>early.in early.out>say.in index.result>part.b part.result>say.message)"),
        2);
    game.step(3);
    EXPECT_THAT(game.printed(), ElementsAre("early", "early", "0.0", "late"));
    EXPECT_THAT(game.warnings(), ElementsAre("script paused: main.graph, node `part`: division by zero"));
    EXPECT_EQ(game.log.problems.at(0).entity, "0");
    EXPECT_EQ(game.position(crowd[0]).x, 0);
    EXPECT_EQ(game.position(crowd[1]).x, 1);
    EXPECT_EQ(game.state_of(crowd[1]), ScriptState::Running);
    EXPECT_EQ(game.scene().entities().size(), 3U);
}

TEST(GraphErrors, ACrowdGivesOneRowWithACountForEachNode) {
    GraphGame game{{.threads = 2}};
    game.spawn_crowd("main.graph",
                     graph_text(on_update + R"(first:Call{"function":"entity_index"} if:Branch few:Less{"b":100}
        a:Log b:Log x:Divide{"b":0} y:Divide{"b":0} first.out>if.in first.result>few.a few.result>if.condition
        if.true>a.in if.false>b.in x.result>a.message y.result>b.message)"),
                     1'000);
    game.step(2);
    std::vector<std::string> rows;
    rows.reserve(game.log.problems.size());
    for (const auto& row : game.log.problems) rows.push_back(std::format("{} {}", row.diagnostic.node, row.count));
    EXPECT_THAT(rows, ElementsAre("x 100", "y 900"));
}

TEST(GraphErrors, NaNNeverReachesATransform) {
    GraphGame game;
    const Entity other = game.scene().spawn("other").value();
    const std::string huge = R"(big:Multiply{"a":[1e30,0,0],"b":1e30} big.result>first.position )";
    const Entity own = game.spawn_graph(on_update + huge + "first:SetPosition");
    game.spawn_scripted("b.graph", graph_text(on_start + huge + R"(first:SetPosition{"entity":"other"})"));
    game.spawn_scripted("c.graph", graph_text(on_start + huge + "first:SpawnEntity"));
    game.step();
    EXPECT_EQ(game.error_code(own), "NonFiniteTransform");
    EXPECT_EQ(game.host().error_of(own)->diagnostic.node, "first");
    EXPECT_EQ(game.position(own), Vec3{});
    EXPECT_EQ(game.position(other), Vec3{});
    EXPECT_THAT(game.warnings(), AllOf(SizeIs(3), ::testing::Each(HasSubstr("NaN or infinity"))));
}

TEST(GraphErrors, RunawaysStopAtALimitAndTheGameGoesOn) {
    const std::string forever = on_update + R"(first:ForLoop{"end":9223372036854775807} )";
    const std::string hundred = on_update + R"(first:ForLoop{"end":100} first.body>x.in )";
    const std::vector<std::array<std::string, 2>> runaways{
        {forever, "operations in one run"},
        {hundred + "x:SpawnEntity", "entities"},
        {hundred + R"(x:Delay{"seconds":1e9})", "pending Delays"},
        {on_start + R"(first:SendMessage got:OnMessage a:SendMessage b:SendMessage got.out>a.in a.out>b.in)",
         "messages"},
    };
    for (const auto& [graph, cause] : runaways) {
        GraphGame game{{.limits = {.entities = 500}}};
        const Entity runaway = game.spawn_graph(graph);
        const Entity neighbour = game.spawn_scripted("other.graph", graph_text(counter));
        game.step(20);
        ASSERT_EQ(game.state_of(runaway), ScriptState::Paused) << cause;
        EXPECT_THAT(game.host().error_of(runaway)->message(), AllOf(HasSubstr("node `"), HasSubstr(cause)));
        EXPECT_THAT(game.variables(neighbour), HasSubstr("20"));
    }
}

TEST(GraphErrors, DelaysCountAgainstTheHeapLimit) {
    const std::string delays = on_update + R"(first:ForLoop{"end":100} first.body>x.in x:Delay)";
    const GameOptions small{.limits = {.heap_bytes = 50'000, .heap_bytes_per_instance = 0}};
    for (const auto& [seconds, code] : {std::pair{"0", ""}, std::pair{"9", "ResourceLimitExceeded"}}) {
        GraphGame game{small};
        const Entity entity = game.spawn_graph(std::format(R"({}{{"seconds":{}}})", delays, seconds));
        game.step(8);
        EXPECT_EQ(game.error_code(entity), code);
    }
}

TEST(GraphLimits, ComeFromTheEnvironment) {
    for (const auto& [value, code] : {std::pair{"5", "ExecutionLimitExceeded"}, std::pair{"lots", "InvalidSetting"}}) {
        setenv("AETHER_SCRIPT_MAX_OPS", value, 1);
        TestGame game;
        game.app.add_module<GraphModule>();
        unsetenv("AETHER_SCRIPT_MAX_OPS");
        const Entity entity = game.spawn_scripted("MAIN.GRAPH", graph_text(on_update + "first:ForLoop"));
        game.step();
        EXPECT_EQ(game.error_code(entity), code);
        EXPECT_THAT(game.warnings(), ElementsAre(HasSubstr("AETHER_SCRIPT_MAX_OPS")));
    }
}

TEST(GraphLimits, ACheckForeseesAStackOverflow) {
    GraphGame game{{}, {.max_stack = 1}};
    game.folder.write("main.graph", graph_text(counter));
    const Diagnostics problems = game.host().check(AssetRef<ScriptAsset>{"main.graph"});
    ASSERT_THAT(problems, SizeIs(1));
    EXPECT_EQ(problems[0].code + ' ' + problems[0].node, "StackOverflow first");
}

TEST(GraphReload, RestartStartsAfreshAndABrokenFilePauses) {
    GraphGame game;
    const Entity entity =
        game.spawn_graph(counter + R"(wait:Delay{"seconds":0.1} late:Log hello.out>wait.in wait.out>late.in)");
    game.step(3);
    game.rewrite("main.graph", "{");
    game.step();
    EXPECT_EQ(game.error_code(entity), "InvalidFormat");
    game.rewrite_graph(counter);
    EXPECT_THAT(game.printed_in(10), ElementsAre("start in 1"));
    EXPECT_THAT(game.variables(entity), HasSubstr("10"));
}

TEST(GraphReload, KeepKeepsVariablesAndTheClockThroughBrokenVersions) {
    GraphGame game{{.reload = ReloadMode::Keep}, {.max_stack = 2}};
    const Entity entity = game.spawn_graph(counter);
    game.step(36);
    game.rewrite("main.graph", graph_text(counter).substr(0, 99));
    game.step();
    game.rewrite_graph(counter + "deep:Add deep.result>sum.b");
    game.step();
    EXPECT_EQ(game.error_code(entity), "StackOverflow");
    // It names no variable, and has the first timer.
    game.rewrite_graph(R"(timer:OnTimer{"interval":0.5} say:Log{"message":"tick"} timer.out>say.in)");
    EXPECT_THAT(game.printed_in(30), ElementsAre("tick in 23"));
    game.rewrite_graph(counter);
    EXPECT_THAT(game.printed_in(1), IsEmpty());
    EXPECT_THAT(game.variables(entity), HasSubstr("38"));
}

TEST(GraphReload, KeepNeverFiresOnStartForAnInstanceThatHasStarted) {
    GraphGame game{{.reload = ReloadMode::Keep}};
    game.spawn_graph(on_update + "first:Sequence");
    game.step();
    game.rewrite_graph(counter);
    EXPECT_THAT(game.printed_in(2), IsEmpty());
}

TEST(GraphReload, KeepCarriesTheDelaysWhoseNodesRemain) {
    const std::string kept = on_start + R"(first:ForLoop{"start":7,"end":8} wait:Delay{"seconds":0.1} say:Log
        first.body>wait.in wait.out>say.in first.index>say.message )";
    GraphGame game{{.reload = ReloadMode::Keep}};
    game.spawn_graph(kept + R"(gone:Delay{"seconds":0.1} never:Log first.done>gone.in gone.out>never.in)");
    game.step(2);
    // These move both the entry and the stored output.
    game.rewrite_graph(kept + R"(a:OnEnter b:SpawnEntity c:DestroyEntity a.out>b.in b.out>c.in b.spawned>c.entity
        more:Log{"message":"new"} say.out>more.in)");
    EXPECT_THAT(game.printed_in(10), ElementsAre("7 in 4", "new in 4"));
}

TEST(GraphLanes, TheBenchmarksGraphsRunInLanesAndMoveAsRhaiDoes) {
    for (const std::string name : {"bench/graphs/drift", "bench/graphs/shuttle"}) {
        GraphGame graph;
        GraphGame rhai;
        const std::vector<Entity> ours = graph.spawn_crowd("a.graph", file_text(name + ".graph"), 150);
        const std::vector<Entity> theirs = rhai.spawn_crowd("a.rhai", file_text(name + ".rhai"), 150);
        graph.step(60);
        rhai.step(60);
        EXPECT_EQ(graph.host().stats().at(0).why_not, "") << name;
        EXPECT_NE(graph.position(ours[0]), Vec3{});
        for (std::size_t n = 0; n < ours.size(); ++n) ASSERT_EQ(graph.position(ours[n]), rhai.position(theirs[n]));
    }
}

TEST(GraphLanes, TheReportNamesTheNodeThatKeepsAGraphOut) {
    const auto why_not = [](const std::string& graph) {
        GraphGame game;
        game.spawn_graph(graph);
        game.step(3);
        return game.host().stats().at(0).why_not;
    };
    EXPECT_EQ(why_not(on_update + "first:Sequence say:Log first.out_0>say.in"),
              "node `say`: `Log` cannot run in lanes");
    EXPECT_EQ(why_not(on_start + "first:Log"), "it has no update");
    EXPECT_EQ(why_not(on_update +
                      R"(first:Call{"function":"is_key_pressed","arg_0":"KeyW"} turn:SetRotation first.out>turn.in)"),
              "");
}

TEST(GraphLanes, TheDeepestNestingRunsOnAnyThread) {
    std::string text =
        on_update + R"(first:Sequence first.out_0>n0.in move:SetPosition{"position":[1,0,0]} n996.body>move.in)";
    for (int n = 0; n < 997; ++n) {
        text += std::format(R"( n{}:ForLoop{{"end":1}})", n);
        if (n != 0) text += std::format(" n{}.body>n{}.in", n - 1, n);
    }
    GraphGame game{{.threads = 2}};
    const std::vector<Entity> crowd = game.spawn_crowd("main.graph", graph_text(text), 130);
    game.step();
    EXPECT_EQ(game.position(crowd.back()).x, 1);
}

/// A valid graph of what lanes can run, whose instances differ and may fail.
std::string moving_graph(std::uint32_t seed) {
    using namespace graph;
    using enum NodeKind;
    std::mt19937 random{seed};
    const auto pick = [&](const auto& items) -> const auto& { return items[random() % items.size()]; };
    const std::array kinds{OnUpdate,    Branch,      ForLoop,     Sequence,    SetPosition, SetRotation, SetVariable,
                           SetVariable, SetVariable, GetVariable, GetVariable, Call,        Add,         Add,
                           Subtract,    Multiply,    Divide,      Lerp,        Clamp,       RandomRange, RandomRange,
                           Equal,       NotEqual,    Greater,     Less,        And,         Or,          Not};
    const std::array<Literal, 7> literals{Nil{}, true, std::int64_t{3},   std::int64_t{INT64_MAX},
                                          0.5,   -0.0, Vec3{1, -2, 0.25F}};
    const std::array<std::string, 5> functions{"position", "entity_index", "rotation", "random", "entity"};
    const std::array<std::string, 3> names{"a", "b", "c"};

    NodeGraph result = graph_of(on_update + "first:Sequence");
    std::vector<Port> open{{"first", "out_0"}, {"first", "out_1"}};
    std::vector<Port> values{{"update", "dt"}};
    for (int count = 0; count < 30; ++count) {
        NodeGraph grown = result;
        const graph::Node node = grown.add_node(pick(kinds)).value();
        const NodeKindInfo& info = info_of(node.kind);
        for (const InputInfo& input : info.inputs) {
            const Port port = node.input(input.name);
            if (input.type == DataType::String) {
                grown.set_literal(port, node.kind == Call ? pick(functions) : pick(names)).value();
            } else if (node.kind != Call && input.type != DataType::Entity) {
                std::ignore = grown.set_literal(port, pick(literals));
                if (random() % 4 != 0) std::ignore = grown.connect(pick(values), port);
            }
        }
        for (int attempt = 0; attempt < 4 && info.role == NodeRole::Flow; ++attempt) {
            std::ignore = grown.connect(pick(open), node.flow_in());
        }
        if (!validate_graph(grown).resolved) continue;
        result = std::move(grown);
        for (const auto& name : info.flow_outputs | std::views::take(2)) open.push_back(node.output(name));
        for (const OutputInfo& output : info.outputs) values.push_back(node.output(output.name));
    }
    return write_graph(result);
}

TEST(GraphLanes, GeneratedGraphsGiveTheInterpretersResults) {
    int batched = 0;
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        const std::string text = moving_graph(seed);
        GraphGame lanes{{.threads = 2}, {.max_ops = 300}};
        GraphGame plain{{.batch = false}, {.max_ops = 300}};
        for (GraphGame* game : {&lanes, &plain}) {
            game->spawn_crowd("main.graph", text, 140);
            game->step(5);
        }
        ASSERT_EQ(lanes.state_hash(), plain.state_hash()) << text;
        ASSERT_EQ(lanes.warnings(), plain.warnings()) << text;
        batched += lanes.host().stats().at(0).batched ? 1 : 0;
    }
    EXPECT_GE(batched, 10);
}

} // namespace
} // namespace troupe::testing
