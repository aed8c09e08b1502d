#include "support/temp_folder.hpp"
#include "troupe/authoring/create_project.hpp"
#include "troupe/tester/run_tests.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <format>
#include <sstream>

namespace troupe {
namespace {

using Json = nlohmann::json;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class ScriptTests : public ::testing::Test {
protected:
    ScriptTests() {
        folder.write("project.ron", R"((buttons: {"fire": ["KeyF", "gamepad_south"]}, limits: (operations: 5000)))");
        folder.write("scenes/main.ron", R"((entities: [
            (name: "Player", components: {"Health": (), "Script": (source: "scripts/player.rhai")})]))");
        folder.write("scenes/other.ron", R"((entities: [(name: "Exit")]))");
        folder.write("prefabs/Coin.ron", R"((name: "Coin", prefab: "Sphere"))");
        folder.write("scripts/player.rhai", R"(let updates = 0; let shots = 0; let rang_in = 0; let heard = [];
            fn init() { shared_add("starts", 1); start_timer("bell", 0.5); }
            fn on_timer(name) { rang_in = updates + 1; }
            fn on_event(name, args) { heard.push(name); }
            fn on_interact(other) { load_scene("scenes/other.ron"); }
            fn update(dt) {
                updates += 1;
                translate(3.0 * input_y * dt, gamepad_left_x * dt, 0);
                if input_button_just_pressed("fire") { shots += 1; print("bang"); }
                if is_key_pressed("KeyX") { shots / 0; }
                draw_text(`${shots} at ${mouse_x}`, 0, 0);
            })");
    }

    ExitStatus run(TestOptions options) {
        out.str("");
        err.str("");
        options.path = folder.path() / options.path;
        return run_tests(options, out, err);
    }

    Json results(ExitStatus expected, TestOptions options = {}) {
        options.json = true;
        EXPECT_EQ(run(std::move(options)), expected) << out.str();
        EXPECT_EQ(err.str(), "");
        return Json::parse(out.str());
    }

    static std::vector<std::string> names_in(const Json& all) {
        std::vector<std::string> names;
        for (const Json& test : all.at("tests")) names.push_back(test.at("name"));
        return names;
    }

    testing::TempFolder folder;
    std::ostringstream out;
    std::ostringstream err;
};

/// The parameter is the language. Statements that end in `;` read the same in both.
class EitherLanguage : public ScriptTests, public ::testing::WithParamInterface<std::string> {
protected:
    [[nodiscard]] bool is_lua() const { return GetParam() == "lua"; }
    [[nodiscard]] std::string path() const { return "tests/a." + GetParam(); }
    [[nodiscard]] std::string either(const char* rhai, const char* lua) const { return is_lua() ? lua : rhai; }

    /// The body starts on the function's second line.
    [[nodiscard]] std::string function(const std::string& name, const std::string& body) const {
        return is_lua() ? std::format("function {}()\n{}\nend\n", name, body)
                        : std::format("fn {}() {{\n{}\n}}\n", name, body);
    }

    void passes(const std::string& body) {
        folder.write(path(), function("test_it", body));
        EXPECT_EQ(results(ExitStatus::Success).at("passed"), 1);
    }

    Json failure(const std::string& body, TestOptions options = {}) {
        folder.write(path(), function("test_it", body));
        return results(ExitStatus::Errors, std::move(options)).at("tests").at(0).at("failure");
    }
};

INSTANTIATE_TEST_SUITE_P(In, EitherLanguage, ::testing::Values("rhai", "lua"),
                         [](const auto& each) { return each.param; });

TEST_P(EitherLanguage, ASceneHasStartedOnTheNextLineAndNoTimeHasPassed) {
    passes(R"(load_scene("scenes/main.ron");
        assert(find_entity("Player")); assert_eq(shared_get("starts"), 1);
        assert_eq(variable_of("Player", "updates"), 0); assert_eq(elapsed, 0);
        wait(1.0); assert_eq(variable_of("Player", "updates"), 60); assert_near(elapsed, 1);
        assert_eq(variable_of("Player", "rang_in"), 30);
        wait(0); wait_frames(0); wait_frames(2); assert_eq(variable_of("Player", "updates"), 63);
        load_scene("scenes/main.ron"); assert_eq(shared_get("starts"), 2);
        wait(1); assert_eq(variable_of("Player", "rang_in"), 30);)");
}

