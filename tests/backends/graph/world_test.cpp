#include "backends/graph/graph_game.hpp"
#include "support/markdown.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/backends/lua/lua_module.hpp"
#include "troupe/ron/json.hpp"
#include "troupe/world/prefab.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>
#include <stdexcept>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

void expect_case(const std::filesystem::path& file) {
    SCOPED_TRACE(file);
    const SourceFile json{"", file_text(std::filesystem::path{file}.replace_extension(".expected.json"))};
    const ron::Value expected = ron::parse_json(json).value();
    const auto number = [&](const ron::Value& value) {
        return std::stod(std::string{json.text().substr(value.span().offset)});
    };
    const ron::Value* frames = expected.find("frames");
    GraphGame game;
    const Entity entity = game.spawn_scripted("case.graph", file_text(file));
    game.step(frames != nullptr ? static_cast<int>(number(*frames)) : 1);

    if (const ron::Value* error = expected.find(frames != nullptr ? "error" : "invalid")) {
        EXPECT_EQ(game.error_code(entity), error->text());
        EXPECT_EQ(game.log.problems.size(), 1U);
        return;
    }
    std::vector<std::string> logs;
    for (const ron::Value& line : expected.find("logs")->items()) logs.emplace_back(line.text());
    EXPECT_EQ(game.printed(), logs);
    EXPECT_THAT(game.log.problems, IsEmpty());
    const ron::Value* position = expected.find("position");
    ASSERT_EQ(game.scene().is_alive(entity), position != nullptr);
    if (position == nullptr) return;
    EXPECT_NEAR(game.position(entity).x, number(position->items()[0]), 1e-4);
    EXPECT_NEAR(game.position(entity).y, number(position->items()[1]), 1e-4);
    EXPECT_NEAR(game.position(entity).z, number(position->items()[2]), 1e-4);
}

TEST(GraphCases, EachGivesItsExpectedResult) {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator{"tests/cases/graphs"}) {
        if (entry.path().extension() != ".graph") continue;
        expect_case(entry.path());
        ++count;
    }
    EXPECT_GE(count, 34);
}

TEST(GraphDoor, OpensWaitsAndClosesInTheSameFramesAsRhaiAndLua) {
    // The visitor knocks in frames 90, 180 and 270. The door is open for the second.
    std::vector<float> expected;
    for (int frame = 1; frame <= 400; ++frame) {
        expected.push_back((frame >= 91 && frame < 211) || (frame >= 271 && frame < 391) ? 3 : 1);
    }
    for (const std::string language : {"graph", "rhai", "lua"}) {
        GraphGame game;
        game.app.add_module<LuaModule>();
        std::filesystem::copy("examples/door", game.folder.path(), std::filesystem::copy_options::recursive);
        ASSERT_TRUE(load_scene(game.app, "scenes/main.ron"));
        const Entity door = game.scene().find("Door");
        if (language != "graph") game.scene().insert(door, Script{"scripts/door." + language});
        std::vector<float> heights;
        while (heights.size() < expected.size()) {
            game.step();
            heights.push_back(game.position(door).y);
        }
        EXPECT_EQ(heights, expected) << language;
        EXPECT_THAT(game.warnings(), IsEmpty());
    }
}

TEST(GraphPages, TheExamplesRun) {
    EXPECT_THAT(code_blocks("docs/graph-embedding.md", "cpp"),
                ElementsAre(file_text("examples/graph_embedding/main.cpp")));
    GraphGame game;
    game.spawn_scripted("countdown.graph", code_blocks("docs/graphs.md", "json").at(0));
    EXPECT_THAT(game.printed_in(90), ElementsAre("3 in 2", "2 in 30", "1 in 60"));
}

TEST(GraphEvents, ContactsComeInTheirOrderBeforeDelaysTimersAndUpdates) {
    GraphGame game;
    const Entity self =
        game.spawn_graph(on_start + R"(first:Delay{"seconds":0} late:Log{"message":"delay"} first.out>late.in
        a:OnUpdate a1:Log{"message":"update"} a.out>a1.in b:OnTimer{"interval":0.03} b1:Log{"message":"timer"} b.out>b1.in
        c:OnEnter c1:Log c.out>c1.in c.entity>c1.message d:OnExit d1:Log{"message":"exit"} d.out>d1.in
        e:OnCollision e1:Log e2:Log e.out>e1.in e1.out>e2.in e.self_entity>e1.message e.other_entity>e2.message)");
    const Entity other = game.scene().spawn("other").value();
    game.step();
    for (const ScriptHook hook : {ScriptHook::Exit, ScriptHook::Collision, ScriptHook::Enter}) {
        game.host().notify(hook, self, {other});
    }
    game.step();
    const std::string me = graph::text_of(graph::Value{self});
    const std::string it = graph::text_of(graph::Value{other});
    EXPECT_THAT(game.printed(), ElementsAre("update", "exit", me, it, it, "delay", "timer", "update"));
}

