#include "support/test_game.hpp"

#include <gmock/gmock.h>

#include <format>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::IsEmpty;

constexpr GameOptions keeping{.reload = ReloadMode::Keep};

TEST(Keep, CarriesVariablesOverAndReplacesFunctions) {
    struct Case {
        const char* promise;
        /// Each runs for one frame.
        std::vector<std::string> versions;
        std::vector<std::string> printed;
    };
    const std::string count = " fn update() { n += 1; print(n); }";
    const std::vector<Case> cases{
        {"an equal start keeps, wherever it is declared",
         {"let n = 0;" + count, "let k = 1; let n = k - 1;" + count},
         {"1", "2"}},
        {"another start or type resets",
         {"let n = 0;" + count, "let n = 5;" + count, "let n = 5.0;" + count},
         {"1", "6", "6.0"}},
        {"a random start is not a change",
         {"let n = random(); fn update() { n = 7; }", "let n = random();" + count},
         {"8"}},
        {"containers are compared by content",
         {"let a = [#{k: `x${1}`}]; fn update() { a.push(1); }",
          " let a = [#{k: `x1`}]; fn update() { print(a.len()); }",
          "let a = [#{k: `x2`}]; fn update() { print(a.len()); }"},
         {"2", "1"}},
        {"as are iterables",
         {"let r = [range(0, 9, 2), `ab`.chars()]; fn update() { r.push(1); }",
          "let r = [range(0, 9, 2), `ab`.chars()]; fn update() { print(r.len()); }"},
         {"3"}},
        {"which may differ in a step alone",
         {"let r = range(0, 9, 2); fn update() {}", "let r = range(0, 9, 3); fn update() { for i in r { print(i); } }"},
         {"0", "3", "6"}},
        {"a variable that vanishes lies dormant",
         {"let n = 0;" + count, "", "let other = 1;", "let n = 0;" + count},
         {"1", "2"}},
        {"and is compared with its own last start", {"let n = 0;" + count, "", "let n = 4;" + count}, {"1", "5"}},
        {"a constant does not inherit a variable's value",
         {"let n = 0;" + count, "const n = [0][0]; fn update() { print(n); }"},
         {"1", "0"}},
        {"a prop follows the same rule",
         {"fn props() { #{n: 0} }" + count, "let n = 0;" + count, "fn props() { #{n: 9} }" + count},
         {"1", "2", "10"}},
        {"neither the top level nor init acts again",
         {"print(`top`); fn init() { print(`init`); }",
          "print(`top`); fn init() { print(`init`); } fn on_reload() { print(`again`); }"},
         {"top", "init", "again"}},
        {"a broken top level loses nothing",
         {"let n = 0;" + count, "let n = 5; missing();" + count, "let n = ", "let n = 0;" + count},
         {"1", "2"}},
        {"nor does a broken props", {"let n = 0;" + count, "fn props() { throw; }"}, {"1", "2"}},
        {"nor an old top level that no longer runs",
         {"if position().x > 0 { throw; } let n = 0; fn update() { n = 7; translate(1, 0, 0); }", "let n = 0;" + count},
         {"8"}},
        {"a function pointer follows its name",
         {"let f; fn init() { f = [Fn(`g`).curry(1)]; } fn g(x) { x }",
          "let f; fn g(x) { x * 10 } fn update() { print(f[0].call()); }"},
         {"10"}},
        {"an object keeps its state and gets the new methods",
         {"let o = #{n: 0, act: || this.n += 1}; fn update() { o.act(); }",
          "\n let o = #{n: 0, act: || this.n += 10}; fn update() { o.act(); print(o.n); }"},
         {"11"}},
        {"a closure keeps what it captured",
         {"let f; fn init() { let n = 0; f = || { n += 1; n }; f.call(); }",
          "let f; fn init() { let n = 0; f = || { n += 10; n }; } fn update() { print(f.call()); }"},
         {"11"}},
        {"one that has left the source runs on",
         {"let f; fn init() { f = || [`old`]; }", "let f;", "let f; ", "let f; fn update() { print(f.call()); }"},
         {R"(["old"])"}},
        {"as does one from eval",
         {"let f; fn g() { 3 } fn init() { f = eval(`|| g()`); }", "let f;", "let f; ", "let f;  ",
          "let f; fn update() { print(f.call()); }"},
         {"3"}},
        {"a suspended call ends in its old code, on the same variables",
         {"let n = 0; fn say() { print(`old ${n}`); } fn init() { for i in 0..3 { wait(0); } say(); }",
          "let a = 1; let n = 5;", "let n = 6; fn say() {}", "let n = 7;"},
         {"old 7"}},
        {"and the pointers that it then makes reach the new code",
         {"let f; fn g() { 1 } fn init() { wait(0); f = Fn(`g`); }",
          "let f; fn g() { 2 } fn update() { print(f.call()); }"},
         {"2"}},
    };
    for (const Case& each : cases) {
        SCOPED_TRACE(each.promise);
        TestGame game{keeping};
        game.spawn_scripted("a.rhai", each.versions.front());
        game.step();
        for (const std::string& version : std::span{each.versions}.subspan(1)) {
            game.rewrite("a.rhai", version);
            game.step();
        }
        EXPECT_THAT(game.printed(), ElementsAreArray(each.printed));
    }
}

