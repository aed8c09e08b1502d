#include "editor/driver.hpp"
#include "troupe/editor/console/log_view.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <fstream>
#include <ranges>

namespace troupe::editor {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

const std::string console_row = "Tools/Console/Row/";
constexpr const char* console_prompt = "Tools/Console/Prompt";
constexpr const char* exited_well = "The command exited with status 0";

/// Two entities of one name, which run `script`.
Driver::Files twins_with(const std::string& script, const std::string& source) {
    const std::string twin = std::format(R"((name: "Twin", components: {{"Script": (source: "{}")}}),)", script);
    return {{"scenes/main.ron", std::format("(entities: [{0}{0}])", twin)}, {script, source}};
}

const LogBook::Entry& entry_with(Driver& user, std::string_view words) {
    for (const LogBook::Entry& entry : user.editor().log().entries()) {
        if (entry.kind != LogBook::Kind::Command && entry.message.contains(words)) return entry;
    }
    throw std::invalid_argument{std::format("no row says `{}`", words)};
}

void wait_for_exit(Driver& user) {
    user.until([&] { return user.editor().log().entries().back().kind == LogBook::Kind::Exit; });
}

void run_at_prompt(Driver& user, std::string_view command) {
    user.fill(console_prompt, command);
    wait_for_exit(user);
}

TEST(Console, ASlowCommandAppearsLineByLineWhileTheGameGoesOn) {
    Driver user;
    user.click("Play");
    // It goes on only when the test lets it.
    user.fill(console_prompt,
              "for n in 1 2; do echo line $n; printf half; until [ -e go$n ]; do sleep 0.01; done; echo; done");
    user.until([&] { return user.shows("Tools/Console/Status/half"); });
    EXPECT_TRUE(user.shows(console_row + "line 1"));
    const std::uint64_t frame = user.workspace().app().time().frame;
    user.frames(5);
    EXPECT_EQ(user.workspace().app().time().frame, frame + 5);
    EXPECT_FALSE(user.shows(console_row + "line 2"));

    user.write("go1", "");
    user.until([&] { return user.shows(console_row + "line 2"); });
    EXPECT_TRUE(user.shows("Tools/Console/Stop"));
    user.write("go2", "");
    wait_for_exit(user);
    EXPECT_TRUE(user.shows(console_row + exited_well));
    EXPECT_FALSE(user.shows("Tools/Console/Stop"));
}

TEST(Console, AMillionLinesAndBytesThatAreNoTextHarmNothing) {
    Driver user;
    run_at_prompt(user, R"(seq 1000000; printf 'caf\351\0 %%s ##x\n\033[31mred\033[0m\n'; head -c 300000 /dev/zero)");
    EXPECT_THAT(user.shown_under(console_row),
                ::testing::IsSupersetOf({"1000000", "caf\uFFFD\\x00 %s ##x", "red", exited_well}));
    EXPECT_LE(user.editor().log().entries().size(), LogBook::capacity + 2);
}

TEST(Console, ACommandRunsInTheRootWithNoInputAndItsFailureIsTold) {
    Driver user;
    run_at_prompt(user, "ls scenes; cat; read -r word || echo no input >&2; exit 3");
    EXPECT_THAT(user.shown_under(console_row),
                ::testing::UnorderedElementsAre(StartsWith("ls scenes"), "main.ron", "no input",
                                                "The command exited with status 3"));
    EXPECT_EQ(entry_with(user, "main.ron").level, LogLevel::Info);
    EXPECT_EQ(entry_with(user, "no input").level, LogLevel::Warn);
}

TEST(Console, WhatACommandLeavesInTheBackgroundEndsWithIt) {
    Driver user;
    run_at_prompt(user, "sleep 600 & echo $! >child");
    EXPECT_TRUE(user.shows(console_row + exited_well));
    // One that has ended and is not yet reaped has no command line.
    std::ifstream words{std::format("/proc/{}/cmdline", std::stoi(user.read("child")))};
    EXPECT_EQ(words.get(), EOF);
}

TEST(Console, ALineThatNeverEndsShowsInThePromptUntilItIsStopped) {
    Driver user;
    user.fill(console_prompt, R"(yes | tr -d '\n')");
    user.until([&] {
        return std::ranges::any_of(user.shown_under("Tools/Console/Status/yyy"),
                                   [](const std::string& text) { return text.contains("more bytes"); });
    });
    user.click("Tools/Console/Stop");
    wait_for_exit(user);
    EXPECT_THAT(entry_with(user, "yyy").message, ::testing::EndsWith("more bytes)"));
    EXPECT_LT(entry_with(user, "yyy").message.size(), most_log_bytes + 100);
}

TEST(Console, ACommandIsStoppedByItsButtonOrByCtrlCAndComesBackOnTheArrows) {
    Driver user;
    user.window().set_clipboard("kept");
    user.fill(console_prompt, "sleep 600");
    EXPECT_TRUE(user.shows("Tools/Console/Status/Running sleep 600"));
    user.keys("Ctrl+C");
    wait_for_exit(user);
    EXPECT_THAT(user.editor().log().entries().back().message, StartsWith("Stopped"));
    EXPECT_EQ(user.window().clipboard(), "kept");

    user.type("yes");
    user.keys("Enter");
    user.click("Tools/Console/Stop");
    wait_for_exit(user);

    user.click(console_prompt);
    user.keys("Ctrl+L");
    user.keys("ArrowUp");
    user.keys("ArrowUp");
    user.type("0");
    user.keys("Enter");
    EXPECT_THAT(user.shown_under(console_row), ElementsAre("sleep 6000"));
    user.type("echo too soon");
    user.keys("Enter");
    EXPECT_THAT(user.shown_under(console_row), ElementsAre("sleep 6000"));
}

TEST(Console, ItFollowsTheEndUntilTheUserScrollsUpAndThenHoldsItsPlace) {
    Driver user;
    user.fill(console_prompt, "seq 9000; until [ -e go ]; do sleep 0.01; done; seq 9001 12000");
    user.until([&] { return user.shows(console_row + "9000"); });
    user.move_to(user.at("Tools/Console/Rows").centre());
    user.scroll(3);
    const std::vector<std::string> held = user.shown_under(console_row);
    EXPECT_THAT(held, Not(Contains("9000")));

    user.write("go", "");
    wait_for_exit(user);
    ASSERT_GT(user.editor().log().dropped(), 0);
    EXPECT_EQ(user.shown_under(console_row), held);
    user.click("Tools/Console/Follow the end");
    EXPECT_TRUE(user.shows(console_row + "12000"));
}

TEST(Console, AClickSelectsTheVeryEntityDuringItsPlayAndAfter) {
    Driver user{
        twins_with("scripts/a.rhai",
                   "fn init() { print(`I am ${entity_index()}`); }\nfn update(dt) { 1 / (1 - entity_index()); }")};
    user.preferences().layout.bottom_height = 400;
    const auto selects_the_second = [&](const std::string& row) {
        user.workspace().selection().clear();
        user.click(console_row + row);
        return user.workspace().selection().primary() == user.scene().entities().at(1);
    };
    user.click("Play");
    const std::string error = entry_with(user, "script paused").message;
    EXPECT_TRUE(selects_the_second("I am 1"));
    EXPECT_TRUE(selects_the_second(error));
    EXPECT_FALSE(selects_the_second("I am 0"));
    user.click("Stop");
    EXPECT_TRUE(selects_the_second("I am 1"));
    user.click("Play");
    EXPECT_TRUE(selects_the_second(error));
}

struct FailingScript {
    const char* language;
    const char* path;
    const char* source;
    const char* print_place;
    const char* error_place;
};

class ConsoleInEachLanguage : public ::testing::TestWithParam<FailingScript> {};

TEST_P(ConsoleInEachLanguage, APrintAndAnErrorNameTheirPlaceAndSelectTheirEntity) {
    const FailingScript& script = GetParam();
    const std::string component =
        std::string_view{script.path}.ends_with(".js")
            ? std::format(R"("ScriptObject": (script_url: "{}", class_name: "Thing"))", script.path)
            : std::format(R"("Script": (source: "{}"))", script.path);
    Driver user{{{"scenes/main.ron",
                  std::format(R"((entities: [(name: "Other"), (name: "Hero", components: {{{}}})]))", component)},
                 {script.path, script.source},
                 {"scripts/util.rhai", "\nfn greet() { debug(`hello`); }"}}};
    user.click("Tools/Console/Clear");
    user.preferences().layout.bottom_height = 400;
    user.click("Play");

    const std::vector<LogBook::Entry>& entries = user.editor().log().entries();
    ASSERT_EQ(entries.size(), 3);
    EXPECT_THAT(entries[1].message, HasSubstr("hello"));
    EXPECT_EQ(place_of(entries[1]), script.print_place);
    EXPECT_EQ(entries[2].level, LogLevel::Error);
    EXPECT_THAT(place_of(entries[2]), StartsWith(script.error_place));
    for (const LogBook::Entry& entry : std::span{entries}.last(2)) {
        EXPECT_EQ(entry.script, script.path);
        EXPECT_EQ(entry.entity, "Hero");
        user.click("Hierarchy/Other");
        user.click(console_row + entry.message.substr(0, 100));
        EXPECT_THAT(user.selected_names(), ElementsAre("Hero"));
    }
}

constexpr const char* failing_graph = R"({"version": 1, "name": "a", "nodes": [
    {"id": "say", "kind": "Log", "inputs": {"message": "hello"}},
    {"id": "half", "kind": "Divide", "inputs": {"a": 1, "b": 0}},
    {"id": "tell", "kind": "Log"}, {"id": "tick", "kind": "OnUpdate"}],
  "connections": [{"from": "tick.out", "to": "say.in"}, {"from": "say.out", "to": "tell.in"},
                  {"from": "half.result", "to": "tell.message"}]})";

