#include "troupe/player/error_notice.hpp"
#include "troupe/player/frame_clock.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace troupe::player {
namespace {

constexpr double refresh = 1.0 / 60;

TEST(FrameClock, HidesJitterAndKeepsUpWithTheClock) {
    FrameClock clock;
    std::mt19937 random{1};
    std::uniform_real_distribution<double> lateness{0, 0.004};
    double woke = 0;
    double game_time = 0;
    for (int frame = 1; frame <= 2000; ++frame) {
        const double now = (frame * refresh) + lateness(random);
        const double dt = clock.tick(now - woke);
        woke = now;
        game_time += dt;
        if (frame > 20) {
            ASSERT_NEAR(dt, refresh, 0.0007) << frame;
        }
    }
    EXPECT_NEAR(game_time, woke, 0.005);
}

TEST(FrameClock, FollowsAChangeOfPaceAtOnceAndCapsAStall) {
    FrameClock clock;
    for (int frame = 0; frame < 20; ++frame) clock.tick(refresh);
    EXPECT_NEAR(clock.tick(2 * refresh), 2 * refresh, 1e-9);
    EXPECT_NEAR(clock.tick(refresh), refresh, 1e-9);
    EXPECT_NEAR(clock.tick(30), 0.1, 1e-9);
    EXPECT_NEAR(clock.tick(refresh), refresh, 1e-9);
    for (const double nonsense : {0.0, -1.0, std::nan("")}) EXPECT_GT(clock.tick(nonsense), 0);
}

TEST(FrameClock, StartsAndRestartsWithAnOrdinaryFrame) {
    FrameClock clock;
    EXPECT_DOUBLE_EQ(clock.tick(), refresh);
    clock.restart();
    EXPECT_DOUBLE_EQ(clock.tick(), refresh);
}

TEST(ErrorNotice, ShowsAFramesFirstErrorWithACountForAWhile) {
    ErrorNotice notice;
    EXPECT_EQ(notice.advance(1), "");
    notice.add({.message = "oops\nand more", .file = "a.rhai", .line = 3}, 5000);
    notice.add({.message = "another"}, 1);
    EXPECT_EQ(notice.advance(1), "a.rhai:3: oops (and 5,000 more errors)");
    EXPECT_NE(notice.advance(ErrorNotice::seconds_shown - 1), "");
    EXPECT_EQ(notice.advance(2), "");
    notice.add({.message = "another"}, 1);
    EXPECT_EQ(notice.advance(1), "another");
}

} // namespace
} // namespace troupe::player