TEST_P(EitherLanguage, InputReachesTheGame) {
    passes(R"(load_scene("scenes/main.ron");
        press("KeyW"); wait(1.0); release("KeyW"); wait(0.5);
        assert_near(world_position("Player").x, 3.0);
        set_gamepad_axis("left_x", 0.5); wait(2); assert_near(world_position("Player"), vec3(3, 1, 0), 0.01);
        press("fire"); wait_frames(3); release("fire"); wait_frames(1);
        press("gamepad_south", 2); move_mouse(40, 0); wait_frames(1);
        assert_eq(variable_of("Player", "shots"), 2);)" +
           either(R"(assert_eq(drawn_text(), ["2 at 40.0"]);)", R"(assert_eq(drawn_text(), {"2 at 40.0"}))"));
}

TEST_P(EitherLanguage, CommandsApplyAtOnceAndTheTestOutlivesAChangeOfScene) {
    passes(
        R"(load_scene("scenes/main.ron");
        set_on("Player", "Health.current", 5); assert_eq(get_on("Player", "Health.current"), 5);
        assert_eq(name_of(spawn_prefab("Coin", 0, 9, 0)), "Coin");)" +
        either(
            "assert_eq(entities_near(0, 9, 0, 1).len(), 1); despawn(`Coin`); assert_eq(entities_near(0, 9, 0, 1), []);",
            "assert_eq(#entities_near(0, 9, 0, 1), 1) despawn('Coin') assert_eq(entities_near(0, 9, 0, 1), {})") +
        R"(emit("all"); send("Player", "one"); wait_frames(1);)" +
        either(R"(assert_eq(variable_of("Player", "heard"), ["all", "one"]);)",
               R"(assert_eq(variable_of("Player", "heard"), {"all", "one"}))") +
        R"(interact("Player"); wait_frames(1); assert(is_alive("Exit")); assert_eq(is_alive("Player"), false);)");
}

TEST_P(EitherLanguage, ATestHasATransformTimersAndRandomNumbersOfItsOwn) {
    passes(R"(translate(1, 2, 3); assert_eq(position(), vec3(1, 2, 3)); assert_ne(random(), random());
        start_timer("t", 0.5); wait_frames(29);)" +
           either(R"(assert_eq(timers_finished, []); wait_frames(1); assert_eq(timers_finished, ["t"]);)",
                  R"(assert_eq(timers_finished, {}) wait_frames(1) assert_eq(timers_finished, {"t"}))"));
}

TEST_P(EitherLanguage, EachTestHasAFreshWorldAndTheyRunInTheOrderWritten) {
    const std::string body = either(R"(runs += 1; assert_eq([shared_get("starts"), load_data("k")], [(), ()]);)",
                                    R"(runs = runs + 1 assert_eq(shared_get("starts") or load_data("k"), nil))") +
                             R"(assert_eq(runs, 1); assert_eq(is_alive("Player"), false);
        assert_eq(is_key_pressed("KeyW"), false); assert_eq(elapsed, 0);
        load_scene("scenes/main.ron"); save_data("k", 1); press("KeyW"); wait(0.1);)";
    folder.write(path(), either("let runs = 0;\n", "local runs = 0\n") + function("test_z", body) +
                             either("private ", "local ") + function("test_a", body) +
                             function("helper", "assert(false);"));
    const Json all = results(ExitStatus::Success);
    EXPECT_THAT(names_in(all), ElementsAre("test_z", "test_a"));
    EXPECT_EQ(all.at("tests")[0].at("line"), 2);
    EXPECT_EQ(all.at("tests")[0].at("frames"), 6);
}

TEST_P(EitherLanguage, AnImportedHelperCanWaitAndAssert) {
    folder.write("tests/moves.rhai",
                 "fn walk(metres) { press(`KeyW`); wait(1);\nassert_near(world_position(`Player`).x, metres); }");
    folder.write("tests/moves.lua", "return {walk = function(metres) press('KeyW') wait(1)\n"
                                    "assert_near(world_position('Player').x, metres) end}");
    const std::string start = R"(load_scene("scenes/main.ron");)" +
                              either(R"(import "moves" as moves; moves::walk)", R"(require("moves").walk)");
    passes(start + "(3);");
    const Json failed = failure(start + "(4);");
    EXPECT_EQ(failed.at("file"), "tests/moves." + GetParam());
    EXPECT_EQ(failed.at("line"), 2);
    EXPECT_THAT(failed.at("notes").dump(), HasSubstr(path() + ":2"));
}

