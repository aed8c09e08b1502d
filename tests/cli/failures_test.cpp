#include "cli/cli_test.hpp"

#include <chrono>
#include <csignal>
#include <format>
#include <thread>

namespace troupe::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

using Usage = CliTest;

TEST_F(Usage, NonsenseIsRefusedBeforeAnythingRuns) {
    folder.write("a.rhai", "print(`started`);");
    const std::vector<std::pair<Arguments, std::string>> cases{
        {{"--count", "0x"}, "--count takes a whole number"},
        {{"--count", "2000000"}, "limits.entities"},
        {{"--count", "18446744073709551615"}, "1048575"},
        {{"--frames", "-1"}, "--frames takes a whole number"},
        {{"--frames", "1.5"}, "not `1.5`"},
        {{"--seed", "99999999999999999999"}, "--seed takes"},
        {{"--dt", "nan"}, "--dt takes seconds"},
        {{"--dt", "1/0"}, "--dt takes seconds"},
        {{"--dt", "0,5"}, "--dt takes seconds"},
        {{"--threads", "100000"}, "from 1 to 256"},
        {{"--threads"}, "--threads"},
        {{"--fast"}, "--fast"},
        {{"--report", "absent/report.json"}, "cannot write the report to `absent/report.json`"},
        {{"--report", "."}, "cannot write the report"},
        {{"--report", "a.rhai"}, "would overwrite"},
    };
    for (const auto& [flags, message] : cases) {
        Arguments arguments{"run", "a.rhai", "--headless", "--frames", "1"};
        arguments.append_range(flags);
        const Outcome outcome = troupe(arguments);
        EXPECT_EQ(outcome.status, 2) << message;
        EXPECT_THAT(outcome.err, AllOf(HasSubstr(message), ::testing::Not(HasSubstr("started"))));
        EXPECT_EQ(outcome.out, "");
    }
}

TEST_F(Usage, NoOutputOfARunReplacesAnotherOfTheProjectsFiles) {
    folder.write("a.rhai", "");
    folder.write("project.ron", "()");
    folder.write("scenes/main.ron", "()");
    fs::create_symlink(folder.write("b.rhai", "()"), folder.path() / "link.json");
    for (const char* flag : {"--report", "--record", "--screenshot"}) {
        for (const char* file : {"b.rhai", "link.json", "project.ron", "scenes/main.ron"}) {
            EXPECT_EQ(troupe({"run", "a.rhai", "--headless", "--frames", "1", flag, file}).status, 2) << flag << file;
            EXPECT_EQ(text_of(folder.path() / file), "()") << flag << file;
        }
    }

    const fs::path earlier = folder.write("report.json", "stale");
    EXPECT_EQ(troupe({"run", "a.rhai", "--headless", "--frames", "1", "--report", "report.json"}).status, 0);
    EXPECT_TRUE(Json::accept(text_of(earlier)));
}

