#include "cli/cli_test.hpp"

#include <format>
#include <map>

namespace troupe::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Workloads : public CliTest, public ::testing::WithParamInterface<std::string> {};

TEST_P(Workloads, EndWhereRhaiLeavesThemOnAnyExecutorAndThreadCount) {
    const Json expected = Json::parse(text_of("bench/workloads/expected.json"));
    const auto run_with = [&](Arguments flags) {
        flags.append_range(Arguments{"--count", expected.at("entities").dump(), "--show", "0,1,999"});
        return report(fs::absolute("bench/workloads") / (GetParam() + ".rhai"), expected.at("frames"), flags);
    };
    const Json first = run_with({"--threads", "1"});
    ASSERT_EQ(first.at("entities").size(), 3);
    for (const Json& entity : first.at("entities")) {
        const std::string name = entity.at("name");
        for (const auto& [field, wanted] : expected.at("workloads").at(GetParam()).at(name).items()) {
            const auto near = ::testing::DoubleNear(expected.at("tolerance").get<double>());
            EXPECT_THAT(entity.at(field).get<std::vector<double>>(),
                        ::testing::Pointwise(near, wanted.get<std::vector<double>>()))
                << field << " of " << name;
        }
    }
    EXPECT_EQ(run_with({"--threads", "2"}).at("state_hash"), first.at("state_hash"));
    for (const char* threads : {"1", "2"}) {
        const Json plain = run_with({"--threads", threads, "--no-batch"});
        EXPECT_EQ(plain.at("state_hash"), first.at("state_hash"));
        EXPECT_EQ(plain.at("stats").at("scripts").at(0).at("batched"), false);
    }
}

INSTANTIATE_TEST_SUITE_P(All, Workloads, ::testing::Values("spin", "bounce", "seek", "patrol", "inventory"),
                         [](const auto& workload) { return workload.param; });

using Running = CliTest;

TEST_F(Running, TheReportShowsTheTreeComponentsVariablesAndLog) {
    folder.write("project.ron", "()");
    folder.write("scenes/main.ron", R"((entities: [(
        name: "Door", prefab: "Cube", children: [(name: "Knob")],
        components: {"Transform": (translation: (0.1, 1, 0)), "Script": (source: "scripts/door.rhai"),
                     "Scripts": [(source: "scripts/door.rhai", enabled: false)]})]))");
    folder.write("scripts/door.rhai", R"(
        let time = 0.0; let parts = #{list: [1, (), "x"], at: vec3(0.1, 2, 3)};
        fn update(dt) { time += dt; if time == 1.0 { print("opening"); } })");
    const Json result = report(".", 3, {"--dt", "1/2"});

    EXPECT_EQ(result.at("frames"), 3);
    EXPECT_EQ(result.at("entity_count"), 2);
    const Json& door = result.at("entities").at(0);
    EXPECT_TRUE(door.at("parent").is_null());
    EXPECT_EQ(result.at("entities").at(1).at("parent"), "Door");
    EXPECT_EQ(door.at("position").dump(), "[0.1,1.0,0.0]");
    EXPECT_EQ(door.at("components").at("MeshRenderer").at("shape"), "Cube");
    EXPECT_EQ(door.at("scripts"), Json::parse(R"([
        {"source": "scripts/door.rhai", "state": "running",
         "variables": {"time": 1.5, "parts": {"list": [1, null, "x"], "at": [0.1, 2, 3]}}},
        {"source": "scripts/door.rhai", "state": "disabled", "variables": {}}])"));
    EXPECT_EQ(result.at("logs"), Json::parse(R"([
        {"frame": 2, "level": "info", "script": "scripts/door.rhai", "entity": "Door", "message": "opening"}])"));
    const Json& stats = result.at("stats");
    EXPECT_GT(stats.at("frame_ms_median"), 0);
    EXPECT_GE(stats.at("frame_ms_p99"), stats.at("frame_ms_median"));
    EXPECT_GT(stats.at("peak_rss_bytes"), 1'000'000);
    EXPECT_THAT(column(stats.at("scripts"), "source"), ElementsAre("scripts/door.rhai"));
}

TEST_F(Running, TheHashCoversVariablesAndTransforms) {
    folder.write("count.rhai", "let n = 0; fn update(dt) { n += 1; }");
    folder.write("move.rhai", "fn update(dt) { translate(1, 0, 0); }");
    for (const char* script : {"count.rhai", "move.rhai"}) {
        EXPECT_EQ(report(script, 2).at("state_hash"), report(script, 2).at("state_hash"));
        EXPECT_NE(report(script, 2).at("state_hash"), report(script, 3).at("state_hash"));
    }
}

TEST_F(Running, ShowListsInCreationOrderAndWarnsOfAnUnknownName) {
    folder.write("a.rhai", "");
    EXPECT_EQ(report("a.rhai", 1, {"--count", "1200"}).at("entities").size(), 1000);
    const Json result = report("a.rhai", 1, {"--count", "1200", "--show", "1100,nobody,3", "--show", "3"});
    EXPECT_THAT(column(result.at("entities"), "name"), ElementsAre("3", "1100"));
    EXPECT_THAT(column(result.at("logs"), "level"), ElementsAre("warn"));
    EXPECT_THAT(column(result.at("logs"), "message"), ElementsAre(HasSubstr("`nobody`")));
}

TEST_F(Running, NoFramesAndNoEntitiesAreBothARun) {
    folder.write("a.rhai", "print(1);");
    const Json unstarted = report("a.rhai", 0);
    EXPECT_EQ(unstarted.at("frames"), 0);
    EXPECT_EQ(unstarted.at("entity_count"), 1);
    EXPECT_TRUE(unstarted.at("logs").empty());
    EXPECT_EQ(report("a.rhai", 2, {"--count", "0"}).at("entity_count"), 0);
}