TEST_P(EitherLanguage, ValuesCompareByWhatTheyHold) {
    passes(
        R"(assert_eq(1, 1.0); assert_ne(9007199254740993, 9007199254740992.0); assert_ne("1", 1);
        assert_near(1, 1.0005); assert_near(1, 1.0005, "why"); assert_near(10, 12, 2, "why"); assert_ne(true, 1);)" +
        either(
            "assert_eq(vec3(1, 0.1, 3), [1, 0.1, 3]); assert_eq(#{x: 1, y: 2, z: 3}, vec3(1, 2, 3));"
            "assert_ne(#{x: 1, y: 2, z: 3, w: 4}, vec3(1, 2, 3)); assert_near(#{a: [1, `s`]}, #{a: [1.05, `s`]}, 0.1);",
            "assert_eq(vec3(1, 0.1, 3), {1, 0.1, 3}) assert_eq({x = 1, y = 2, z = 3}, vec3(1, 2, 3))"
            "assert_near({a = {1, 's'}}, {a = {1.05, 's'}}, 0.1) assert_ne(0/0, 0/0)"
            "assert_eq({assert(print, 2) == print, select('#', assert(0, 'a', 'b'))}, {true, 3})"));
}

TEST_P(EitherLanguage, AFailureHasItsLineAndBothValues) {
    const Json failed = failure("assert_eq(1, 1);\nassert_eq(1 + 2, 4.5, \"the score\");\nprint(\"unreached\");");
    EXPECT_EQ(failed.at("file"), path());
    EXPECT_EQ(failed.at("line"), 3);
    EXPECT_EQ(failed.at("code"), "AssertionFailed");
    EXPECT_EQ(failed.at("message"), "the score: assert_eq failed: left is 3, right is 4.5");
    EXPECT_EQ(failed.at("left"), 3);
    EXPECT_EQ(failed.at("right"), 4.5);
    EXPECT_THAT(out.str(), Not(HasSubstr("unreached")));

    const std::vector<std::pair<std::string, std::string>> cases{
        {"assert(1 > 2, \"why\");", "why: assert failed: the condition is false"},
        {"assert(find_entity(\"Nobody\"));", "the condition is nil"},
        {"assert_ne(\"a\", \"a\");", R"(left is "a", right is "a")"},
        {"assert_eq(0.1 + 0.2, 0.3);", "0.30000000000000004, right is 0.3; `assert_near` allows"},
        {"assert_near(1, 1.2, 0.1);", "left is 1, right is 1.2 (tolerance 0.1)"},
        {"assert_near(shared_get(1), shared_get(2));", "left is nil, right is nil"},
        {"assert_near(1, 1, -1);", "0 or more"},
        {"assert_near(vec3(1, 2, 3), vec3(1, 2.5, 3));", "at `.y` they have 2.0 and 2.5"},
        {"assert_eq(spawn_entity(\"A\"), entity());", R"(left is entity 0 "A", right is a dead entity)"},
        {either("assert_eq(#{a: [1]}, #{a: [1, 2]});", "assert_eq({a = {1}}, {a = {1, 2}})"),
         "left is {a: [1]}, right is {a: [1, 2]}; at `.a[1]` they have nothing and 2"},
        {either("assert(0);", "assert()"), either("must be a bool", "is nil")},
        {"press(\"W\");", "did you mean `KeyW`?"},
        {"press(\"jmup\");", "did you mean `jump`?"},
        {"press(\"KeyW\", 16);", "from 0 to 15"},
        {"wait_frames(-1);", "cannot wait for -1"},
        {"load_scene(\"scenes/mian.ron\");", "did you mean `scenes/main.ron`?"},
        {R"(load_scene("scenes/main.ron"); variable_of("Player", "shot");)", "did you mean `shots`?"}};
    for (const auto& [body, message] : cases) {
        const Json found = failure(body);
        EXPECT_THAT(found.at("message").get<std::string>(), HasSubstr(message));
        EXPECT_EQ(found.at("line"), 2) << body;
    }
}

TEST_P(EitherLanguage, NothingCatchesAFailedAssertion) {
    const std::vector<std::string> in_rhai{"try { assert(false); } catch { }",
                                           "try { [1].map(|x| assert_eq(x, 2)); } catch { }"};
    const std::vector<std::string> in_lua{"pcall(assert, false)", "xpcall(function() assert_eq(1, 2) end, print)",
                                          "coroutine.resume(coroutine.create(function() assert(nil) end))"};
    for (const std::string& body : is_lua() ? in_lua : in_rhai) EXPECT_EQ(failure(body).at("code"), "AssertionFailed");
}

