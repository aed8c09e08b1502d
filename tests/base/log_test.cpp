#include "troupe/base/log.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>

namespace troupe {

TEST(Log, EachListenerHearsWhatFollowsItsArrivalInOrder) {
    Log log;
    std::vector<std::string> heard;
    log.write({.message = "unheard"});
    log.on_line([&](const LogLine& line) { heard.push_back(std::format("{} {}", name_of(line.level), line.message)); });
    log.on_line([&](const LogLine& line) { heard.emplace_back(line.channel); });
    log.on_problem([&](const Diagnostic& problem, std::string_view entity, std::uint64_t count) {
        heard.push_back(std::format("{} {} {}", problem.code, entity, count));
    });
    log.write({.level = LogLevel::Warn, .channel = "script", .message = "paused"});
    log.report({.code = "DivisionByZero"}, "Trap", 3);
    EXPECT_THAT(heard, ::testing::ElementsAre("warn paused", "script", "DivisionByZero Trap 3"));
}

TEST(Log, AListenerMayAskWhichEntityAProblemBefell) {
    Log log;
    std::vector<Entity> heard;
    log.on_problem([&](const Diagnostic&, std::string_view, std::uint64_t, Entity id) { heard.push_back(id); });
    log.report({}, "Twin", 1, Entity{7});
    log.report({}, "Twin");
    EXPECT_THAT(heard, ::testing::ElementsAre(Entity{7}, Entity{}));
}

} // namespace troupe
