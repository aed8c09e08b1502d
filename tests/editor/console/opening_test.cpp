// From a row of the Console or the Profiler to the line that it is about.

#include "editor/driver.hpp"
#include "support/variable.hpp"

#include <gtest/gtest.h>

namespace troupe::editor {
namespace {

/// Plays a script, with a `$VISUAL` that writes its arguments to a file.
class OpeningALine : public ::testing::Test {
protected:
    OpeningALine() {
        permissions(user.root() / "visual", std::filesystem::perms::owner_all);
        user.click("Play");
    }

    std::string arguments() {
        user.until([&] { return user.read("arguments").ends_with('\n'); });
        return user.read("arguments");
    }

    Driver user{{{"visual", "#!/bin/sh\necho \"$@\" >arguments\n"},
                 {"scenes/main.ron", R"((entities: [(components: {"Script": (source: "scripts/a.rhai")})]))"},
                 {"scripts/a.rhai", R"(let prices = [5, 3];
                    fn init() { print("open"); }
                    fn update(dt) {
                        prices.sort(|a, b| b - a);
                    })"}}};
    troupe::testing::Variable visual{"VISUAL", user.root() / "visual"};
};

TEST_F(OpeningALine, TakesADoubleClickInTheConsole) {
    user.double_click("Tools/Console/Row/open");
    EXPECT_EQ(arguments(), "+2 scripts/a.rhai\n");
}

TEST_F(OpeningALine, TakesAClickOnWhatKeepsAScriptOutOfLanes) {
    user.click("Tools/Profiler");
    const std::string lanes = "Tools/Profiler/Lanes/";
    user.click(lanes + user.shown_under(lanes).at(0));
    EXPECT_EQ(arguments(), "+4 scripts/a.rhai\n");
}

} // namespace
} // namespace troupe::editor
