// Input, shared and saved values, scenes and drawing, as a user meets them.

#include "cli/cli_test.hpp"
#include "support/markdown.hpp"

#include <csignal>
#include <format>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class GameState : public CliTest {
protected:
    /// Each line of one level, after its frame.
    static std::vector<std::string> lines_of(const Json& result, std::string_view level = "info") {
        std::vector<std::string> lines;
        for (const Json& line : result.at("logs")) {
            if (line.at("level").get<std::string>() != level) continue;
            lines.push_back(line.at("frame").dump() + ' ' + line.at("message").get<std::string>());
        }
        return lines;
    }

    Json play(std::string_view script, std::string_view events, int frames, Arguments flags = {}) const {
        folder.write("a.rhai", script);
        folder.write("input.json", std::format(R"({{"version": 1.0, "events": [{}]}})", events));
        flags.append_range(Arguments{"--input", "input.json"});
        return report("a.rhai", frames, flags);
    }

    /// A scene of one entity, which runs `script`.
    void write_scene(const std::string& name, std::string_view script) const {
        folder.write(name + ".rhai", script);
        folder.write(
            "scenes/" + name + ".ron",
            std::format(R"((entities: [(name: "{0}", components: {{"Script": (source: "{0}.rhai")}})]))", name));
    }
};

TEST_F(GameState, AnEventTakesEffectInItsFrameWhereverItIsWritten) {
    const Json result =
        play(R"(
        fn init() { print(_keys_just_pressed.keys()); }
        fn update() { print(`${is_key_pressed("KeyW")} ${is_key_just_pressed("KeyW")} ${is_key_just_released("KeyW")}`); })",
             R"({"frame": 3, "release": "KeyW"}, {"frame": 1, "press": "KeyW"}, {"frame": 2.0, "press": "KeyW"},
        {"frame": 4, "press": "KeyW"}, {"frame": 4, "release": "KeyW"}, {"frame": 5, "release": "KeyW"})",
             5);
    EXPECT_THAT(lines_of(result), ElementsAre(R"(1 ["KeyW"])", "1 true true false", "2 true false false",
                                              "3 false false true", "4 false true true", "5 false false false"));
}

TEST_F(GameState, AFixedStepSeesEachPressOnceHoweverLongTheFrames) {
    constexpr std::string_view script =
        R"(fn fixed_update(dt) { if input_button_just_pressed("jump") { print(mouse_scroll); } })";
    constexpr std::string_view tap = R"({"frame": 1, "press": "Space", "scroll": 2}, {"frame": 2, "release": "Space"})";
    EXPECT_THAT(lines_of(play(script, tap, 8, {"--dt", "1/240"})), ElementsAre("4 2.0"));
    EXPECT_THAT(lines_of(play(script, tap, 3, {"--dt", "1/20"})), ElementsAre("1 2.0"));
}

TEST_F(GameState, TheProjectRebindsItsOwnNamesAndKeepsTheRest) {
    folder.write("project.ron", R"((resolution: (640, 360), buttons: {"jump": ["KeyJ", "gamepad_south"]},
                                    axes: {"gas": (left: ["KeyS"], x: "gamepad_right_trigger")}))");
    const Json result = play(R"(
        fn init() { print([project_width, project_height]); }
        fn update() {
            if input_button_just_pressed("jump") { print("down"); }
            if input_button_just_released("jump") { print("up"); }
            if input_button_just_pressed("primary") { print(input_axis_1d("gas")); }
        })",
                             R"({"frame": 1, "press": "Space"}, {"frame": 2, "press": "gamepad_south", "pad": 3},
        {"frame": 3, "press": "KeyJ"}, {"frame": 4, "disconnect": 3}, {"frame": 5, "release": "KeyJ"},
        {"frame": 6, "press": "mouse_left"}, {"frame": 6, "press": "KeyS", "axis": "gamepad_right_trigger", "value": 0.25})",
                             6);
    EXPECT_THAT(lines_of(result), ElementsAre("1 [640.0, 360.0]", "2 down", "5 up", "6 -0.75"));
}

