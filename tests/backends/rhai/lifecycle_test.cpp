#include "support/test_game.hpp"

#include <gmock/gmock.h>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Hooks, EveryoneStartsBeforeAnyoneUpdates) {
    TestGame game;
    game.spawn_crowd("a.rhai", R"(
        print(`top ${entity_index()}`);
        fn init() { print(`init ${entity_index()}`); }
        fn update(dt) { print(`update ${entity_index()} ${dt}`); })",
                     2);
    game.step(2, 0.5);
    EXPECT_THAT(game.printed(), ElementsAre("top 0", "init 0", "top 1", "init 1", "update 0 0.5", "update 1 0.5",
                                            "update 0 0.5", "update 1 0.5"));
}

TEST(Hooks, TheirOtherNamesWinAndDtIsOptional) {
    TestGame game;
    game.spawn_scripted("a.rhai", R"(
        fn init() { print("helper"); }
        fn on_ready() { init(); }
        fn update(dt) { print("never"); }
        fn on_update() { print("on_update"); })");
    game.spawn_scripted("b.rhai", "fn update(a, b) {}");
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("helper", "on_update"));
    EXPECT_THAT(game.warnings(), ElementsAre(AllOf(HasSubstr("a.rhai:4"), HasSubstr("`update` is never called")),
                                             AllOf(HasSubstr("b.rhai:1"), HasSubstr("takes `dt`"))));
}

TEST(Hooks, ExitEndsACallWell) {
    TestGame game;
    const Entity entity = game.spawn_scripted("a.rhai", "fn update(dt) { translate(1, 0, 0); exit(); throw 1; }");
    game.step(2);
    EXPECT_EQ(game.position(entity).x, 2);
}

TEST(OnDestroy, AChildThatHasHadItGoesThoughAHookMovesItAway) {
    TestGame game;
    const Entity parent = game.spawn_scripted("parent.rhai", R"(
        fn update() { despawn_self(); }
        fn on_destroy() { set_parent("child", ()); })");
    const Entity child = game.spawn_scripted("child.rhai", R"(fn on_destroy() { print("farewell"); })");
    ASSERT_TRUE(game.scene().set_parent(child, parent));
    game.step(2);
    EXPECT_THAT(game.printed(), ElementsAre("farewell"));
    EXPECT_EQ(game.scene().size(), 0);
}

TEST(OnDestroy, WhatAHookMovesIntoTheSubtreeCanStillReadItself) {
    TestGame game;
    game.spawn_scripted("parent.rhai", R"(
        fn update() { despawn_self(); }
        fn on_destroy() { set_parent("other", entity()); })");
    game.spawn_scripted("other.rhai", "fn on_destroy() { print(self_entity_name); }");
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("other"));
    EXPECT_EQ(game.scene().size(), 0);
}

