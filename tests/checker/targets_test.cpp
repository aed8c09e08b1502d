#include "support/temp_folder.hpp"
#include "troupe/checker/check_path.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

namespace troupe {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class CheckTargets : public ::testing::Test {
protected:
    ExitStatus check(const std::filesystem::path& path, bool syntax_only = false) {
        err.str("");
        return check_path({.path = folder.path() / path, .syntax_only = syntax_only}, out, err);
    }

    testing::TempFolder folder;
    std::ostringstream out;
    std::ostringstream err;
};

TEST_F(CheckTargets, CheckingASceneOrPrefabCompilesTheScriptsThatItUsesAndTheirModules) {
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

TEST_F(CheckTargets, CheckingRunsNothingAndAWarningIsNoFailure) {
    folder.write("a.rhai", "print(`ran`); loop {}\nfn update(a, b) {}");
    EXPECT_EQ(check(""), ExitStatus::Success);
    EXPECT_THAT(err.str(), AllOf(HasSubstr("a.rhai:2:"), HasSubstr("0 errors and 1 warning"), Not(HasSubstr("ran"))));
}

TEST_F(CheckTargets, CheckingReadsLuaToo) {
    folder.write("a.lua", "function update(dt) rotat_y(dt) end");
    folder.write("b.LUA", "\nx = = 1");
    EXPECT_EQ(check(""), ExitStatus::Errors);
    EXPECT_THAT(err.str(), AllOf(HasSubstr("a.lua:1:21: error"), HasSubstr("b.LUA:2:5: error")));
}

TEST_F(CheckTargets, AProjectInsideAFolderIsCheckedFromItsOwnRoot) {
    folder.write("games/one/project.ron", "()");
    folder.write("games/one/scenes/main.ron",
                 R"((entities: [(components: {"Script": (source: "scripts/spin.rhai")})]))");
    folder.write("games/one/scripts/spin.rhai", "");
    EXPECT_EQ(check(""), ExitStatus::Success) << err.str();
    folder.write("games/one/scripts/spin.rhai", "let = 1;");
    EXPECT_EQ(check(""), ExitStatus::Errors);
    EXPECT_THAT(err.str(), AllOf(HasSubstr("games/one/scripts/spin.rhai:1:5"), HasSubstr("1 error ")));
}

TEST_F(CheckTargets, AFolderWithNothingToCheckSaysSo) {
    EXPECT_EQ(check(""), ExitStatus::Success);
    EXPECT_THAT(err.str(), HasSubstr("no project, scene, prefab or script"));
}

} // namespace
} // namespace troupe
