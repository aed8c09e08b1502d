#include "support/temp_folder.hpp"
#include "troupe/assets/project.hpp"
#include "troupe/authoring/create_project.hpp"
#include "troupe/authoring/lua_definitions.hpp"
#include "troupe/base/file.hpp"
#include "troupe/checker/check_path.hpp"
#include "troupe/player/run_game.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace troupe {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class NewProject : public ::testing::Test {
protected:
    testing::TempFolder folder;
    std::ostringstream out;
    std::ostringstream err;
};

TEST_F(NewProject, ItTakesItsFoldersNameAndRuns) {
    const std::filesystem::path root = folder.path() / "deep" / "a \"b\" \\ {c}\n";
    ASSERT_EQ(create_project(root / "", {}, err), ExitStatus::Success);
    Diagnostics problems;
    const Project project = load_project(root, problems).value();
    EXPECT_EQ(project.name, root.filename());
    EXPECT_EQ(project.reload, Project::Reload::Keep);
    EXPECT_EQ(check_path({.path = root}, out, err), ExitStatus::Success);
    EXPECT_EQ(run_game({.path = root, .frames = 2}, [] { return false; }, out, err), ExitStatus::Success);
    EXPECT_THAT(err.str(), HasSubstr("Spinner: spinning at 1.5"));
}

TEST_F(NewProject, ItNeedsAnEmptyFolder) {
    const std::filesystem::path file = folder.write(".notes", "mine");
    EXPECT_EQ(create_project(folder.path(), {}, err), ExitStatus::Refused);
    EXPECT_EQ(create_project(file, {}, err), ExitStatus::Refused);
    EXPECT_THAT(err.str(), HasSubstr("not empty"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 1);
}

TEST_F(NewProject, ItHasDefinitionsThatAreNoScriptAndCanBeRefreshed) {
    ASSERT_EQ(create_project(folder.path(), {}, err), ExitStatus::Success);
    const auto text_of = [&](const char* name) { return read_file(folder.path() / name, SIZE_MAX).value(); };
    const std::string definitions = text_of("troupe.d.lua");
    EXPECT_THAT(definitions, AllOf(StartsWith("---@meta"), HasSubstr("function rotate_y(")));
    EXPECT_EQ(nlohmann::json::parse(text_of(".luarc.json")).at("workspace.library").at(0), "troupe.d.lua");
    EXPECT_THAT(text_of("AGENTS.md"), HasSubstr("troupe check"));

    folder.write("troupe.d.lua", "stale = = 1");
    folder.write(".luarc.json", "{}");
    EXPECT_EQ(check_path({.path = folder.path()}, out, err), ExitStatus::Success);
    EXPECT_THAT(err.str(), HasSubstr("0 errors and 0 warnings"));
    EXPECT_EQ(authoring::refresh_lua_definitions(folder.path() / "scripts", {}, err), ExitStatus::Success);
    EXPECT_EQ(text_of("troupe.d.lua"), definitions);
    EXPECT_EQ(text_of(".luarc.json"), "{}");
}

TEST_F(NewProject, AProjectWithoutDefinitionsIsNotGivenAny) {
    folder.write("project.ron", "()");
    EXPECT_EQ(authoring::refresh_lua_definitions(folder.path(), {}, err), ExitStatus::Success);
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "troupe.d.lua"));
}

} // namespace
} // namespace troupe