INSTANTIATE_TEST_SUITE_P(
    , ConsoleInEachLanguage,
    ::testing::Values(
        FailingScript{"Rhai", "scripts/a.rhai",
                      "import \"util\" as util;\nfn update(dt) {\n  util::greet();\n  throw 1;\n}",
                      "scripts/util.rhai:2", "scripts/a.rhai:4"},
        FailingScript{"Lua", "scripts/a.lua", "function update(dt)\n  print('hello')\n  error('no')\nend",
                      "scripts/a.lua:2", "scripts/a.lua:3"},
        FailingScript{"Graph", "scripts/a.graph", failing_graph, "scripts/a.graph:2", "scripts/a.graph, node half"},
        FailingScript{"JavaScript", "scripts/a.js",
                      "export class Thing { build() {\n  console.log('hello');\n  throw new Error('no');\n} }",
                      "scripts/a.js:2", "scripts/a.js:3"}),
    [](const auto& test) { return test.param.language; });

TEST(Console, ADoubleClickOnAGraphsErrorShowsItsNode) {
    Driver user{twins_with("scripts/a.graph", failing_graph)};
    user.click("Play");
    user.double_click(console_row + entry_with(user, "script paused").message);
    EXPECT_THAT(user.shown_under("Tools/"), Contains(::testing::EndsWith("Node/half")));
}