TEST_F(Usage, AWrongCommandOrPathIsExplained) {
    folder.write("spin.rhai", "");
    folder.write("notes.txt", "");
    folder.write("game/project.ron", "()");
    folder.write("game/prefabs/Coin.ron", "()");
    const std::vector<std::pair<Arguments, std::string>> cases{
        {{}, "check"},
        {{"chekc"}, "did you mean `check`?"},
        {{"run"}, "PATH"},
        {{"new"}, "DIR"},
        {{"new", "game"}, "not empty"},
        {{"run", "spim.rhai", "--headless"}, "did you mean `spin.rhai`?"},
        {{"check", "absent"}, "cannot open `absent`"},
        {{"run", "notes.txt", "--headless"}, "cannot tell what `notes.txt` is"},
        {{"run", "game", "--headless"}, "no file named `scenes/main.ron`"},
        {{"run", "game/prefabs/Coin.ron", "--headless"}, "is a prefab"},
    };
    for (const auto& [arguments, message] : cases) {
        const Outcome outcome = troupe(arguments);
        EXPECT_EQ(outcome.status, 2) << message;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
}

TEST_F(Usage, HelpAndTheVersionGoToStandardOutput) {
    EXPECT_THAT(troupe({"--version"}).out, ::testing::MatchesRegex("troupe [0-9.]+\n"));
    const Outcome help = troupe({"run", "--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("--no-batch"));
}

struct Mistake {
    std::string name;
    std::string file;
    std::string first_line;
    std::string wrong_line;
    /// Spaces, then a caret under the mistake.
    std::string caret;
    int run_status;
    bool is_syntax;

    friend std::ostream& operator<<(std::ostream& out, const Mistake& mistake) { return out << mistake.name; }
};

class Malformed : public CliTest, public ::testing::WithParamInterface<Mistake> {};

TEST_P(Malformed, AFileIsReportedWithItsPlaceLineAndCaret) {
    const Mistake& mistake = GetParam();
    ASSERT_EQ(troupe({"new", "."}).status, 0);
    folder.write("prefabs/Spare.ron", "()");
    folder.write(mistake.file, std::format("{}\n{}\n", mistake.first_line, mistake.wrong_line));
    const auto shows_it = AllOf(HasSubstr(std::format("{}:2:{}: error: ", mistake.file, mistake.caret.size())),
                                HasSubstr(std::format("2 | {}\n      | {}", mistake.wrong_line, mistake.caret)));

    const Outcome ran = run(".", 2);
    EXPECT_EQ(ran.status, mistake.run_status);
    EXPECT_THAT(ran.err, shows_it);
    const Outcome checked = troupe({"check", "."});
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.err, shows_it);
    EXPECT_EQ(troupe({"check", ".", "--syntax"}).status, mistake.is_syntax ? 1 : 0);

    for (const std::string& json : {ran.out, troupe({"check", mistake.file, "--json"}).out}) {
        const Json error = Json::parse(json).at("errors").at(0);
        EXPECT_EQ(error.at("kind"), mistake.file.ends_with(".rhai") ? "compile" : "load");
        EXPECT_EQ(error.at("file"), mistake.file);
        EXPECT_EQ(error.at("line"), 2);
        EXPECT_EQ(error.at("column"), mistake.caret.size());
    }
}

std::vector<Mistake> mistakes() {
    return {
        {"SceneSyntax", "scenes/main.ron", "(", "entities: [@])", "           ^", 2, true},
        {"SceneComponent", "scenes/main.ron", "(entities: [(components:", R"({"Layr": ()})]))", " ^", 1, false},
        {"PrefabSyntax", "prefabs/Spare.ron", "(", "name: @)", "      ^", 1, true},
        {"ProjectSyntax", "project.ron", "(", "name: @)", "      ^", 2, true},
        {"ProjectField", "project.ron", "(", " relaod: Keep)", " ^", 1, false},
        {"ScriptSyntax", "scripts/spin.rhai", "fn update(dt) {", "let x = ; }", "        ^", 1, true},
    };
}

INSTANTIATE_TEST_SUITE_P(All, Malformed, ::testing::ValuesIn(mistakes()), ::testing::PrintToStringParamName());

using Failures = CliTest;

TEST_F(Failures, CheckListsEverySyntaxErrorOfEveryFile) {
    folder.write("a.rhai", "let a = ;\nlet b = 1;\nlet c = ;\n");
    folder.write("more/b.ron", "(entities: [");
    const Outcome outcome = troupe({"check", ".", "--syntax", "--json"});
    EXPECT_EQ(outcome.status, 1);
    const Json result = Json::parse(outcome.out);
    EXPECT_THAT(column(result.at("errors"), "file"), ElementsAre("a.rhai", "a.rhai", "more/b.ron"));
    EXPECT_TRUE(result.at("warnings").empty());
}

TEST_F(Failures, AClipFileIsCheckedWhereverItLiesAndCannotBeRun) {
    folder.write("project.ron", "()");
    folder.write("scenes/main.ron", "()");
    folder.write("art/hop.anim.ron", "(tracks: [");
    for (const char* path : {".", "art/hop.anim.ron"}) {
        const Json errors = Json::parse(troupe({"check", path, "--json"}).out).at("errors");
        EXPECT_THAT(column(errors, "file"), ElementsAre("art/hop.anim.ron")) << path;
    }
    EXPECT_THAT(troupe({"run", "art/hop.anim.ron", "--headless"}).err, HasSubstr("is a clip"));
}

TEST_F(Failures, AScriptPastItsSizeLimitCannotBeLoaded) {
    folder.write("project.ron", "(limits: (script_bytes: 4))");
    folder.write("a.rhai", "let a = 1;");
    EXPECT_THAT(column(report("a.rhai", 1, {}, 2).at("errors"), "message"), ElementsAre(HasSubstr("script_bytes")));
}

TEST_F(Failures, AnEndlessLoopOnAHundredThousandEntitiesIsPaused) {
    folder.write("a.rhai", "fn update(dt) { loop {} }");
    const Json result = report("a.rhai", 3, {"--count", "100000", "--show", "99999"}, 1);
    EXPECT_EQ(result.at("frames"), 3);
    EXPECT_THAT(column(result.at("entities").at(0).at("scripts"), "state"), ElementsAre("paused"));
    EXPECT_THAT(column(result.at("errors"), "message"), ElementsAre(HasSubstr("operations")));
    EXPECT_EQ(result.at("errors").at(0).at("count"), 100'000);
}

TEST_F(Failures, RunawaysOnManyThreadsShareOneLimitOfCommands) {
    folder.write("project.ron", "(limits: (commands: 200_000))");
    folder.write("a.rhai", R"(fn update() { loop { despawn("nobody"); } })");
    const auto peak_with = [&](const std::string& threads) {
        const Json result = report("a.rhai", 1, {"--count", "4096", "--threads", threads, "--show", "0"}, 1);
        EXPECT_THAT(column(result.at("errors"), "code"), ElementsAre("CommandLimit"));
        return result.at("stats").at("peak_rss_bytes").get<std::uint64_t>();
    };
    EXPECT_LT(peak_with("16"), 8 * peak_with("1"));
}

TEST_F(Failures, ACrowdThatPrintsAndThenFailsIsOneErrorRow) {
    folder.write("a.rhai", "let left = 3 + entity_index() % 2;\nfn update(dt) { left -= 1; print(6 / left); }");
    const Outcome outcome = run("a.rhai", 6, {"--count", "5000", "--realtime", "--show", "0"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(occurrences(outcome.err, "script paused"), 1);
    EXPECT_EQ(occurrences(outcome.err, ": error: "), 1);
    const Json errors = Json::parse(outcome.out).at("errors");
    ASSERT_EQ(errors.size(), 1);
    EXPECT_EQ(errors[0].at("kind"), "runtime");
    EXPECT_EQ(errors[0].at("code"), "DivisionByZero");
    EXPECT_EQ(errors[0].at("line"), 2);
    EXPECT_EQ(errors[0].at("entity"), "0");
    EXPECT_EQ(errors[0].at("count"), 5000);
}

using Signals = CliTest;

TEST_F(Signals, AnInterruptStopsCleanlyAndWritesTheReport) {
    folder.write("a.rhai", "print(`started`); fn update(dt) {}");
    const std::vector<std::pair<int, Arguments>> cases{{SIGINT, {"--headless"}}, {SIGTERM, {"--dt", "1e300"}}};
    for (auto [signal, arguments] : cases) {
        arguments.insert(arguments.begin(), {"run", "a.rhai", "--report", "-"});
        Process game{troupe_program(), arguments, folder.path()};
        ASSERT_TRUE(game.await("started"));
        const Outcome outcome = game.stop(signal);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_GE(Json::parse(outcome.out).at("frames"), 1);
    }
}

TEST_F(Signals, ARepeatedInterruptEndsAFrameThatWouldLastForHours) {
    folder.write("a.rhai", R"(let turns = 0;
        fn update() { for i in 0..turns { rotate_y(i); } turns = 1_000_000; if entity_index() == 0 { print("go"); } })");
    Process game{
        troupe_program(), {"run", "a.rhai", "--headless", "--count", "100000", "--threads", "1"}, folder.path()};
    ASSERT_TRUE(game.await("go"));
    for (int press = 0; press < 5; ++press) {
        std::this_thread::sleep_for(std::chrono::milliseconds{400});
        game.send(SIGINT);
    }
    ASSERT_TRUE(game.await("interrupted again"));
    EXPECT_EQ(game.finish().status, 2);
}

TEST_F(Signals, AClosedPipeFailsOnlyAReportThatGoesToIt) {
    folder.write("a.rhai", "fn update(dt) { print(dt); }");
    const auto status_with = [&](const std::string& destination) {
        const Arguments arguments{"run", "a.rhai", "--headless", "--frames", "3", "--report", destination};
        return Process{troupe_program(), arguments, folder.path(), Process::Output::ClosedPipe}.finish().status;
    };
    EXPECT_EQ(status_with("-"), 2);
    EXPECT_EQ(status_with("report.json"), 0);
    EXPECT_EQ(Json::parse(text_of(folder.path() / "report.json")).at("frames"), 3);
}

using LiveReload = CliTest;

TEST_F(LiveReload, EachChangeOfContentReloadsOnceHoweverItIsSaved) {
    const auto version = [](int number) { return std::format("print(`version {}`);", number); };
    const fs::path script = folder.write("a.rhai", version(1));
    Process game{troupe_program(), {"run", "a.rhai", "--headless", "--realtime", "--report", "-"}, folder.path()};
    ASSERT_TRUE(game.await("version 1"));

    folder.write("a.rhai", version(2));
    ASSERT_TRUE(game.await("version 2"));

    fs::rename(folder.write("a.rhai.tmp", version(3)), script);
    ASSERT_TRUE(game.await("version 3"));

    fs::rename(script, folder.path() / "a.rhai~");
    folder.write("a.rhai", version(4));
    ASSERT_TRUE(game.await("version 4"));

    const fs::file_time_type time = fs::last_write_time(script);
    folder.write("a.rhai", version(5));
    fs::last_write_time(script, time);
    ASSERT_TRUE(game.await("version 5"));

    const Outcome outcome = game.stop(SIGINT);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(occurrences(outcome.err, "debug: reloaded a.rhai"), 4);
    EXPECT_EQ(occurrences(outcome.out, R"("level": "debug")"), 4);
    EXPECT_EQ(occurrences(outcome.out, R"("level": "info")"), 5);
}

TEST_F(LiveReload, ATouchAndASwapFileReloadNothing) {
    folder.write("main.ron", R"((entities: [(components: {"Script": (source: "a.rhai")}),
                                            (components: {"Script": (source: "b.rhai")})]))");
    const fs::path touched = folder.write("a.rhai", "print(`first`);");
    folder.write("b.rhai", "");
    Process game{troupe_program(), {"run", "main.ron", "--headless", "--realtime"}, folder.path()};
    ASSERT_TRUE(game.await("first"));
    fs::last_write_time(touched, fs::file_time_type::clock::now());
    folder.write(".a.rhai.swp", "draft");
    // By the time that this later change has been applied, the earlier ones would have been.
    folder.write("b.rhai", "print(`second`);");
    ASSERT_TRUE(game.await("second"));
    EXPECT_EQ(occurrences(game.stop(SIGINT).err, "reloaded"), 1);
}

TEST_F(LiveReload, WithoutHeadlessFilesAreWatchedAndAMendedErrorIsStillListed) {
    folder.write("a.rhai", "let a = ;");
    Process game{troupe_program(), {"run", "a.rhai", "--report", "-"}, folder.path()};
    ASSERT_TRUE(game.await("a.rhai:1:9: error"));
    folder.write("a.rhai", "print(`mended`);");
    ASSERT_TRUE(game.await("mended"));

    const Outcome outcome = game.stop(SIGINT);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("no window"));
    const Json result = Json::parse(outcome.out);
    EXPECT_THAT(column(result.at("errors"), "kind"), ElementsAre("compile"));
    EXPECT_THAT(column(result.at("entities").at(0).at("scripts"), "state"), ElementsAre("running"));
}

} // namespace
} // namespace troupe::testing
