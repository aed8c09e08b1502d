#include "support/temp_folder.hpp"
#include "troupe/player/run_game.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

namespace troupe {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Commands : public ::testing::Test {
protected:
    ExitStatus run(const RunOptions& options) {
        return run_game(options, [] { return false; }, out, err);
    }

    testing::TempFolder folder;
    std::ostringstream out;
    std::ostringstream err;
};

TEST_F(Commands, TheSummarySaysThatACrowdRunsInLanes) {
    const std::filesystem::path script = folder.write("gull.rhai", "fn update(dt) { rotate_y(dt); }");
    EXPECT_EQ(run({.path = script, .frames = 5, .count = 60}), ExitStatus::Success);
    EXPECT_THAT(err.str(), AllOf(HasSubstr("Ran 5 frames with 60 entities"),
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

} // namespace
} // namespace troupe