TEST_F(Running, TheReportIsValidJsonWhateverItHolds) {
    const std::string name = "bad \xff\x01\".RHAI";
    folder.write(name, R"(
        let zero = 0.0; let odd = [1.0 / zero, sqrt(-1.0)]; let deep = [];
        for level in 0..5000 { deep = [deep]; }
        print("\x00\x1b\t\"");)");
    const Json result = report(name, 1);
    const Json& script = result.at("entities").at(0).at("scripts").at(0);
    EXPECT_EQ(script.at("source"), "bad \uFFFD\x01\".RHAI");
    EXPECT_EQ(script.at("variables").at("odd").dump(), "[null,null]");
    EXPECT_THAT(column(result.at("logs"), "message"), ElementsAre(std::string("\0\x1b\t\"", 4)));
}

TEST_F(Running, LinesPastTheFirstHundredThousandAreCounted) {
    folder.write("a.rhai", R"(fn update(dt) { print("x"); })");
    const Outcome outcome = run("a.rhai", 21, {"--count", "5000"});
    EXPECT_EQ(occurrences(outcome.out, R"("message": "x")"), 100'000);
    EXPECT_TRUE(outcome.out.contains(R"("logs_dropped": 5000,)"));
    EXPECT_LT(occurrences(outcome.err, "\n"), 11'000);
}

TEST_F(Running, AReportReplacesItsFileAndLeavesRoomForASummary) {
    folder.write("a.rhai", "");
    const fs::path file = folder.write("report.json", std::string(100'000, '!'));
    const Outcome outcome = troupe({"run", "a.rhai", "--headless", "--frames=2", "--report", "report.json"});
    EXPECT_EQ(Json::parse(text_of(file)).at("frames"), 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr("Ran 2 frames with 1 entity and 0 errors."));
    EXPECT_EQ(run("a.rhai", 2).err, "");
}

TEST_F(Running, ALinkThatLeadsAwayIsFollowedOnlyWhereThereIsNoProject) {
    const fs::path real = folder.write("elsewhere/a.rhai", R"(print("ran");)");
    fs::create_directory(folder.path() / "game");
    fs::create_symlink(real, folder.path() / "game/a.rhai");
    EXPECT_THAT(column(report("game/a.rhai", 1).at("logs"), "message"), ElementsAre("ran"));

    folder.write("game/project.ron", "()");
    const Outcome refused = run("game/a.rhai", 1);
    EXPECT_NE(refused.status, 0);
    EXPECT_THAT(refused.err, HasSubstr("outside the project, through a symbolic link"));
}

TEST_F(Running, ChangesNothingInTheProject) {
    if (!std::string_view{TROUPE_ROOMS_LEFT_OUT}.empty()) GTEST_SKIP() << "the game uses nearly every room";
    fs::copy("examples/coin_run", folder.path(), fs::copy_options::recursive);
    const auto times = [&] {
        std::map<fs::path, fs::file_time_type> all{{folder.path(), fs::last_write_time(folder.path())}};
        for (const auto& entry : fs::recursive_directory_iterator{folder.path()}) all[entry] = entry.last_write_time();
        return all;
    };
    const auto before = times();
    EXPECT_EQ(run(".", 5, {"--realtime"}).status, 0);
    EXPECT_EQ(troupe({"check", "."}).status, 0);
    EXPECT_TRUE(times() == before);
}

using Documentation = CliTest;

std::vector<std::string> blocks_of(std::string_view page, std::string_view language) {
    const std::string fence = std::format("```{}\n", language);
    std::vector<std::string> blocks;
    for (std::size_t at = page.find(fence); at != std::string_view::npos; at = page.find(fence, at)) {
        at += fence.size();
        blocks.emplace_back(page.substr(at, page.find("```", at) - at));
    }
    return blocks;
}

TEST_F(Documentation, TheCheckFindsWhatIsShown) {
    const std::string page = text_of("docs/checking.md");
    const Arguments arguments{"-ec", "PATH=\"$0:$PATH\"\n" + blocks_of(page, "sh").at(0),
                              troupe_program().parent_path()};
    const Outcome outcome = Process{"sh", arguments, folder.path()}.finish();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(outcome.out.starts_with("status 1")) << outcome.out;
    EXPECT_TRUE(outcome.err.contains(blocks_of(page, "text").at(0))) << outcome.err;
}

TEST_F(Documentation, TheCommandsRunAndGiveTheReportThatIsShown) {
    const std::string page = text_of("docs/command-line.md");
    const std::vector<std::string> examples = blocks_of(page, "sh");
    ASSERT_FALSE(examples.empty());
    for (const std::string& commands : examples) {
        const Arguments arguments{"-ec", "PATH=\"$0:$PATH\"\n" + commands, troupe_program().parent_path()};
        const Outcome outcome = Process{"sh", arguments, folder.path()}.finish();
        EXPECT_EQ(outcome.status, 0) << commands << outcome.err;
    }

    const Json shown = Json::parse(blocks_of(page, "json").at(0));
    const Json real = Json::parse(text_of(folder.path() / "report.json"));
    for (const Json& difference : Json::diff(shown, real)) {
        const std::string path = difference.at("path");
        const bool may_vary = path == "/state_hash" || path.contains("ms_") || path.contains("rss");
        EXPECT_TRUE(may_vary && difference.at("op") == "replace") << difference.dump();
    }
}

} // namespace
} // namespace troupe::testing