TEST(LookUps, ARunawayPaysForEachEntityFound) {
    TestGame game{{.limits = {.operations = 10'000}}};
    for (int index = 0; index < 4'000; ++index) ASSERT_TRUE(game.scene().spawn());
    const Entity asker = game.spawn_scripted("a.rhai", R"(loop { print(find_all("Node").len()); })");
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("4001", "4001"));
    EXPECT_EQ(game.error_code(asker), "OperationLimit");
}

TEST(Variables, BelongToOneInstanceAndEveryFunctionSeesThem) {
    TestGame game;
    const std::vector<Entity> crowd = game.spawn_crowd("a.rhai", R"(
        let count = entity_index() * 10;
        fn bump() { count += 1; }
        fn update(dt) { bump(); })",
                                                       2);
    game.scene().insert(crowd[1], Scripts{{Script{"a.rhai"}}});
    game.step(3);
    EXPECT_EQ(game.variables(crowd[0]), R"({"count": 3})");
    EXPECT_EQ(game.variables(crowd[1]), R"({"count": 13})");
    EXPECT_EQ(game.variables(crowd[1], 1), R"({"count": 13})");
}

TEST(Variables, AreShownWithTheirStructure) {
    TestGame game;
    const Entity entity = game.spawn_scripted("a.rhai", R"(
        let z = 0; let z = (); const K = 1.5; let v = vec3(1, 2, 3); let m = #{b: [true, "x"], a: 'c'}; let r = 1..3;)");
    EXPECT_EQ(game.variables(entity), "{}");
    game.step();
    EXPECT_EQ(game.variables(entity),
              R"({"z": None, "K": 1.5, "v": (1.0, 2.0, 3.0), "m": {"a": 'c', "b": [true, "x"]}, "r": "1..3"})");
}

TEST(Variables, ThatNestDoubleOrLoopAreCutShortButHashedInFull) {
    const auto hash_with = [](int innermost) {
        TestGame game;
        const Entity entity = game.spawn_scripted("a.rhai", std::format(R"(
            let deep = [{}];
            for i in 0..20000 {{ deep = [deep]; }}
            let wide = [1];
            for i in 0..60 {{ wide = [wide, wide]; }}
            let ring = #{{}};
            ring.next = || ring;)",
                                                                        innermost));
        game.step();
        EXPECT_THAT(game.warnings(), IsEmpty());
        const std::string shown = game.variables(entity);
        EXPECT_THAT(shown, HasSubstr(R"("...")"));
        EXPECT_LT(shown.size(), 1'000'000);
        return game.host().state_hash();
    };
    EXPECT_EQ(hash_with(1), hash_with(1));
    EXPECT_NE(hash_with(1), hash_with(2));
}

TEST(Variables, HashAlikeHoweverTheyAreSharedOrOrdered) {
    const auto hash_of = [](std::string_view source) {
        TestGame game;
        game.spawn_scripted("a.rhai", source);
        game.step();
        return game.host().state_hash();
    };
    EXPECT_EQ(hash_of("let a = #{x: 0.0 / 0.0, y: 2}; let b = [a, a];"),
              hash_of("let a = #{y: 2}; a.x = -(0.0 / 0.0); let b = [a, a]; b[1].y = 2;"));
    EXPECT_NE(hash_of("let a = [[1], 2];"), hash_of("let a = [[1, 2]];"));
}

TEST(Names, ACrowdOnSeveralThreadsLooksThemUpAtOnce) {
    TestGame game{{.threads = 4}};
    game.spawn_crowd("a.rhai", "fn update(dt) { let pair = entity_index() ^ 1; if is_alive(pair) { despawn(pair); } }",
                     2'001);
    game.step(2);
    EXPECT_EQ(game.scene().size(), 1);
    EXPECT_THAT(game.warnings(), IsEmpty());
}

TEST(Enabled, ClearingItSuspendsTheInstanceWithItsState) {
    TestGame game;
    const Entity entity = game.spawn_scripted("a.rhai", "let n = 0; fn update(dt) { n += 1; print(n); }");
    game.step();
    game.scene().get<Script>(entity)->enabled = false;
    game.step(3);
    EXPECT_EQ(game.state_of(entity), ScriptState::Disabled);
    game.scene().get<Script>(entity)->enabled = true;
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("1", "2"));
}

TEST(Logging, LinesCarryTheScriptAndTheEntity) {
    TestGame game;
    game.spawn_scripted("scripts/door.rhai", R"(print("open"); debug("shut");)");
    game.step();
    ASSERT_EQ(game.log.lines.size(), 2);
    const LogRecord::Line& line = game.log.lines[1];
    EXPECT_EQ(game.log.lines[0].level, LogLevel::Info);
    EXPECT_EQ(line.level, LogLevel::Debug);
    EXPECT_EQ(line.message, R"("shut")");
    EXPECT_EQ(line.channel, script_log_channel);
    EXPECT_EQ(line.script, "scripts/door.rhai");
    EXPECT_EQ(line.entity, "door");
}

TEST(Clocks, TimeIsTheGamesAndSleepIsAnError) {
    TestGame game;
    game.spawn_scripted("a.rhai", "let began = timestamp(); fn update(dt) { print(began.elapsed); }");
    const Entity sleeper = game.spawn_scripted("b.rhai", "sleep(1000);");
    game.step(2, 0.5);
    EXPECT_THAT(game.printed(), ElementsAre("0.0", "0.5"));
    EXPECT_EQ(game.error_code(sleeper), "SleepNotAllowed");
}

TEST(LiveReload, ABrokenScriptPausesAloneAndResumesWhenMended) {
    TestGame game;
    const Entity broken = game.spawn_scripted("a.rhai", "fn update(dt) {");
    game.spawn_scripted("b.rhai", R"(fn update(dt) { print("b"); })");
    game.step();
    EXPECT_TRUE(game.host().error_of(broken));

    game.rewrite("a.rhai", R"(fn update(dt) { print("a"); })");
    game.step();
    EXPECT_FALSE(game.host().error_of(broken));
    EXPECT_THAT(game.printed(), ElementsAre("b", "a", "b"));
}

TEST(LiveReload, VariablesStartAfreshAndTransformsCarryOver) {
    TestGame game;
    const Entity entity =
        game.spawn_crowd("a.rhai", "let n = 0; fn update(dt) { n += 1; translate(1, 0, 0); }", 200)[0];
    game.step(2);
    game.rewrite("a.rhai", "let n = 0; fn update(dt) { n += 1; translate(10, 0, 0); }");
    game.step();
    EXPECT_EQ(game.variables(entity), R"({"n": 1})");
    EXPECT_EQ(game.position(entity).x, 12);
    EXPECT_THAT(game.log.messages(LogLevel::Debug), ElementsAre("reloaded a.rhai: restarting 200 instances"));
}

TEST(LiveReload, SavingTheSameTextChangesNothing) {
    TestGame game;
    game.spawn_scripted("a.rhai", R"(print("start");)");
    game.step();
    game.rewrite("a.rhai", R"(print("start");)");
    game.step();
    EXPECT_EQ(game.log.lines.size(), 1);
}

TEST(LiveReload, ABadEditPausesTheScriptWithItsError) {
    TestGame game;
    const Entity entity = game.spawn_scripted("a.rhai", "fn update(dt) { translate(1, 0, 0); }");
    game.step();
    game.rewrite("a.rhai", "\nlet = 3;");
    game.step(2);
    EXPECT_EQ(game.position(entity).x, 1);
    ASSERT_TRUE(game.host().error_of(entity));
    EXPECT_EQ(game.host().error_of(entity)->diagnostic.line, 2);
    EXPECT_THAT(game.log.messages(LogLevel::Debug), ElementsAre(HasSubstr("pauses 1 instance")));
}

TEST(LiveReload, NamingAnotherFileRestartsAndNamingTheSameDoesNot) {
    TestGame game;
    game.folder.write("b.rhai", R"(print("b");)");
    const Entity entity = game.spawn_scripted("a.rhai", R"(print("a");)");
    game.step();
    game.scene().insert(entity, Script{"./a.rhai"});
    game.step();
    game.scene().insert(entity, Script{"b.rhai"});
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("a", "b"));
}

TEST(Imports, LookBesideTheImporterAndThenInTheRoot) {
    TestGame game;
    game.folder.write("scripts/near.rhai", R"(fn name() { "beside" })");
    game.folder.write("near.rhai", R"(fn name() { "hidden" })");
    game.folder.write("lib/far.RHAI", R"(fn name() { "root" })");
    game.spawn_scripted("scripts/a.rhai", R"(
        import "near" as near;
        import "lib/far" as far;
        fn update(dt) { print(near::name() + " " + far::name()); })");
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("beside root"));
}