TEST(Keep, TreatsAModulesVariablesAlikeWhereverItIsImported) {
    for (const char* source : {R"(import "lib" as lib; fn update() { lib::act(); })",
                               R"(fn update() { import "lib" as lib; lib::act(); })"}) {
        TestGame game{keeping};
        game.folder.write("lib.rhai", "let n = 0; let step = 1; fn act() { n += step; print(n); }");
        game.spawn_scripted("a.rhai", source);
        game.step();
        game.rewrite("lib.rhai", "let sign = `+`; let n = 0; let step = 10; fn act() { n += step; print(sign + n); }");
        game.step();
        EXPECT_THAT(game.printed(), ElementsAre("1", "+11")) << source;
    }
}

TEST(Keep, RunsTheOldCodeOnWhileAModuleIsBroken) {
    struct Case {
        const char* source;
        const char* module;
        const char* code;
    };
    const char* at_top = R"(import "lib" as lib; fn update() { lib::act(); })";
    for (const Case& each :
         {Case{at_top, "\nfn act() {", "UnexpectedEnd"},
          Case{R"(fn update() { import "lib" as lib; lib::act(); })", "\nfn act() {", "UnexpectedEnd"},
          Case{at_top, "\nimport \"gone\" as gone;", "ModuleNotFound"},
          Case{at_top, "\nimport \"a\" as a;", "ImportCycle"}}) {
        SCOPED_TRACE(each.module);
        TestGame game{keeping};
        game.folder.write("lib.rhai", "let n = 0; fn act() { n += 1; print(n); }");
        game.spawn_scripted("a.rhai", each.source);
        game.step();
        game.rewrite("lib.rhai", each.module);
        game.step();
        game.rewrite("lib.rhai", R"(let n = 0; try { import "optional"; } catch {} fn act() { n += 10; print(n); })");
        game.step();
        EXPECT_THAT(game.printed(), ElementsAre("1", "2", "12"));
        ASSERT_EQ(game.log.problems.size(), 1);
        const Diagnostic& error = game.log.problems[0].diagnostic;
        EXPECT_EQ(error.code, each.code);
        EXPECT_EQ(error.file, "lib.rhai");
        EXPECT_EQ(error.line, 2);
    }
}

TEST(Keep, ShowsAndHashesOnlyWhatIsDeclaredNow) {
    const char* last = "let c = 3; let a = 1;";
    TestGame reloaded{keeping};
    const Entity entity = reloaded.spawn_scripted("a.rhai", "let a = 1; let b = 2;");
    reloaded.step();
    reloaded.rewrite("a.rhai", last);
    reloaded.step();
    EXPECT_EQ(reloaded.variables(entity), R"({"c": 3, "a": 1})");

    TestGame fresh;
    fresh.spawn_scripted("a.rhai", last);
    fresh.step(2);
    EXPECT_EQ(reloaded.state_hash(), fresh.state_hash());
}

TEST(Keep, ForgetsTheOldestDormantVariablesAndNoOthers) {
    const auto version = [](int number) {
        return std::format("let v{0} = 0; fn update() {{ v{0} += 1; }} fn init() {{ loop {{ wait(0); }} }}", number);
    };
    TestGame game{keeping};
    const Entity entity = game.spawn_scripted("a.rhai", version(0));
    game.step();
    const auto load = [&](int number) {
        game.rewrite("a.rhai", version(number));
        game.step();
        return game.variables(entity);
    };
    for (int number = 1; number <= 80; ++number) ASSERT_EQ(load(number), std::format(R"({{"v{}": 1}})", number));
    EXPECT_EQ(load(20), R"({"v20": 2})");
    EXPECT_EQ(load(5), R"({"v5": 1})");
}

TEST(Keep, LeavesACrowdInLanesWithTheSameResults) {
    const auto version = [](std::string_view top) {
        return std::format("{}{}", top, R"(
            let mode = "out"; let turns = entity_index();
            fn update(dt) {
                turns += 1;
                if turns % 5 == 0 { mode = if mode == "out" { "back" } else { "out" }; }
                translate(if mode == "out" { speed } else { -speed }, 0, 0);
            })");
    };
    const auto play = [&](unsigned threads, bool batch) {
        TestGame game{{.threads = threads, .batch = batch, .reload = ReloadMode::Keep}};
        game.spawn_crowd("a.rhai", version("let speed = 1; let gone = [turns_of()]; fn turns_of() { 1 }"), 300);
        game.step(7);
        game.rewrite("a.rhai", version("let added = 0; let speed = 2.5;"));
        game.step();
        game.spawn_crowd("a.rhai", version("let added = 0; let speed = 2.5;"), 30);
        game.step(7);
        EXPECT_THAT(game.log.problems, IsEmpty());
        EXPECT_EQ(game.host().stats().at(0).batched, batch);
        return game.state_hash();
    };
    EXPECT_EQ(play(1, false), play(3, true));
}

} // namespace
} // namespace troupe::testing