TEST(Console, ACrowdWhoseLinesAndErrorsAllDifferIsOneErrorRowThatCanBeClicked) {
    std::string crowd = "(entities: [";
    for (int index = 0; index < 5'000; ++index) {
        crowd += std::format(R"((name: "Ant {}", components: {{"Script": (source: "scripts/a.rhai")}}),)", index);
    }
    Driver user{{{"scenes/main.ron", crowd + "])"}, {"scripts/a.rhai", R"(let turns = 0;
        fn update(dt) {
            turns += 1;
            print(`${entity_index()} at turn ${turns}`);
            if turns == 3 + entity_index() % 2 { throw `lost ${entity_index()}`; }
        })"}}};
    const LogBook& log = user.editor().log();
    user.click("Play");
    user.frames(3);
    EXPECT_EQ(log.rows_of(LogLevel::Error), 1);
    EXPECT_EQ(log.rows_of(LogLevel::Info) + log.dropped(), 17'500);
    EXPECT_LE(log.rows_of(LogLevel::Info), LogBook::capacity);
    const LogBook::Entry& error = entry_with(user, "script paused");
    EXPECT_EQ(error.count, 5'000);

    user.click("Tools/Console/Info");
    user.click(console_row + error.message);
    EXPECT_THAT(user.selected_names(), ElementsAre("Ant 0"));
    user.click("Stop");
    EXPECT_EQ(user.workspace().play_state(), PlayState::Stopped);
}

TEST(Console, RowsAreColouredBySeverity) {
    Driver user;
    run_at_prompt(user, "echo MMMMMMMM; echo WWWWWWWW >&2; exit 1");
    const ImageData image = user.picture();
    const auto ink_of = [&](const std::string& row) {
        const Landmark area = user.at(console_row + row);
        const auto first =
            static_cast<std::size_t>((std::floor(area.centre().y) * static_cast<float>(image.width)) + area.min.x);
        const auto pixels = std::span{image.rgba}.subspan(first * 4, 400) | std::views::chunk(4);
        const auto brightest = std::ranges::max(pixels, {}, [](const auto& pixel) { return pixel[0]; });
        const int red = brightest[0];
        return red < brightest[2] + 40 ? "grey" : red < brightest[1] + 70 ? "amber" : "red";
    };
    EXPECT_STREQ(ink_of("MMMMMMMM"), "grey");
    EXPECT_STREQ(ink_of("WWWWWWWW"), "amber");
    EXPECT_STREQ(ink_of("The command exited with status 1"), "red");
}

TEST(Console, AnErrorIsOneRowThatCountsUntilItsScriptIsMended) {
    Driver user{twins_with("scripts/a.rhai", "fn half(n) { 1 / n }\nfn update(dt) { half(0); }")};
    const LogBook& log = user.editor().log();
    user.click("Play");
    EXPECT_EQ(log.count_of(LogLevel::Error), 1);
    EXPECT_EQ(log.count_of(LogLevel::Warn), 0);
    user.click(console_row + entry_with(user, "script paused").message);
    user.keys("Ctrl+C");
    EXPECT_THAT(user.window().clipboard(), StartsWith("scripts/a.rhai:1: error: script paused: "));
    EXPECT_THAT(user.window().clipboard(), HasSubstr("(2 times)\n    1 | fn half(n) { 1 / n }\n      |  "));
    EXPECT_THAT(user.window().clipboard(), HasSubstr("in `half`"));

    user.write("scripts/a.rhai", "fn update(dt) {");
    user.until([&] { return log.rows_of(LogLevel::Error) == 2; });
    EXPECT_EQ(log.count_of(LogLevel::Error), 1);
    user.write("scripts/a.rhai", "fn update(dt) {}");
    user.until([&] { return log.count_of(LogLevel::Error) == 0; });
    EXPECT_EQ(log.rows_of(LogLevel::Error), 2);
}

TEST(Console, ASceneThatDoesNotLoadCountsUntilItIsMended) {
    Driver user{{{"scenes/main.ron", "(entities: ["}, {"scenes/other.ron", "(entities: [,])"}}};
    const LogBook& log = user.editor().log();
    EXPECT_EQ(log.count_of(LogLevel::Error), 1);
    ASSERT_TRUE(user.workspace().open_scene("scenes/other.ron"));
    user.frames();
    EXPECT_EQ(log.count_of(LogLevel::Error), 1);
    user.write("scenes/other.ron", "(entities: [])");
    user.until([&] { return user.workspace().load_error() == nullptr; });
    EXPECT_EQ(log.count_of(LogLevel::Error), 0);
}

TEST(Console, RowsAreFilteredSearchedOpenedCopiedAndCleared) {
    Driver user{twins_with("scripts/a.rhai", R"(fn init() { print("Épée\nsecond"); debug(7); log_warn("careful"); })")};
    user.preferences().layout.bottom_height = 300;
    user.click("Play");
    EXPECT_THAT(user.shown_under(console_row), ElementsAre("Play", "Épée", "7", "careful"));
    user.click("Tools/Console/Debug");
    EXPECT_THAT(user.shown_under(console_row), ElementsAre("Play", "Épée", "careful"));
    user.press("Ctrl");
    user.click("Tools/Console/Warnings");
    EXPECT_THAT(user.shown_under(console_row), ElementsAre("Play", "careful"));
    user.click("Tools/Console/Warnings");
    user.release("Ctrl");

    user.keys("Ctrl+F");
    user.type("twin ÉPÉE");
    EXPECT_THAT(user.shown_under(console_row), ElementsAre("Épée"));
    const float closed = user.at(console_row + "Épée").max.y;
    user.click("Tools/Console/Arrow/Épée");
    EXPECT_GT(user.at(console_row + "Épée").max.y, closed);
    user.fill("Tools/Console/Search", "");

    user.click(console_row + "7");
    user.keys("Shift+ArrowUp");
    user.click("Tools/Console/Copy");
    EXPECT_EQ(user.window().clipboard(), "Épée\nsecond (2 times)\n7 (2 times)");
    user.click(console_row + "careful", "mouse_right");
    user.click("Tools/Console/Menu/Clear");
    EXPECT_THAT(user.editor().log().entries(), IsEmpty());
    EXPECT_EQ(user.editor().log().count_of(LogLevel::Warn), 0);
}

TEST(Pictures, Console) {
    std::string scene = R"((entities: [(name: "Gate", components: {"Script": (source: "scripts/gate.lua")}),)";
    for (int number = 1; number <= 12; ++number) {
        scene +=
            std::format(R"((name: "Guard {}", components: {{"Script": (source: "scripts/guard.rhai")}}),)", number);
    }
    Driver user{{{"scenes/main.ron", scene + "])"},
                 {"scripts/gate.lua",
                  "function init()\n  print('the gate is shut')\n  log_warn('no key opens this gate')\nend\n"},
                 {"scripts/guard.rhai", R"(let posts = ["gate", "well", "tower"];
let steps = 0;

fn next_post() {
    posts[steps / 10]
}

fn update(dt) {
    print("on patrol");
    steps += 1;
    next_post();
}
)"}},
                {.size = {1280, 800}}};
    user.preferences().layout = {.left_width = 170, .right_width = 220, .bottom_height = 368};
    user.click("Play");
    user.frames(30);
    run_at_prompt(user, "wc -l scripts/*");
    user.click(console_row + "on patrol");
    user.move_to({640, 20});
    user.crop_picture_to("Tools/Panel");
    EXPECT_THAT(user.selected_names(), ElementsAre("Guard 1"));
    EXPECT_EQ(entry_with(user, "script paused").count, 12);
    EXPECT_EQ(user.editor().log().rows_of(LogLevel::Error), 1);
    EXPECT_THAT(user.shown_under(console_row), ::testing::IsSupersetOf({"the gate is shut", "on patrol", exited_well}));
}

} // namespace
} // namespace troupe::editor