TEST(GraphEvents, MessagesPassBetweenGraphsRhaiAndLua) {
    GraphGame game;
    game.app.add_module<LuaModule>();
    game.spawn_graph(on_start + R"(first:SendMessage{"channel":"ping","message":[1,2,3]} got:OnMessage{"channel":"pong"}
        say:Log move:SetPosition{"position":[5,0,0]} got.out>say.in say.out>move.in got.message>say.message got.sender>move.entity)");
    const Entity rhai = game.spawn_scripted(
        "a.rhai", R"(fn on_event(name, args) { if name == "ping" { emit("pong", #{message: args.message.y}); } })");
    const Entity lua = game.spawn_scripted(
        "b.lua",
        R"(function on_event(name, args) if name == "ping" then emit("pong", {message = args.message}) emit("pong") end end)");
    EXPECT_THAT(game.printed_in(4), ElementsAre("2.0 in 3", "(1.0, 2.0, 3.0) in 3", "nil in 3"));
    EXPECT_EQ(game.position(rhai).x, 5);
    EXPECT_EQ(game.position(lua).x, 5);
}

TEST(GraphEvents, AMapOfXYAndZArrivesAsAVector) {
    GraphGame game;
    game.spawn_graph(R"(got:OnMessage{"channel":"go"} say:Log got.out>say.in got.message>say.message)");
    game.spawn_scripted("a.rhai", R"(fn init() {
        emit("go", #{message: #{x: 1, y: 2.5, z: 100000}});
        emit("go", #{message: #{x: 0, y: 0, z: 0, w: 1}});
        emit("go", #{message: #{x: 1, y: 2, z: "up"}});
    })");
    EXPECT_THAT(game.printed_in(2), ElementsAre("(1.0, 2.5, 100000.0) in 2", "nil in 2", "nil in 2"));
}

TEST(GraphEvents, ADisabledInstancesClockStandsStill) {
    GraphGame game;
    const std::vector<Entity> pair = game.spawn_crowd(
        "main.graph", graph_text(on_start + R"(first:Delay{"seconds":0.1} say:Log{"message":"due"} first.out>say.in)"),
        2);
    game.step(2);
    game.scene().patch<Script>(pair[1], [](Script& script) { script.enabled = false; });
    EXPECT_THAT(game.printed_in(20), ElementsAre("due in 4"));
    game.scene().patch<Script>(pair[1], [](Script& script) { script.enabled = true; });
    EXPECT_THAT(game.printed_in(20), ElementsAre("due in 4"));
}

TEST(GraphActions, SetTransformsByHandleAndByName) {
    GraphGame game;
    const Entity other = game.scene().spawn("other").value();
    const Entity self = game.spawn_graph(on_start + R"(first:SetPosition{"entity":"main","position":[1,2,3]}
        read:Call{"function":"position"} copy:SetPosition{"entity":"other"} turn:SetRotation{"rotation":[10,20,30]}
        also:SetRotation{"entity":"other","rotation":[10,20,30]}
        first.out>read.in read.out>copy.in copy.out>turn.in turn.out>also.in read.result>copy.position)");
    const Entity twin =
        game.spawn_scripted("twin.rhai", "fn init() { set_position(1, 2, 3); set_rotation(10, 20, 30); }");
    game.step();
    EXPECT_EQ(game.transform(self), game.transform(twin));
    EXPECT_EQ(game.transform(other), game.transform(twin));
}

TEST(GraphActions, SpawnPrefabsAndDestroySubtrees) {
    GraphGame game;
    game.app.prefabs().add(Prefab{"Chest"}.with_child(Prefab{"Lid"}));
    game.spawn_graph(on_start + R"(first:SpawnEntity{"template":"Chest","position":[4,0,0]} wait:Delay{"seconds":0}
        kill:DestroyEntity first.out>wait.in wait.out>kill.in first.spawned>kill.entity)");
    game.step();
    EXPECT_EQ(game.position(game.scene().find("Chest")).x, 4);
    EXPECT_TRUE(game.scene().find("Lid"));
    game.step();
    EXPECT_EQ(game.scene().entities().size(), 1U);
}

TEST(GraphActions, ClipsAndSoundsReachTheirModules) {
    GraphGame game;
    std::vector<std::string> seen;
    game.declare([](ScriptApi& api) { api.action<std::string>("play_sound", {"path"}, ""); });
    for (const auto& [name, key] : {std::pair{"play_animation", "clip"}, std::pair{"play_sound", "path"}}) {
        game.app.observe(name, [&seen, key](Scene& scene, const ScriptAction& action) {
            seen.push_back(std::format("{} on {}", action.get<std::string>(key).value(), scene.name_of(action.target)));
        });
    }
    game.scene().spawn("other").value();
    game.spawn_graph(on_start +
                     R"(first:PlayAnimation{"entity":"other"} next:PlaySound{"sound":"a.wav"} first.out>next.in)");
    game.step();
    EXPECT_THAT(seen, ElementsAre("idle on other", "a.wav on main"));
}

TEST(GraphActions, WhatIsMissingIsAWarningAndTheRunGoesOn) {
    for (const auto& [node, words] :
         {std::pair{R"(SetPosition{"entity":"nobody"})", "no entity is named `nobody`"},
          std::pair{R"(DestroyEntity{"entity":"nobody"})", "no entity is named `nobody`"},
          std::pair{R"(SpawnEntity{"template":"Cub"})", "`Cube`"}, std::pair{"PlayAnimation", "animation module"},
          std::pair{"PlaySound", "audio module"}}) {
        GraphGame game;
        game.spawn_graph(on_start + std::format(R"(first:{} say:Log{{"message":"on"}} first.out>say.in)", node));
        game.step();
        EXPECT_THAT(game.printed(), ElementsAre("on"));
        EXPECT_THAT(game.warnings(), ElementsAre(AllOf(HasSubstr("main.graph:3: node `first`"), HasSubstr(words))));
    }
}

TEST(GraphActions, AnInstanceThatDespawnsItselfStartsNoOtherRun) {
    for (const std::string node :
         {"DestroyEntity", R"(DestroyEntity{"entity":"main"})", R"(Call{"function":"despawn_self"})"}) {
        GraphGame game;
        const Entity entity = game.spawn_graph(std::format(
            R"(a:OnUpdate b:OnUpdate go:{} bye:Log{{"message":"bye"}} never:Log a.out>go.in go.out>bye.in b.out>never.in)",
            node));
        game.step(2);
        EXPECT_THAT(game.printed(), ElementsAre("bye"));
        EXPECT_FALSE(game.scene().is_alive(entity));
    }
}

/// The text of the result of a Call with those inputs, or its error.
std::string called(const std::string& inputs) {
    GraphGame game;
    game.declare([](ScriptApi& api) {
        api.function("twice", {"n"}, "", [](std::int64_t n) { return n * 2; });
        api.function("list", {}, "", [] { return std::vector<int>{1}; });
        api.function("explode", {}, "", [] { throw std::runtime_error{"boom"}; });
        api.function("toil", {}, "", [](const GameContext& context) { context.charge(UINT64_MAX); });
        api.function("is_me", {"who"}, "", [](const WorldContext& world, const Who& who) {
            return who.find_in(world.scene()) == world.entity();
        });
        api.global("answer", "", [](const GameContext& /*game*/) { return 42; });
    });
    const Entity entity =
        game.spawn_graph(on_start + "first:Call{" + inputs + "} say:Log first.out>say.in first.result>say.message");
    game.step();
    const ScriptError* error = game.host().error_of(entity);
    return error != nullptr ? error->diagnostic.code + ": " + error->message() : game.printed().at(0);
}

TEST(GraphCall, ReachesExtensionsAndGlobals) {
    EXPECT_EQ(called(R"("function":"twice","arg_0":4)"), "8");
    EXPECT_EQ(called(R"("function":"twice","arg_0":4.0)"), "8");
    EXPECT_EQ(called(R"("function":"answer")"), "42");
    EXPECT_EQ(called(R"("function":"list")"), "nil");
    EXPECT_EQ(called(R"("function":"is_me","arg_0":"self")"), "true");
    EXPECT_EQ(called(R"("function":"print","arg_0":0.5)"), "0.5");
}

TEST(GraphCall, AFailureSaysWhereAndWhy) {
    EXPECT_EQ(called(R"("function":"translate","arg_0":1,"arg_1":"up","arg_2":0)"),
              "ApiError: main.graph, node `first`: parameter `y` of `translate` must be of the type float, but `arg_1` "
              "is a string");
    EXPECT_THAT(called(R"("function":"translate")"), HasSubstr("takes 1 or 3 arguments, but got 0"));
    EXPECT_THAT(called(R"("function":"twice","arg_0":4.5)"), HasSubstr("parameter `n`"));
    EXPECT_THAT(called(R"("function":"explode")"), AllOf(HasSubstr("ApiError"), HasSubstr("boom")));
    EXPECT_THAT(called(R"("function":"toil")"), HasSubstr("ExecutionLimitExceeded"));
    EXPECT_THAT(called(R"("function":"raycast")"), HasSubstr("needs the physics module"));
    EXPECT_THAT(called(R"("function":"twise")"), AllOf(HasSubstr("UnknownFunction"), HasSubstr("`twice`")));
}

} // namespace
} // namespace troupe::testing