TEST_F(GameState, ALockedCursorGivesMotionAndStaysWhereItIs) {
    const Json result = play(
        "fn update() { print([mouse_x, mouse_y, mouse_delta_x, mouse_delta_y]); lock_cursor(); }",
        R"({"frame": 1, "mouse_to": [10, 20]}, {"frame": 1, "mouse_by": [1, 1]}, {"frame": 2, "mouse_by": [5, -5]})",
        3);
    EXPECT_THAT(lines_of(result),
                ElementsAre("1 [11.0, 21.0, 11.0, 21.0]", "2 [11.0, 21.0, 5.0, -5.0]", "3 [11.0, 21.0, 0.0, 0.0]"));
    EXPECT_EQ(result.at("cursor_locked"), true);
}

TEST_F(GameState, APadKeepsItsSlotAndTheGlobalsFollowTheFirst) {
    const Json result =
        play(R"(fn update() {
            print([gamepad_count, gamepad_count(), gamepads[0].id, gamepad_left_x, gamepad_connected(gamepads, 0)]);
            if gamepad_connected(-1) || gamepad_button(99, "south") || gamepad_axis(2, "none") != 0.0 { print("ghost"); } })",
             R"({"frame": 1, "connect": 0}, {"frame": 1, "axis": "gamepad_left_x", "value": -1, "pad": 2},
                                {"frame": 2, "disconnect": 0})",
             2);
    EXPECT_THAT(lines_of(result), ElementsAre("1 [2, 2, 0, 0.0, true]", "2 [1, 1, 2, -1.0, false]"));
}

TEST_F(GameState, InteractComesFromTheActiveCameraInThatFrame) {
    constexpr std::string_view script =
        R"(fn on_interact(other) { print(name_of(other) ?? "nobody"); spawn_prefab("Camera"); })";
    const Json result = play(
        script, R"({"frame": 1, "interact": "0"}, {"frame": 2, "interact": "Gone"}, {"frame": 3, "interact": "0"})", 4);
    EXPECT_THAT(lines_of(result), ElementsAre("1 nobody", "3 Camera"));
    EXPECT_THAT(lines_of(result, "warn"), ElementsAre(HasSubstr("input.json:1: no entity is named `Gone` in frame 2")));
}

TEST_F(GameState, AMistakeInTheInputFileIsPlacedAndNothingRuns) {
    folder.write("a.rhai", "print(1);");
    const auto event = [](const std::string& text) { return "{\"events\": [\n" + text + "]}"; };
    const std::vector<std::array<std::string, 3>> cases{
        {"", "1:1", "not valid JSON"},
        {event("{},"), "2:4", "not valid JSON"},
        {event(R"({"frame": 1e999})"), "2:15", "overflow"},
        {"[]", "1:1", "must be an object"},
        {std::string(300, '['), "1:257", "limit of 256"},
        {std::string("{\0}\0", 4), "1:1", "UTF-16"},
        {R"({"version": 2, "times": []})", "1:13", "this input file has version 2"},
        {R"({"event": []})", "1:2", "did you mean `events`?"},
        {"\uFEFF{\r\n\t\"events\": 7}", "2:12", "must be an array"},
        {event(R"({"interact": "\u00e9é", "pres": "KeyW"})"), "2:25", "did you mean `press`?"},
        {event(R"({"frame": 1, "press": "W"})"), "2:23", "did you mean `KeyW`?"},
        {event(R"({"frame": 1, "press": "MouseLeft"})"), "2:23", "did you mean `mouse_left`?"},
        {event(R"({"frame": 0, "press": "KeyW"})"), "2:11", "the first is 1"},
        {event(R"({"frame": 1.5, "press": "KeyW"})"), "2:11", "whole number"},
        {event(R"({"press": "KeyW"})"), "2:1", "no `frame`"},
        {event(R"({"frame": 1})"), "2:1", "does nothing"},
        {event(R"({"frame": 1, "connect": 16})"), "2:25", "from 0 to 15"},
        {event(R"({"frame": 1, "mouse_to": [1]})"), "2:26", "[x, y]"},
        {event(R"({"frame": 1, "axis": "left_x"})"), "2:22", "needs a `value`"},
        {event(R"({"frame": 1, "axis": "left_trigger", "value": -1})"), "2:47", "from 0 to 1"},
    };
    for (const auto& [text, place, cause] : cases) {
        folder.write("input.json", text);
        const Outcome outcome = run("a.rhai", 1, {"--input", "input.json"});
        EXPECT_EQ(outcome.status, 2) << text;
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("input.json:" + place + ':'), HasSubstr(cause)));
        EXPECT_EQ(Json::parse(outcome.out).at("frames"), 0);
    }
    EXPECT_EQ(run("a.rhai", 1, {"--input", "absent.json"}).status, 2);
    EXPECT_THAT(run("a.rhai", 1, {"--input", "input.json", "--report", "input.json"}).err, HasSubstr("overwrite"));
}

