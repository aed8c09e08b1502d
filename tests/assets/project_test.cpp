#include "troupe/assets/project.hpp"

#include "assets/test_project.hpp"
#include "troupe/assets/check_files.hpp"
#include "troupe/base/file.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::StartsWith;

class ProjectFile : public ::testing::Test, protected TestProject {
protected:
    std::expected<Project, Diagnostic> read(std::string_view text) {
        folder.write("project.ron", text);
        return load_project(folder.path(), problems);
    }
};

TEST_F(ProjectFile, TheRootIsTheNearestFolderUpwardThatHasOne) {
    const std::filesystem::path script = folder.write("game/inner/scripts/a.rhai", "");
    EXPECT_EQ(find_project_root(script), script.parent_path());
    EXPECT_EQ(find_project_root(folder.path() / "game/"), folder.path() / "game");
    folder.write("project.ron", "()");
    folder.write("game/project.ron", "()");
    EXPECT_EQ(find_project_root(script), folder.path() / "game");
    EXPECT_EQ(find_project_root(folder.path() / "game/inner/../.."), folder.path());
}

TEST_F(ProjectFile, WithoutOneAFolderHasTheDefaults) {
    const Project defaults{.name = folder.path().filename().string()};
    EXPECT_EQ(load_project(folder.path(), problems), defaults);
    EXPECT_EQ(read("()"), defaults);
    EXPECT_THAT(problems, IsEmpty());
}

TEST_F(ProjectFile, BadSyntaxOrANewerVersionIsRefused) {
    EXPECT_EQ(read("(name: )").error().code, "RonSyntax");
    EXPECT_EQ(read("[]").error().code, "BadValue");
    EXPECT_THAT(read("(version: 7)").error().message, StartsWith("this project file has version 7"));
}

TEST_F(ProjectFile, AMistakeIsReportedAndTheRestIsRead) {
    const Project project = read(R"((
main_scen: "a.ron",
reload: Kep,
limits: (operatons: 1, call_depth: 5, entities: 1_048_576),
main_scene: 3,
))")
                                .value();
    EXPECT_EQ(project.limits, (Limits{.call_depth = 5}));
    EXPECT_THAT(summarise(problems), ElementsAre("project.ron:2:1 UnknownField did you mean `main_scene`?",
                                                 "project.ron:3:9 BadValue did you mean `Keep`?",
                                                 "project.ron:4:10 UnknownField did you mean `operations`?",
                                                 "project.ron:5:13 BadValue", "project.ron:4:49 BadValue"));
}

TEST_F(ProjectFile, AnUnknownKeyButtonOrAxisGetsTheNearestName) {
    ASSERT_TRUE(read(R"((buttons: {"jump": ["Space", "w", "Shift"]},
axes: {"steer": (left: ["ArowLeft"], x: "gamepad_lef_x", y: "left_y")}))"));
    EXPECT_THAT(summarise(problems), ElementsAre("project.ron:1:30 UnknownInput did you mean `KeyW`?",
                                                 "project.ron:1:35 UnknownInput did you mean `ShiftLeft`?",
                                                 "project.ron:2:25 UnknownInput did you mean `ArrowLeft`?",
                                                 "project.ron:2:41 UnknownInput did you mean `gamepad_left_x`?"));
}

TEST_F(ProjectFile, TheMainSceneFollowsItsUid) {
    folder.write("levels/one.ron", "()");
    folder.write("levels/one.ron.meta", R"((uid: "1a"))");
    EXPECT_EQ(read(R"((main_scene: (path: "scenes/main.ron", uid: "1a")))").value().main_scene, "levels/one.ron");
}

/// A project made of the pages' fenced blocks, each of which names its file in a comment on its first line.
class Manual : public ::testing::Test, protected TestProject {
protected:
    void SetUp() override {
        std::string page;
        for (const char* path : {"docs/files.md", "docs/scenes.md", "docs/limits.md"})
            page += read_file(path, 1U << 20U).value();
        for (std::size_t fence = page.find("```"); fence != std::string::npos;) {
            const std::size_t start = page.find('\n', fence) + 1;
            const std::size_t end = page.find("```", start);
            const std::string block = page.substr(start, end - start);
            fence = page.find("```", end + 3);
            // JSON has no comments. The tests of the command line play that one.
            if (block.starts_with('{')) continue;
            ASSERT_THAT(block, StartsWith("// "));
            folder.write(block.substr(3, block.find('\n') - 3), block);
        }
    }
};

TEST_F(Manual, EveryExamplePassesAFullCheck) {
    EXPECT_THAT(summarise(check_project_files(app, CheckDepth::Full)), IsEmpty());
}

TEST_F(Manual, TheProjectsAreReadAsWritten) {
    EXPECT_EQ(load_project(folder.path(), problems),
              (Project{.name = "Coin Run",
                       .reload = Project::Reload::Keep,
                       .resolution = {1280, 720},
                       .buttons = {{"jump", {"Space", "gamepad_south"}}},
                       .axes = {{"steer", {.left = {"KeyA"}, .right = {"KeyD"}, .x = "gamepad_left_x"}}},
                       .limits = {.operations = 20'000'000}}));
    EXPECT_EQ(load_project(folder.path() / "defaults", problems).value().limits, Limits{});
    EXPECT_THAT(summarise(problems), IsEmpty());
}

TEST_F(Manual, TheScenesLoadAsDescribed) {
    load_prefabs(app);
    ASSERT_TRUE(load_scene(app, "scenes/main.ron"));
    ASSERT_TRUE(load_scene(app, "scenes/moved.ron"));
    EXPECT_THAT(summarise(problems), IsEmpty());
    EXPECT_THAT(names(),
                ElementsAre("Door", "Door/Knob", "Coin", "Coin/Glint", "Hidden coin", "Hidden coin/Glint", "Gate"));
    const Script& gate = *app.scene().get<const Script>(app.scene().find("Gate"));
    EXPECT_EQ(app.resource<AssetServer>()->load(gate.source).path(), "scripts/door.rhai");
}

} // namespace
} // namespace troupe::testing
