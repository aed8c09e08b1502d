#include "troupe/base/trig.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <numbers>
#include <random>

namespace troupe {
namespace {

/// How far `value` is from `exact`, in units in the last place of a double.
double ulps_from(long double exact, double value) {
    const double size = std::abs(static_cast<double>(exact));
    return static_cast<double>(std::abs(value - exact) / (std::nextafter(size, 2.0) - size));
}

double worst_ulps(double angle) {
    const SinCos<double> result = sin_cos(angle);
    const long double wide = angle;
    return std::max(ulps_from(std::sin(wide), result.sin), ulps_from(std::cos(wide), result.cos));
}

} // namespace

TEST(Trig, DoublesAreWithinOneUnitInTheLastPlace) {
    std::mt19937_64 random{1};
    for (const double reach : {1e-8, 1.0, 100.0, near_angle, 1e18}) {
        std::uniform_real_distribution<double> angles{-reach, reach};
        for (int i = 0; i < 10'000; ++i) {
            const double angle = angles(random);
            ASSERT_LE(worst_ulps(angle), 1.0) << std::hexfloat << angle;
        }
    }
}

TEST(Trig, AccuracyHoldsBesideTheZeros) {
    for (int quarter = 1; quarter < 600'000; quarter += 1 + (quarter / 1'000)) {
        ASSERT_LE(worst_ulps(quarter * (std::numbers::pi / 2)), 1.0) << quarter;
    }
}

TEST(Trig, FloatsAreWithinTheirStatedError) {
    std::mt19937_64 random{2};
    for (const float reach : {1.0F, near_angle_f, 1e9F}) {
        std::uniform_real_distribution<float> angles{-reach, reach};
        for (int i = 0; i < 10'000; ++i) {
            const float angle = angles(random);
            ASSERT_NEAR(sin_cos(angle).sin, std::sin(double{angle}), 2e-7) << angle;
            ASSERT_NEAR(sin_cos(angle).cos, std::cos(double{angle}), 2e-7) << angle;
        }
    }
}

TEST(Trig, ZeroIsExactAndWhatIsNotFiniteGivesNaN) {
    EXPECT_EQ(sin_cos(0.0).sin, 0.0);
    EXPECT_EQ(sin_cos(0.0).cos, 1.0);
    EXPECT_EQ(sin_cos(0.0F).cos, 1.0F);
    EXPECT_TRUE(std::isnan(sin_cos(std::numeric_limits<double>::infinity()).sin));
    EXPECT_TRUE(std::isnan(sin_cos(std::numeric_limits<float>::quiet_NaN()).cos));
}

} // namespace troupe