TEST_F(GameState, TheManualsInputFileAndSavedDataAreRead) {
    folder.write("input.json", code_blocks("docs/files.md", "json").at(0));
    for (const std::string& block : code_blocks("docs/files.md", "ron")) {
        if (block.starts_with("// saves/")) folder.write("saves/saved.ron", block);
    }
    folder.write(
        "a.rhai",
        R"(fn update() { shared_set("seen", [input_y, mouse_x, gamepad_left_x, load_data("checkpoint").at.z]); })");
    const Json result = report("a.rhai", 30, {"--input", "input.json", "--data", "saves"});
    EXPECT_EQ(result.at("shared").dump(), R"({"seen":[1.0,960.0,-0.5,-3.0]})");
}

TEST_F(GameState, EveryAddCountsInOrderAndIsPartOfTheHash) {
    folder.write("a.rhai", R"(fn update() { shared_add("n", 1); shared_add(7, 0.1 * entity_index()); })");
    const Json one = report("a.rhai", 3, {"--count", "1000", "--threads", "1"});
    const Json two = report("a.rhai", 3, {"--count", "1000", "--threads", "2", "--no-batch"});
    EXPECT_EQ(one.at("shared").at("n").dump(), "3000");
    EXPECT_EQ(one.at("shared"), two.at("shared"));
    EXPECT_EQ(one.at("state_hash"), two.at("state_hash"));
    EXPECT_NE(one.at("state_hash"), report("a.rhai", 2, {"--count", "1000"}).at("state_hash"));
}

TEST_F(GameState, ASharedWriteThatCannotApplyIsSkipped) {
    folder.write("project.ron", "(limits: (value_bytes: 1000))");
    folder.write("a.rhai", R"(let big = ""; big.pad(600, 'x');
        shared_set("a", big); shared_set("b", big); shared_add("a", 1); shared_set("a", ()); shared_set("c", big);
        shared_add("n", 9223372036854775807); shared_add("n", 1); shared_set("c", true);)");
    const Json result = report("a.rhai", 1);
    EXPECT_EQ(result.at("shared").dump(), R"({"c":true,"n":9223372036854775807})");
    EXPECT_THAT(lines_of(result, "warn"), ElementsAre(HasSubstr("`limits.value_bytes`"), HasSubstr("holds a string"),
                                                      HasSubstr("a.rhai:3: shared_add: `n` would not fit")));
}

TEST_F(GameState, SavedDataOutlivesTheRunOnlyWhereThereIsAFolder) {
    folder.write("a.rhai",
                 R"(let runs = (load_data("../runs") ?? 0) + 1; save_data("../runs", runs); print(runs); quit();)");
    for (const char* printed : {"1 1", "1 2"}) {
        EXPECT_THAT(lines_of(report("a.rhai", 9, {"--data", "new/saves"})), ElementsAre(printed));
        EXPECT_THAT(lines_of(report("a.rhai", 9)), ElementsAre("1 1"));
    }
    EXPECT_EQ(run("a.rhai", 1, {"--data", "a.rhai"}).status, 2);

    folder.write("project.ron", R"((name: "../Coin Run"))");
    const Arguments played{"XDG_DATA_HOME=" + folder.path().string(), troupe_program(), "run", "a.rhai"};
    EXPECT_EQ((Process{"env", played, folder.path()}.finish().status), 0);
    EXPECT_THAT(text_of(folder.path() / "troupe/%2E.%2FCoin Run/saved.ron"), HasSubstr(R"("../runs": 1,)"));
}

