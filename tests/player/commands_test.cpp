#include "support/temp_folder.hpp"
#include "troupe/assets/project.hpp"
#include "troupe/player/commands.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

namespace troupe {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Commands : public ::testing::Test {
protected:
    ExitStatus run(const RunOptions& options) {
        return run_game(options, [] { return false; }, out, err);
    }

    ExitStatus check(const std::filesystem::path& path, bool syntax_only = false) {
        err.str("");
        return check_path({.path = folder.path() / path, .syntax_only = syntax_only}, out, err);
    }

    testing::TempFolder folder;
    std::ostringstream out;
    std::ostringstream err;
};

TEST_F(Commands, TheDemoChecksCleanAndRunsItsCrowdInLanes) {
    if (std::string_view{TROUPE_ROOMS_LEFT_OUT}.contains("/objects/")) GTEST_SKIP() << "its scenery is script objects";
    EXPECT_EQ(check_path({.path = "examples/demo"}, out, err), ExitStatus::Success);
    EXPECT_EQ(run({.path = "examples/demo", .frames = 5}), ExitStatus::Success);
    EXPECT_THAT(err.str(), AllOf(HasSubstr("0 errors and 0 warnings"), HasSubstr("Ran 5 frames with 215 entities"),
                                 ::testing::ContainsRegex("gull.rhai +60 instances +[0-9.]+ ms  batched")));
    EXPECT_EQ(out.str(), "");
}

TEST_F(Commands, AnInterruptEndsTheRunBetweenFrames) {
    int asked = 0;
    const RunOptions options{.path = folder.write("a.rhai", "fn update(dt) {}"), .report = "-"};
    EXPECT_EQ(run_game(options, [&] { return ++asked > 3; }, out, err), ExitStatus::Success);
    EXPECT_THAT(out.str(), HasSubstr(R"("frames": 3,)"));
}

TEST_F(Commands, AReportThatCannotBeWrittenIsARefusal) {
    out.setstate(std::ios::badbit);
    EXPECT_EQ(run({.path = folder.write("a.rhai", ""), .frames = 1, .report = "-"}), ExitStatus::Refused);
    EXPECT_THAT(err.str(), HasSubstr("cannot write the report to standard output"));
}

TEST_F(Commands, ANewProjectTakesItsFoldersNameAndRuns) {
    const std::filesystem::path root = folder.path() / "deep" / "a \"b\" \\ {c}\n";
    ASSERT_EQ(create_project(root / "", err), ExitStatus::Success);
    Diagnostics problems;
    const Project project = load_project(root, problems).value();
    EXPECT_EQ(project.name, root.filename());
    EXPECT_EQ(project.reload, Project::Reload::Keep);
    EXPECT_EQ(check(root), ExitStatus::Success);
    EXPECT_EQ(run({.path = root, .frames = 2}), ExitStatus::Success);
    EXPECT_THAT(err.str(), HasSubstr("Spinner: spinning at 1.5"));
}

TEST_F(Commands, ANewProjectNeedsAnEmptyFolder) {
    const std::filesystem::path file = folder.write(".notes", "mine");
    EXPECT_EQ(create_project(folder.path(), err), ExitStatus::Refused);
    EXPECT_EQ(create_project(file, err), ExitStatus::Refused);
    EXPECT_THAT(err.str(), HasSubstr("not empty"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 1);
}

TEST_F(Commands, CheckingASceneOrPrefabCompilesTheScriptsThatItUsesAndTheirModules) {
    folder.write("project.ron", "()");
    folder.write("scenes/main.ron", R"((entities: [(prefab: "Door")]))");
    folder.write("prefabs/Door.ron", R"((components: {"Scripts": [(source: "door.rhai")]}))");
    folder.write("door.rhai", R"(import "hinge" as hinge;)");
    folder.write("hinge.rhai", "let = 1;");
    folder.write("unused.rhai", "let = 1;");
    for (const char* path : {"scenes/main.ron", "prefabs/Door.ron", "door.rhai"}) {
        EXPECT_EQ(check(path), ExitStatus::Errors) << path;
        EXPECT_THAT(err.str(), AllOf(HasSubstr("hinge.rhai:1:5"), Not(HasSubstr("unused"))));
        EXPECT_EQ(check(path, true), ExitStatus::Success) << path;
    }
    EXPECT_EQ(check(""), ExitStatus::Errors);
    EXPECT_THAT(err.str(), AllOf(HasSubstr("unused.rhai:1:5"), HasSubstr("2 errors")));
}

TEST_F(Commands, CheckingRunsNothingAndAWarningIsNoFailure) {
    folder.write("a.rhai", "print(`ran`); loop {}\nfn update(a, b) {}");
    EXPECT_EQ(check(""), ExitStatus::Success);
    EXPECT_THAT(err.str(), AllOf(HasSubstr("a.rhai:2:"), HasSubstr("0 errors and 1 warning"), Not(HasSubstr("ran"))));
}

TEST_F(Commands, CheckingReadsLuaToo) {
    folder.write("a.lua", "function update(dt) rotat_y(dt) end");
    folder.write("b.LUA", "\nx = = 1");
    EXPECT_EQ(check(""), ExitStatus::Errors);
    EXPECT_THAT(err.str(), AllOf(HasSubstr("a.lua:1:21: error"), HasSubstr("b.LUA:2:5: error")));
}

TEST_F(Commands, AProjectInsideAFolderIsCheckedFromItsOwnRoot) {
    ASSERT_EQ(create_project(folder.path() / "games/one", err), ExitStatus::Success);
    EXPECT_EQ(check(""), ExitStatus::Success) << err.str();
    folder.write("games/one/scripts/spin.rhai", "let = 1;");
    EXPECT_EQ(check(""), ExitStatus::Errors);
    EXPECT_THAT(err.str(), AllOf(HasSubstr("games/one/scripts/spin.rhai:1:5"), HasSubstr("1 error ")));
}

TEST_F(Commands, AFolderWithNothingToCheckSaysSo) {
    EXPECT_EQ(check(""), ExitStatus::Success);
    EXPECT_THAT(err.str(), HasSubstr("no project, scene, prefab or script"));
}

} // namespace
} // namespace troupe