TEST(Imports, EditingAModuleReloadsItsImportersAndNoOthers) {
    TestGame game;
    game.folder.write("b.rhai", R"(import "c" as c; fn word() { c::word() })");
    game.folder.write("c.rhai", R"(fn word() { "old" })");
    game.spawn_scripted("a.rhai", R"(import "b" as b; print(b::word());)");
    game.spawn_scripted("other.rhai", R"(print("other");)");
    game.step();
    game.rewrite("c.rhai", R"(fn word() { "new" })");
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("old", "other", "new"));
}

TEST(Imports, AMissingModulePausesItsImporterUntilItAppears) {
    TestGame game{{.threads = 2}};
    const Entity entity =
        game.spawn_crowd("a.rhai", R"(let n = 1; fn update(dt) { import `level${n}` as m; m::walk(); })", 300).back();
    game.step();
    EXPECT_EQ(game.error_code(entity), "ModuleNotFound");
    game.rewrite("level1.rhai", "fn walk() { translate(1, 0, 0); }");
    game.step();
    EXPECT_EQ(game.position(entity).x, 1);
}

TEST(Imports, NeverLeaveTheProject) {
    TestGame game;
    const TempFolder elsewhere;
    const std::filesystem::path outside = elsewhere.write("outside.rhai", R"(print("read");)");
    const std::string path = outside.lexically_relative(game.folder.path()).string();
    const Entity entity = game.spawn_scripted("a.rhai", std::format(R"(import "{}" as m;)", path));
    std::filesystem::create_symlink(outside, game.folder.path() / "link.rhai");
    const Entity through_link = game.spawn_scripted("b.rhai", R"(import "link" as m;)");
    game.step();
    EXPECT_EQ(game.error_code(entity), "ModuleNotFound");
    EXPECT_EQ(game.error_code(through_link), "ModuleNotFound");
    EXPECT_THAT(game.printed(), IsEmpty());
}

} // namespace
} // namespace troupe::testing
