#include "support/temp_folder.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/player/progress_meter.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

namespace troupe::player {
namespace {

class Progress : public ::testing::Test {
protected:
    using Kind = ProgressStep::Kind;

    void start(ProgressMeter::Style style) {
        meter = std::make_unique<ProgressMeter>(stream, style);
        meter->also_show(
            [this](std::string_view text, std::optional<float> fraction) { shown.emplace_back(text, fraction); });
    }

    /// That many steps, each of which takes so long.
    void work(const ProgressStep& step, int count, int milliseconds) {
        for (int done = 0; done < count; ++done) {
            meter->take(step, now);
            now += std::chrono::milliseconds{milliseconds};
        }
    }

    std::ostringstream stream;
    std::unique_ptr<ProgressMeter> meter;
    std::vector<std::pair<std::string, std::optional<float>>> shown;
    ProgressMeter::Clock::time_point now;
};

TEST_F(Progress, QuickWorkIsNeverMentionedHoweverOftenItComes) {
    start(ProgressMeter::Style::Terminal);
    work({Kind::ReadScene, "a.ron", 1'000'000}, 1, 400);
    for (int frame = 0; frame < 1'000; ++frame) {
        meter->rest();
        work({Kind::BakeTile}, 3, 10);
    }
    EXPECT_EQ(stream.str(), "");
    EXPECT_THAT(shown, ::testing::IsEmpty());
}

TEST_F(Progress, ALongLoadGivesAFewLinesAndAFraction) {
    start(ProgressMeter::Style::Lines);
    work({Kind::ReadScene, "a.ron", 50'000'000}, 1, 1'000);
    work({Kind::CountEntities, "a.ron", 4'000}, 1, 1);
    work({Kind::MakeEntity}, 4'000, 1);
    EXPECT_EQ(stream.str(), "Reading a.ron\n"
                            "Loading a.ron: 1,000 of 4,000 entities\n"
                            "Loading a.ron: 3,000 of 4,000 entities\n");
    EXPECT_EQ(shown.front().second, std::nullopt);
    EXPECT_GT(shown.back().second, 0.5F);
}

TEST_F(Progress, ATerminalsLineCountsOnOverSlowFramesAndIsErased) {
    start(ProgressMeter::Style::Terminal);
    for (int frame = 0; frame < 2; ++frame) {
        work({Kind::BakeTile}, 3, 100);
        meter->rest();
    }
    EXPECT_THAT(stream.str(),
                ::testing::AllOf(::testing::HasSubstr("Baking the navmesh: 6 tiles"), ::testing::EndsWith("\r\x1b[K")));
}

TEST_F(Progress, ASceneReportsEachOfItsEntities) {
    const troupe::testing::TempFolder folder;
    folder.write("a.ron", "(entities: [(), ()])");
    App app;
    app.add_module<AssetModule>(folder.path());
    std::vector<std::pair<Kind, std::uint64_t>> steps;
    app.insert_resource<ProgressListener>().on_step = [&](const ProgressStep& step) {
        steps.emplace_back(step.kind, step.amount);
    };
    ASSERT_TRUE(load_scene(app, "a.ron"));
    EXPECT_EQ(steps,
              (decltype(steps){
                  {Kind::ReadScene, 20}, {Kind::CountEntities, 2}, {Kind::MakeEntity, 0}, {Kind::MakeEntity, 0}}));
}

} // namespace
} // namespace troupe::player
