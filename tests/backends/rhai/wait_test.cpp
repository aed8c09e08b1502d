#include "support/test_game.hpp"

#include <gmock/gmock.h>

#include <format>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST(Wait, GoesOnAtAnyDepthWithItsLocalsAndTheLiveVariables) {
    struct Case {
        const char* source;
        const char* printed;
    };
    // Meanwhile `update` counts frames, and moves the containers of `world` about.
    const std::vector<Case> cases{
        {"fn init() { let a = frames; wait(0); print([a, frames]); }", "[0, 1]"},
        {"fn sum(n) { if n == 0 { wait(0); return 0; } n + sum(n - 1) } fn init() { print(sum(900)); }", "405450"},
        {"fn init() { let s = ``; for x in [1, 2] { for y in 0..2 { wait(0); s += `${x}${y} `; } } print(s); }",
         "10 11 20 21 "},
        {"fn f() { wait(0); throw 7; } fn init() { try { f(); } catch (e) { wait(0); print(e); } }", "7"},
        {"fn f() { wait(0); 2 } fn init() { print(#{a: [1, f(), `x${f()}`]}); }", R"(#{"a": [1, 2, "x2"]})"},
        {"fn bump() { wait(0); this += 1; } fn init() { let n = 1; n.bump(); let a = [[n]]; a[0][0].bump(); print(a); "
         "}",
         "[[3]]"},
        {"fn peek() { wait(0); wait(0); this } fn init() { print(frames.peek()); }", "2"},
        {"fn bump() { wait(0); this.hp += 1; } fn pass() { this.boss.bump(); } "
         "fn init() { world.pass(); world.boss.bump(); print(world.boss.hp); }",
         "2"},
        {"fn bump() { wait(0); this += 1; } fn init() { let n = 1; let f = || n; n.bump(); print(f.call()); }", "2"},
        {"fn init() { let n = 1; let f = |k| { wait(0); n += k; }; f.call(2); call(f, 3); print(n); }", "6"},
        {"fn init() { let o = #{n: 1, act: || { wait(0); this.n += 1; }}; o.act(); print(o.n); }", "2"},
        {R"(fn init() { let t = 0; t.wait(); Fn("wait").call(0); t.call(Fn("wait")); print(frames); })", "3"},
    };
    for (const Case& each : cases) {
        SCOPED_TRACE(each.source);
        TestGame game;
        const Entity entity = game.spawn_scripted("a.rhai", std::format("{}{}", each.source, R"(
            let frames = 0;
            let world = #{boss: #{hp: 0}};
            fn update() { frames += 1; world = #{boss: #{hp: world.boss.hp}, other: [frames]}; })"));
        game.step(6);
        EXPECT_EQ(game.error_code(entity), "");
        EXPECT_THAT(game.printed(), ElementsAre(each.printed));
    }
}

TEST(Wait, IsAnErrorWithAPlaceWhereTheCallCannotBeSuspended) {
    for (const char* source :
         {"\nwait(1);", R"(fn init() { import "lib" as lib; })", "fn props() {\nwait(1); }",
          "fn init() { despawn_self(); } fn on_destroy() {\nwait(1); }", "fn init() { [1].for_each(||\nwait(1)); }",
          "fn init() {\n[1].map(Fn(\"wait\")); }", "fn init() {\neval(\"wait(1)\"); }"}) {
        SCOPED_TRACE(source);
        TestGame game;
        game.folder.write("lib.rhai", "\nwait(1);");
        game.spawn_scripted("a.rhai", source);
        game.step(2);
        ASSERT_EQ(game.log.problems.size(), 1);
        EXPECT_EQ(game.log.problems[0].diagnostic.code, "CannotWait");
        EXPECT_EQ(game.log.problems[0].diagnostic.line, 2);
    }
}

TEST(Wait, GivesAFreshBudget) {
    TestGame game{{.limits = {.operations = 1000}}};
    game.spawn_scripted("a.rhai", "fn init() { for turn in 0..3 { for i in 0..900 {} wait(0); } print(`done`); }");
    game.step(4);
    EXPECT_THAT(game.printed(), ElementsAre("done"));
}

TEST(Wait, KeepsTheCallStackForALaterError) {
    TestGame game;
    const Entity entity = game.spawn_scripted("a.rhai", "fn f() { wait(0);\n1 / 0 }\nfn init() { f(); }");
    game.step(2);
    ASSERT_EQ(game.error_code(entity), "DivisionByZero");
    EXPECT_THAT(game.host().error_of(entity)->diagnostic.notes, ElementsAre("in `f`, called from a.rhai:3:13"));
}

TEST(Wait, LeavesNoDeadValueOfACallerBehind) {
    // The sum lies in a register beyond those of `nap`. Left there, it would count against the heap, and outlive it.
    const std::string work = R"(let text = ""; text.pad(200000, 'x');
        { let a = 0; let b = 0; let c = 0; let d = 0; let e = 0; let f = 0; let g = 0; let sum = text + "!"; }
        text = ""; nap();)";
    for (const std::string& hooks : {std::format("fn init() {{ {} }}", work),
                                     std::format("fn middle() {{ {} }} fn init() {{ middle(); }}", work)}) {
        TestGame game{{.limits = {.heap_bytes = 1'000'000, .heap_bytes_per_instance = 0}}};
        const Entity entity = game.spawn_scripted("a.rhai", hooks + R"(
            fn nap() { wait(100); }
            fn update() { let room = ""; room.pad(850000, 'x'); })");
        game.step(2);
        EXPECT_EQ(game.error_code(entity), "") << hooks;
    }
}

TEST(Wait, CountsAgainstTheHeapUntilItsInstanceGoes) {
    const char* source = "fn dive(n) { if n == 0 { wait(100); } else { dive(n - 1); } } fn init() { dive(900); }";
    TestGame game{{.limits = {.heap_bytes = 200'000, .heap_bytes_per_instance = 0}}};
    const Entity first = game.spawn_scripted("a.rhai", source);
    game.step();
    for (int round = 0; round < 5; ++round) {
        const Entity passing = game.spawn_scripted("a.rhai", source);
        game.step();
        game.scene().despawn(passing);
        game.step();
    }
    EXPECT_THAT(game.log.problems, IsEmpty());

    const std::vector<Entity> crowd = game.spawn_crowd("a.rhai", source, 3);
    game.step();
    EXPECT_EQ(game.error_code(first), "");
    EXPECT_EQ(game.error_code(crowd.back()), "HeapLimit");
}

TEST(Wait, TakesOnlyItsOwnLaneOutAndMayGoOnInAnotherThread) {
    const auto play = [](const GameOptions& options) {
        TestGame game{options};
        const std::vector<Entity> crowd = game.spawn_crowd("a.rhai", R"(
            let turns = entity_index();
            fn rest() { wait(0.02); this += 1000; }
            fn update(dt) { turns += 1; if turns % 50 == 0 { turns.rest(); } translate(dt, 0, 0); })",
                                                           600);
        game.step(10);
        EXPECT_EQ(game.host().stats().at(0).batched, options.batch);
        EXPECT_EQ(game.variables(crowd[0]), R"({"turns": 10})");
        EXPECT_THAT(game.variables(crowd[49]), ::testing::StartsWith(R"({"turns": 105)"));
        return game.state_hash();
    };
    EXPECT_EQ(play({.batch = false}), play({.threads = 3}));
}

TEST(Hooks, GetAsManyArgumentsAsTheyDeclare) {
    TestGame game;
    game.spawn_scripted("a.rhai", "fn on_event(name, args) { print(`${name} ${args.n}`); }");
    game.spawn_scripted("b.rhai", "fn on_event(name) { print(name); }");
    game.spawn_scripted("c.rhai", "fn on_event() { print(`none`); } fn on_timer(name, more) {}");
    game.step();
    game.host().notify(ScriptHook::Event, {}, {"ping", ScriptValue::Map{{"n", 1}}});
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("ping 1", "ping", "none"));
    EXPECT_THAT(game.warnings(), ElementsAre(::testing::HasSubstr("`on_timer` is never called")));
}

TEST(Hooks, ThatTakeTurnsAreEachRunInLanesOrNotOnTheirOwnMerits) {
    TestGame game;
    const std::vector<Entity> crowd = game.spawn_crowd("a.rhai", R"(
        let steps = []; let frames = 0;
        fn fixed_update() { steps.push(1); steps.pop(); }
        fn update() { frames += 1; })",
                                                       128);
    game.step(60, TestGame::frame_time / 2);
    EXPECT_EQ(game.variables(crowd[0]), R"({"steps": [], "frames": 60})");
    EXPECT_TRUE(game.host().stats().at(0).batched);

    TestGame fixed;
    const Entity entity = fixed.spawn_scripted("a.rhai", "fn fixed_update(dt) { translate(1, 0, 0); }");
    fixed.step(3);
    EXPECT_EQ(fixed.position(entity).x, 3);
    EXPECT_TRUE(fixed.host().stats().at(0).batched);
}

} // namespace
} // namespace troupe::testing