TEST_F(GameState, ADamagedSaveIsReportedAndLeftAsItIs) {
    folder.write("a.rhai", R"(save_data("a", 2); fn update() { print(load_data("a")); })");
    for (const char* text : {"", R"((values: {"a": 1)", "(version: 2)", "(valeus: {})", "(values: {1: 1})",
                             R"((values: {"a": Vec3(1)}))", R"((values: {"a": 9223372036854775808}))"}) {
        const std::filesystem::path file = folder.write("saves/saved.ron", text);
        const Json result = report("a.rhai", 1, {"--data", "saves"}, 1);
        EXPECT_THAT(column(result.at("errors"), "file"), ElementsAre("saves/saved.ron")) << text;
        EXPECT_THAT(lines_of(result), ElementsAre("1 2"));
        EXPECT_EQ(text_of(file), text);
    }
}

TEST_F(GameState, ASceneIsReplacedWhenTheFrameEnds) {
    folder.write("project.ron", "()");
    write_scene("main", R"(
        fn init() { load_scene("scenes/main.ron"); load_scene("scenes/two.ron"); draw_line(0, 0, 0, 1, 1, 1, 99); }
        fn update() { print(`${is_loading()} ${asset_progress().state}`); }
        fn on_destroy() { shared_add("left", 1); })");
    write_scene("two", R"(print(`${shared_get("left")} ${is_loaded()} ${asset_progress().current_path}`);)");
    const Json result = report(".", 3);
    EXPECT_THAT(lines_of(result), ElementsAre("1 true loading", "2 1 true scenes/two.ron"));
    EXPECT_THAT(column(result.at("entities"), "name"), ElementsAre("two"));
    EXPECT_THAT(result.at("lines"), IsEmpty());
}

TEST_F(GameState, ASceneThatCannotLoadLeavesTheCurrentOne) {
    folder.write("project.ron", "(limits: (entities: 2))");
    folder.write("broken.ron", "(entities: [");
    folder.write("crowded.ron", "(entities: [(), (children: [()])])");
    folder.write("full.ron", "(entities: [(), ()])");
    const std::vector<std::array<std::string, 2>> cases{{"brokn.ron", "FileNotFound"},
                                                        {"broken.ron", "RonSyntax"},
                                                        {"crowded.ron", "EntityLimit"},
                                                        {"project.ron", "NotAScene"},
                                                        {"../full.ron", "OutsideProject"}};
    for (const auto& [path, code] : cases) {
        write_scene("main", std::format(R"(load_scene("{}"); fn on_destroy() {{ print("gone"); }})", path));
        const Json result = report(".", 2, {}, 1);
        EXPECT_THAT(column(result.at("errors"), "code"), ElementsAre(code));
        EXPECT_THAT(column(result.at("entities"), "name"), ElementsAre("main"));
        EXPECT_THAT(lines_of(result), IsEmpty());
    }
    write_scene("main", R"(load_scene("full.ron");)");
    EXPECT_EQ(report(".", 1).at("entity_count"), 2);
}

TEST_F(GameState, TheReportShowsWhatTheLastFrameDrew) {
    folder.write("a.rhai", R"(let frame = 0;
        fn init() { draw_text("once", 0, 0); draw_line(vec3(), vec3(1, 2, 3), 3.0 / 60.0); draw_line(0, 0, 0, 0, 0, 0); }
        fn update() { frame += 1; draw_text(frame, 0, 0, 12); draw_text("lost", sqrt(-1.0), 0); })");
    const Json first = report("a.rhai", 1);
    EXPECT_EQ(first.at("text").dump(), R"(["once","1"])");
    EXPECT_EQ(first.at("lines").size(), 2);
    EXPECT_THAT(lines_of(first, "warn"), ElementsAre(HasSubstr("NaN")));
    const Json third = report("a.rhai", 3);
    EXPECT_EQ(third.at("text").dump(), R"(["3"])");
    EXPECT_EQ(third.at("lines"), Json::parse(R"([{"from": [0, 0, 0], "to": [1, 2, 3]}])"));
    EXPECT_THAT(report("a.rhai", 4).at("lines"), IsEmpty());
}

