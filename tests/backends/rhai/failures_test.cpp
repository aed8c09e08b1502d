#include "support/test_game.hpp"

#include <gmock/gmock.h>

#include <atomic>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(Failure, ThatIsYetToComeIsFoundByACheckOfARunningScript) {
    TestGame game;
    const std::vector<Entity> crowd =
        game.spawn_crowd("a.rhai", "let n = 0; fn update(dt) { n += 1; if n > 99 { rotat_y(dt); } }", 1);
    game.step(2);
    const Diagnostics found = game.host().check(AssetRef<ScriptAsset>{"a.rhai"});
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found.front().code, "FunctionNotFound");
    game.step();
    EXPECT_EQ(game.variables(crowd[0]), R"({"n": 3})");
}

TEST(Failure, UndoesTheCallsWritesButKeepsItsVariablesAndLines) {
    TestGame game;
    const std::vector<Entity> crowd = game.spawn_crowd("a.rhai", R"(
        let calls = 0;
        fn update(dt) {
            calls += 1;
            translate(1, 0, 0);
            if calls == 2 && entity_index() == 5 {
                spawn_entity("lost");
                print("about to fail");
                calls / 0;
            }
        })",
                                                       200);
    game.step(4);
    EXPECT_EQ(game.position(crowd[5]).x, 1);
    EXPECT_EQ(game.position(crowd[6]).x, 4);
    EXPECT_FALSE(game.scene().find("lost"));
    EXPECT_EQ(game.variables(crowd[5]), R"({"calls": 2})");
    EXPECT_THAT(game.printed(), ElementsAre("about to fail"));
    EXPECT_THAT(game.warnings(), ElementsAre(StartsWith("script paused: a.rhai:9:")));
    EXPECT_EQ(game.state_of(crowd[5]), ScriptState::Paused);
    const ScriptError& error = *game.host().error_of(crowd[5]);
    EXPECT_EQ(error.kind, ScriptError::Kind::Runtime);
    EXPECT_EQ(error.script, "a.rhai");
    EXPECT_EQ(error.diagnostic.code, "DivisionByZero");
}

TEST(Failure, InInitLeavesWhatTheTopLevelDid) {
    TestGame game;
    const Entity entity = game.spawn_scripted("a.rhai", R"(
        translate(1, 0, 0);
        spawn_entity("kept");
        fn init() { translate(1, 0, 0); spawn_entity("lost"); throw "no"; }
        fn update(dt) { translate(1, 0, 0); })");
    game.step();
    EXPECT_EQ(game.position(entity).x, 1);
    EXPECT_TRUE(game.scene().find("kept"));
    EXPECT_FALSE(game.scene().find("lost"));
}

TEST(Failure, ATransformLeftNotFiniteIsRestoredAndLocated) {
    for (const bool batch : {false, true}) {
        TestGame game{{.batch = batch}};
        const std::vector<Entity> crowd = game.spawn_crowd("a.rhai", R"(fn update(dt) {
            rotate_y(1);
            translate(1.0 / (entity_index() - 3), 0, 0);
        })",
                                                           128);
        game.step();
        EXPECT_EQ(game.transform(crowd[3]), Transform{});
        EXPECT_EQ(game.position(crowd[4]).x, 1);
        ASSERT_EQ(game.error_code(crowd[3]), "NonFiniteTransform");
        EXPECT_EQ(game.host().error_of(crowd[3])->diagnostic.line, 3);
    }
}