TEST_P(EitherLanguage, ACommandThatCannotApplyFailsTheTest) {
    for (const std::string command :
         {R"(despawn("Nobody"))", R"(set_on("Nobody", "Health.current", 1))", R"(send("Nobody", "hello"))"}) {
        const Json failed = failure(is_lua() ? std::format("pcall(function() {} end)", command)
                                             : std::format("try {{ {}; }} catch {{ }}", command));
        EXPECT_EQ(failed.at("code"), "CommandFailed") << command;
        EXPECT_EQ(failed.at("line"), 2) << command;
        EXPECT_THAT(failed.at("message").get<std::string>(), HasSubstr("no entity is named `Nobody`"));
    }
}

TEST_P(EitherLanguage, AnErrorInTheGameEndsTheTestInThatFrame) {
    const Json failed = failure(R"(load_scene("scenes/main.ron"); wait_frames(4); press("KeyX");)"
                                "\n" +
                                either("try { wait(5); } catch { }", "pcall(wait, 5)"));
    EXPECT_EQ(failed.at("code"), "DivisionByZero");
    EXPECT_EQ(failed.at("file"), "scripts/player.rhai");
    EXPECT_EQ(failed.at("line"), 10);
    EXPECT_EQ(failed.at("entity"), "Player");
    EXPECT_EQ(failed.at("notes").back(), std::format("the test was at {}:3", path()));
    const Json all = Json::parse(out.str());
    EXPECT_EQ(all.at("tests")[0].at("frames"), 5);
    EXPECT_EQ(all.at("errors"), Json::array({failed}));
}

TEST_P(EitherLanguage, ATestThatNeverEndsIsStoppedAndTheNextRuns) {
    const auto for_ever = [&](const std::string& body) {
        return is_lua() ? std::format("while true do pcall(function() {} end) end", body)
                        : std::format("loop {{ try {{ {} }} catch {{ }} }}", body);
    };
    for (const std::string& body :
         {for_ever("wait(0);"), for_ever("load_scene(\"scenes/other.ron\");"), std::string{"wait(1e300);"}}) {
        const Json failed = failure(body, {.max_seconds = 2});
        EXPECT_EQ(failed.at("message"),
                  "the test passed the limit of 2 seconds of game time; `--max-seconds` raises it");
        EXPECT_EQ(failed.at("line"), 2);
    }
    // Lua's is charged for a long string that it does not read, and so reaches the limit sooner.
    const std::string busy = either("loop {}", "local s = ('a'):rep(1000000) while true do utf8.len(s, 1, 0) end");
    folder.write(path(), function("test_busy", busy) + function("test_next", "wait(2);"));
    const Json all = results(ExitStatus::Errors, {.max_seconds = 2});
    EXPECT_EQ(all.at("tests")[0].at("failure").at("code"), "OperationLimit");
    EXPECT_EQ(all.at("tests")[1].at("status"), "passed");
}