TEST_F(GameState, FogAndAFadingShakeLastUntilTheSceneChanges) {
    folder.write("project.ron", "()");
    write_scene("next", "");
    write_scene("main", R"(set_fog(true, 5, 50);
        screen_shake(2, 4.0 / 60.0);
        fn update() { if elapsed > 3.5 / 60.0 { load_scene("scenes/next.ron"); } })");
    const Json during = report("scenes/main.ron", 3);
    EXPECT_EQ(during.at("fog"), Json::parse(R"({"enabled": true, "start": 5, "end": 50})"));
    EXPECT_EQ(during.at("shake"), 1);
    const Json after = report("scenes/main.ron", 4);
    EXPECT_EQ(after.at("fog").at("enabled"), false);
    EXPECT_EQ(after.at("shake"), 0);
}

TEST_F(GameState, ACrowdThatDrawsTooMuchIsWarnedOnce) {
    folder.write("a.rhai", R"(fn update() { for row in 0..101 { draw_text("x", 0, row); } })");
    const Json result = report("a.rhai", 2, {"--count", "100", "--show", "0"});
    EXPECT_EQ(result.at("text").size(), 10'000);
    EXPECT_THAT(lines_of(result, "warn"), ElementsAre(HasSubstr("at most 10000 texts")));
}

TEST_F(GameState, TheReloadFlagOverridesTheProject) {
    struct Case {
        std::string project;
        Arguments flags;
        std::string printed;
    };
    const auto version = [](int number) {
        return std::format(
            R"(let first = 0; fn update() {{ if first == 0 {{ first = {0}; }} print(`v{0} from ${{first}}`); }})",
            number);
    };
    for (const Case& each : {Case{"(reload: Keep)", {}, "v2 from 1"}, Case{"()", {"--reload", "keep"}, "v2 from 1"},
                             Case{"(reload: Keep)", {"--reload", "restart"}, "v2 from 2"}}) {
        folder.write("project.ron", each.project);
        folder.write("a.rhai", version(1));
        Arguments arguments{"run", "a.rhai", "--headless", "--realtime"};
        arguments.append_range(each.flags);
        Process game{troupe_program(), arguments, folder.path()};
        ASSERT_TRUE(game.await("v1 from"));
        folder.write("a.rhai", version(2));
        ASSERT_TRUE(game.await("v2 from"));
        EXPECT_THAT(game.stop(SIGINT).err, HasSubstr(each.printed));
    }
    EXPECT_EQ(run("a.rhai", 1, {"--reload", "kep"}).status, 2);
}

using Reference = CliTest;

TEST_F(Reference, ThePageIsWhatTheProgramPrints) {
    if (!std::string_view{TROUPE_ROOMS_LEFT_OUT}.empty()) GTEST_SKIP();
    EXPECT_TRUE(text_of("docs/api.md") == troupe({"api", "--markdown"}).out)
        << "docs/api.md is stale. Write it again with: build/bin/troupe api --markdown > docs/api.md";
}

TEST_F(Reference, EveryFormListsTheSameNamesAndEachIsDocumented) {
    const Json all = Json::parse(troupe({"api", "--json"}).out);
    const std::array forms{troupe({"api"}).out, troupe({"api", "--markdown"}).out, troupe({"api", "--lua"}).out};
    for (const std::string list : {"functions", "globals", "hooks", "components"}) {
        ASSERT_THAT(all.at(list), ::testing::Not(IsEmpty()));
        for (const Json& row : all.at(list)) {
            const std::string name = row.at("name");
            for (const std::string& form : forms) EXPECT_TRUE(form.contains(name)) << name;
            EXPECT_NE(row.value("documentation", "none is needed"), "") << name;
        }
    }
    EXPECT_THAT(column(all.at("functions"), "name"), ::testing::IsSupersetOf({"wait", "print", "debug"}));
    EXPECT_EQ(troupe({"api", "--json", "--lua"}).status, 2);
}

TEST_F(Reference, TheDefinitionsAreValidLua) {
    folder.write("troupe.d.lua", troupe({"api", "--lua"}).out);
    const Outcome outcome = troupe({"check", "troupe.d.lua"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

} // namespace
} // namespace troupe::testing