TEST(Failure, OfAWholeCrowdIsOneWarningAndOneCountedProblem) {
    TestGame game{{.threads = 2}};
    const std::vector<Entity> crowd = game.spawn_crowd(
        "a.rhai", "let n = 0; fn update(dt) { n += 1; print(n); if n == 2 { throw entity_index(); } }", 5000);
    game.step(3);
    EXPECT_EQ(game.printed().size(), 10'000);
    EXPECT_EQ(game.warnings().size(), 1);
    ASSERT_EQ(game.log.problems.size(), 1);
    EXPECT_EQ(game.log.problems[0].count, 5000);
    EXPECT_EQ(game.log.problems[0].entity, "0");
    EXPECT_THAT(game.host().error_of(crowd[4321])->message(), HasSubstr("4321"));
}

TEST(Failure, ThatComesAgainLaterIsCountedButNotLoggedAgain) {
    TestGame game;
    game.spawn_crowd("a.rhai", "let n = entity_index(); fn update(dt) { n -= 1; if n < 0 { throw 1; } }", 3);
    game.step(3);
    EXPECT_EQ(game.warnings().size(), 1);
    EXPECT_EQ(game.log.problems.size(), 3);
}

class Runaway : public ::testing::TestWithParam<std::string> {};

TEST_P(Runaway, EightPastALimitPauseTheWholeScriptAndNoOther) {
    TestGame game{{.threads = 2, .limits = {.operations = 1000}}};
    std::atomic<int> attempts = 0;
    game.declare([&](ScriptApi& api) { api.function("attempt", {}, "", [&](EntityContext&) { ++attempts; }); });
    const std::vector<Entity> crowd = game.spawn_crowd("a.rhai", GetParam(), 2000);
    const Entity other = game.spawn_scripted("b.rhai", "fn update(dt) { translate(1, 0, 0); }");
    game.step();

    EXPECT_LE(attempts, 9);
    for (const Entity entity : crowd) ASSERT_EQ(game.error_code(entity), "OperationLimit");
    EXPECT_THAT(game.warnings(), ElementsAre(HasSubstr("limits.operations")));
    ASSERT_EQ(game.log.problems.size(), 1);
    EXPECT_EQ(game.log.problems[0].count, 2000);

    const Entity latecomer = game.scene().spawn().value();
    game.scene().insert(latecomer, Script{"a.rhai"});
    game.step();
    EXPECT_LE(attempts, 9);
    EXPECT_EQ(game.error_code(latecomer), "OperationLimit");
    EXPECT_EQ(game.position(other).x, 2);

    game.rewrite("a.rhai", "fn update(dt) { translate(1, 0, 0); }");
    game.step();
    EXPECT_EQ(game.position(crowd.back()).x, 1);
}

std::string hook_name(const ::testing::TestParamInfo<std::string>& where) {
    return std::array{"TopLevel", "Init", "Update"}.at(where.index);
}

INSTANTIATE_TEST_SUITE_P(Rhai, Runaway,
                         ::testing::Values("attempt(); loop {}", "fn init() { attempt(); loop {} }",
                                           "fn update(dt) { attempt(); loop {} }"),
                         hook_name);

TEST(Limits, SevenPastALimitInEachFramePauseOnlyThemselves) {
    TestGame game{{.limits = {.operations = 1000}}};
    const std::vector<Entity> crowd = game.spawn_crowd(
        "a.rhai", "let n = entity_index() / 7; fn update(dt) { while n == 0 {} n -= 1; translate(1, 0, 0); }", 128);
    game.step(2);
    EXPECT_EQ(game.state_of(crowd[13]), ScriptState::Paused);
    EXPECT_EQ(game.position(crowd[14]).x, 2);
}

TEST(Limits, CommandsAreCountedOverAFrameAndCannotBeCaught) {
    TestGame game{{.limits = {.commands = 10}}};
    const Entity steady = game.spawn_scripted("a.rhai", "fn update(dt) { for i in 0..10 { spawn_entity(); } }");
    game.step(2);
    EXPECT_EQ(game.scene().size(), 21);

    const Entity greedy = game.spawn_scripted("b.rhai", "loop { try { spawn_entity(); } catch {} }");
    game.step();
    EXPECT_EQ(game.scene().size(), 32);
    EXPECT_EQ(game.state_of(steady), ScriptState::Running);
    EXPECT_EQ(game.error_code(greedy), "CommandLimit");
    EXPECT_THAT(game.warnings(), ElementsAre(AllOf(HasSubstr("b.rhai:1"), HasSubstr("limits.commands"))));
}

TEST(Limits, LongTextCountsAsManyCommands) {
    TestGame game{{.limits = {.commands = 10}}};
    const Entity entity = game.spawn_scripted("a.rhai", R"(let name = ""; name.pad(4096, 'x'); despawn(name);)");
    game.step();
    EXPECT_EQ(game.error_code(entity), "CommandLimit");
}

TEST(Limits, SpawningWithoutEndStopsAtTheEntityLimit) {
    TestGame game{{.limits = {.entities = 10}}};
    const Entity entity = game.spawn_scripted("a.rhai", "fn update(dt) { for i in 0..3 { spawn_entity(); } }");
    game.step(5);
    EXPECT_EQ(game.scene().size(), 10);
    EXPECT_EQ(game.error_code(entity), "EntityLimit");
}

TEST(Limits, AChangeTakesEffectInTheNextFrame) {
    TestGame game;
    const Entity entity = game.spawn_scripted("a.rhai", "fn update(dt) { for i in 0..100 { translate(1, 0, 0); } }");
    game.step();
    game.app.limits().operations = 10;
    game.step();
    EXPECT_EQ(game.error_code(entity), "OperationLimit");
    EXPECT_EQ(game.position(entity).x, 100);
}

} // namespace
} // namespace troupe::testing