TEST_P(EitherLanguage, TheGamesScriptsLackTheFunctionsOfTests) {
    folder.write("scripts/cheat." + GetParam(), "press(\"KeyW\");");
    const Json failed = failure(std::format(
        R"x(set_component(spawn_entity(), "Script", "(source: \"scripts/cheat.{}\")"); wait(0);)x", GetParam()));
    EXPECT_EQ(failed.at("code"), "FunctionNotFound");
    EXPECT_EQ(failed.at("file"), "scripts/cheat." + GetParam());
}

TEST_P(EitherLanguage, AFunctionWithParametersIsNoTestAndIsNamed) {
    folder.write(path(), function("test_it", "") +
                             either("fn test_of(x) { assert(false); }", "function test_of(x) assert(false) end"));
    const Json all = results(ExitStatus::Success);
    EXPECT_THAT(names_in(all), ElementsAre("test_it"));
    EXPECT_EQ(all.at("warnings").at(0).at("line"), 4);
}

TEST_P(EitherLanguage, TwoTestsOfOneNameAreAnError) {
    folder.write(path(), function("test_it", "assert(false);") + function("test_it", ""));
    const Json all = results(ExitStatus::Errors);
    EXPECT_EQ(all.at("passed"), 0);
    EXPECT_EQ(all.at("errors").at(0).at("line"), 4);
}

TEST_F(ScriptTests, ALuaTestIsRepeatedInAnyFormButNotUnderACondition) {
    for (const std::string again : {"local function test_a() end", "test_a = function() end"}) {
        folder.write("tests/a.lua", "#!/usr/bin/lua (\nfunction test_a() end\n" + again);
        EXPECT_EQ(results(ExitStatus::Errors).at("errors").at(0).at("code"), "DuplicateTest") << again;
    }
    folder.write("tests/a.lua", R"(if elapsed > 0 then function test_a() end else function test_a() end end
        test_kit = {} function test_kit.one() end function test_kit.two() end -- function test_a() end)");
    EXPECT_THAT(names_in(results(ExitStatus::Success)), ElementsAre("test_a"));
}

TEST_F(ScriptTests, TheAssertOfAGamesLuaModuleIsAnOrdinaryError) {
    folder.write("scripts/bag.lua", "return {add = function(n)\nassert(n > 0, 'too few') assert(n < 9) end}");
    folder.write("tests/a.lua", R"(local bag = require("scripts/bag")
        function test_caught()
            assert_eq({pcall(bag.add, 0)}, {false, "too few"})
            assert_eq({pcall(bag.add, 9)}, {false, "assertion failed!"})
        end
        function test_uncaught() bag.add(0) end)");
    const Json all = results(ExitStatus::Errors);
    EXPECT_EQ(all.at("tests")[0].at("status"), "passed");
    EXPECT_EQ(all.at("errors").at(0).at("file"), "scripts/bag.lua");
    EXPECT_EQ(all.at("errors").at(0).at("line"), 2);
}

TEST_F(ScriptTests, ABrokenFileIsAnErrorWithItsPlaceWhetherOrNotATestUsesIt) {
    folder.write("tests/a.rhai", "fn test_it() {}");
    const std::vector<std::pair<std::string, std::string>> files{{"scripts/bad.rhai", "\nlet = 1;"},
                                                                 {"scripts/bad.lua", "\nlocal = 1"},
                                                                 {"scripts/bad.graph", "{\n]"},
                                                                 {"prefabs/Bad.ron", "(\nname: ]"},
                                                                 {"scenes/bad.ron", "(\nentities: ]"},
                                                                 {"tests/bad.rhai", "\nfn test_x( {"},
                                                                 {"tests/bad.lua", "\nerror('at the top')"}};
    for (const auto& [path, text] : files) {
        const std::filesystem::path file = folder.write(path, text);
        const Json all = results(ExitStatus::Errors);
        EXPECT_EQ(all.at("passed"), 1);
        ASSERT_EQ(all.at("errors").size(), 1) << all;
        EXPECT_EQ(all.at("errors")[0].at("file"), path);
        EXPECT_EQ(all.at("errors")[0].at("line"), 2);
        EXPECT_EQ(run({.filter = "it"}) == ExitStatus::Errors, path.starts_with("tests") || path.starts_with("prefabs"))
            << path;
        std::filesystem::remove(file);
    }
    folder.write("project.ron", "(\nname: ]");
    EXPECT_EQ(results(ExitStatus::Refused).at("errors").at(0).at("line"), 2);
}

TEST_F(ScriptTests, ABrokenSceneOrScriptFailsTheTestThatLoadsIt) {
    folder.write("tests/a.rhai",
                 R"(fn test_a() { load_scene("scenes/main.ron"); } fn test_b() { load_scene("scenes/other.ron"); })");
    folder.write("scripts/player.rhai", "\nlet = 1;");
    folder.write("scenes/other.ron", "(\n\nentities: ]");
    const Json all = results(ExitStatus::Errors);
    EXPECT_EQ(all.at("tests")[0].at("failure").at("kind"), "compile");
    EXPECT_EQ(all.at("tests")[1].at("failure").at("line"), 3);
    EXPECT_EQ(all.at("errors").size(), 2);
}

TEST_F(ScriptTests, NoTestsIsAnError) {
    EXPECT_EQ(results(ExitStatus::Errors).at("errors").at(0).at("code"), "NoTests");
    folder.write("tests/a.rhai", "fn tset_jump() {}");
    EXPECT_EQ(results(ExitStatus::Errors).at("errors").at(0).at("code"), "NoTests");
    folder.write("tests/a.rhai", "fn test_jump() {}");
    EXPECT_THAT(results(ExitStatus::Errors, {.filter = "test_jmup"}).dump(), HasSubstr("did you mean `test_jump`?"));
    EXPECT_EQ(results(ExitStatus::Refused, {.path = "absent"}).at("errors").at(0).at("code"), "FileNotFound");
    EXPECT_EQ(run({.path = "scenes/main.ron"}), ExitStatus::Refused);
}

TEST_F(ScriptTests, ThePathAndTheFilterChooseTests) {
    folder.write("tests/a.rhai", "\uFEFFfn test_one() {\r\n\tload_scene(`scenes/main.ron`);\r\n}\r\nfn test_two() {}");
    folder.write("tests/more é/B.LUA", "for n = 3, 4 do _G['test_' .. n] = function() assert(n) end end");
    const auto chosen = [&](TestOptions options) { return names_in(results(ExitStatus::Success, std::move(options))); };
    EXPECT_THAT(chosen({}), ElementsAre("test_one", "test_two", "test_3", "test_4"));
    EXPECT_THAT(chosen({.filter = "two"}), ElementsAre("test_two"));
    EXPECT_THAT(chosen({.filter = "B.LUA::"}), ElementsAre("test_3", "test_4"));
    EXPECT_THAT(chosen({.path = "tests/more é"}), ElementsAre("test_3", "test_4"));
    EXPECT_THAT(chosen({.path = "tests/a.rhai"}), ElementsAre("test_one", "test_two"));
    std::filesystem::remove(folder.path() / "project.ron");
    EXPECT_THAT(chosen({.path = "tests/a.rhai"}), ElementsAre("test_one", "test_two"));
}

TEST_F(ScriptTests, APersonSeesTheFailureAndWhatLedToIt) {
    const std::string shoots = R"(load_scene("scenes/main.ron"); press("fire"); wait_frames(2);)";
    folder.write("tests/a.rhai",
                 std::format("fn test_a() {{ {0} print(`mine`); }}\nfn test_b() {{ {0}\nassert_eq(1, 2); }}", shoots));
    EXPECT_EQ(run({}), ExitStatus::Errors);
    EXPECT_EQ(out.str(), "");
    EXPECT_THAT(err.str(), AllOf(HasSubstr("ok   tests/a.rhai::test_a (2 frames)\n[frame 2] mine\n"
                                           "FAIL tests/a.rhai::test_b (2 frames)\n[frame 1] Player: bang\n"
                                           "tests/a.rhai:3:1: error: assert_eq failed: left is 1, right is 2\n"),
                                 HasSubstr("1 test passed and 1 failed.")));
}

TEST_F(ScriptTests, JUnitKeepsAnyTextAsText) {
    folder.write("tests/<a&\">.lua", R"(function test_a() end
        function test_b() print("]]><x>\0\27\255\u{FFFF}") assert(false, "<\"&'\n") end)");
    folder.write("scripts/bad.rhai", "let = 1;");
    EXPECT_EQ(run({.junit = "-"}), ExitStatus::Errors);
    EXPECT_THAT(out.str(), AllOf(HasSubstr(R"(<testsuites name="troupe" tests="3" failures="1" errors="1")"),
                                 HasSubstr(R"(<testcase name="test_b" classname="tests/&#60;a&#38;&#34;&#62;.lua")"),
                                 HasSubstr(R"(<failure type="AssertionFailed" message="&#60;&#34;&#38;'&#10;: assert)"),
                                 HasSubstr("<system-out>]]&#62;&#60;x&#62;\uFFFD\uFFFD\uFFFD\uFFFD\n</system-out>"),
                                 HasSubstr("scripts/bad.rhai:1:5")));
    EXPECT_EQ(run({.junit = folder.path() / "scripts/bad.rhai"}), ExitStatus::Refused);
    EXPECT_EQ(run({.junit = folder.path()}), ExitStatus::Refused);
    EXPECT_EQ(run({.json = true, .junit = "-"}), ExitStatus::Refused);
}

TEST_F(ScriptTests, AnInterruptFailsTheRunningTestAndStartsNoOther) {
    folder.write("tests/a.rhai", "fn test_a() { wait(100); } fn test_b() {}");
    int asked = 0;
    const Json all = results(ExitStatus::Errors, {.interrupted = [&] { return ++asked > 20; }});
    EXPECT_THAT(names_in(all), ElementsAre("test_a"));
    EXPECT_EQ(all.at("tests")[0].at("failure").at("code"), "Interrupted");
}

TEST_F(ScriptTests, ANewProjectHasATestThatNoticesWhenItStopsSpinning) {
    ASSERT_EQ(create_project(folder.path() / "new", {}, err), ExitStatus::Success);
    EXPECT_EQ(results(ExitStatus::Success, {.path = "new"}).at("passed"), 1);
    folder.write("new/scripts/spin.rhai", "");
    EXPECT_EQ(results(ExitStatus::Errors, {.path = "new"}).at("failed"), 1);
}

} // namespace
} // namespace troupe
