#include "support/sounds.hpp"
#include "troupe/audio/mixer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <random>
#include <thread>

namespace troupe::testing {
namespace {

using audio::Mixer;

constexpr std::uint32_t mixing_rate = 48'000;
constexpr std::size_t ramp = 240;

std::shared_ptr<const SoundData> sound_of(std::vector<float> samples, std::uint32_t at = mixing_rate,
                                          std::uint32_t channels = 1) {
    return std::make_shared<const SoundData>(at, channels, std::move(samples));
}

class Mixing : public ::testing::Test {
protected:
    Mixer::Id start(Mixer::Start voice) {
        const Mixer::Id id = mixer.start(std::move(voice)).value();
        mixer.commit();
        return id;
    }

    std::vector<float> stereo(std::size_t frames) {
        std::vector<float> out(frames * 2, 9);
        mixer.render(out);
        return out;
    }

    std::vector<float> left(std::size_t frames) { return channel_of(stereo(frames), 0); }

    Mixer mixer{mixing_rate};
    /// Looped, it shows the gain.
    std::shared_ptr<const SoundData> steady = sound_of({1});
};

TEST_F(Mixing, GainIsExactAndVoicesAddUp) {
    start({.sound = sound_of({1, -0.5F, 0.25F}), .gain = 0.5F});
    EXPECT_EQ(stereo(4), (std::vector<float>{0.5F, 0.5F, -0.25F, -0.25F, 0.125F, 0.125F, 0, 0}));
    start({.sound = sound_of({0.25F, -0.25F}, mixing_rate, 2), .gain = 2});
    start({.sound = sound_of({0.5F, 0.5F})});
    EXPECT_EQ(stereo(2), (std::vector<float>{1, 0, 0.5F, 0.5F}));
}

TEST_F(Mixing, ALoopAtAnyRateIsTheSameToneWithNoSeam) {
    for (const std::uint32_t source : {8'000, 11'025, 22'050, 44'100, 48'000, 96'000, 192'000, 384'000}) {
        const double hertz = std::floor(std::min(source, mixing_rate) * 0.43 / 25) * 25;
        const Mixer::Id id = start({.sound = sound_of(tone(hertz, 0.5, 0.04, source), source), .loops = true});
        std::vector<float> error = left(4'800);
        std::ranges::transform(error, tone(hertz, 0.5, 0.1, mixing_rate), error.begin(), std::minus{});
        // The first samples have the silence before them in reach.
        EXPECT_LT(peak_of(std::span{error}.subspan(200)), 1e-4) << source;
        mixer.stop(id, 0);
        stereo(ramp);
    }
}

TEST_F(Mixing, WhatIsTooHighForTheOutputDoesNotFoldBack) {
    start({.sound = sound_of(tone(27'000, 1, 0.01, 192'000), 192'000), .loops = true});
    stereo(100);
    EXPECT_LT(peak_of(left(1'000)), 1e-4);
}

TEST(Mixer, TheSizeOfTheOutputsBuffersMakesNoDifference) {
    std::mt19937 random{1};
    for (int attempt = 0; attempt < 20; ++attempt) {
        const auto source = static_cast<std::uint32_t>(1'000 + (random() % 100'000));
        const std::uint32_t channels = 1 + (random() % 2);
        std::vector<float> samples((1 + (random() % 500)) * channels);
        for (float& sample : samples) sample = std::uniform_real_distribution<float>{-1, 1}(random);
        const Mixer::Start voice{.sound = sound_of(samples, source, channels), .loops = attempt % 2 == 0};
        const auto render = [&](std::size_t largest) {
            Mixer mixer{44'100};
            mixer.start(voice);
            mixer.commit();
            std::vector<float> out(2'000);
            for (std::span rest{out}; !rest.empty();) {
                const std::size_t size = std::min(rest.size(), 2 * (1 + (random() % largest)));
                mixer.render(rest.first(size));
                rest = rest.subspan(size);
            }
            return out;
        };
        EXPECT_EQ(render(5), render(5'000)) << source;
    }
}

TEST_F(Mixing, AResampledSoundLastsAsLongAndIsThenLetGo) {
    const auto sound = sound_of(std::vector<float>(80, 0.5F), 8'000);
    start({.sound = sound});
    const std::vector<float> out = left(600);
    EXPECT_NEAR(out[240], 0.5, 1e-5);
    EXPECT_NE(out[479], 0);
    EXPECT_EQ(peak_of(std::span{out}.subspan(480)), 0);
    EXPECT_EQ(sound.use_count(), 2) << "the renderer frees nothing";
    mixer.collect();
    EXPECT_EQ(sound.use_count(), 1);
}

TEST_F(Mixing, FadesAreStraightLinesFromTheLevelReached) {
    const Mixer::Id id = start({.sound = steady, .loops = true, .level = 0, .fade_in = 0.02});
    const std::vector<float> rising = left(480);
    EXPECT_EQ(rising[0], 0);
    EXPECT_NEAR(rising[240], 0.25, 1e-6);
    mixer.stop(id, 0.01);
    const std::vector<float> falling = left(500);
    EXPECT_NEAR(falling[0], 0.5, 1e-6);
    EXPECT_NEAR(falling[240], 0.25, 1e-6);
    EXPECT_EQ(falling[480], 0);
}

TEST_F(Mixing, NeitherAChangeOfGainNorAStopClicks) {
    const Mixer::Id id = start({.sound = steady, .loops = true});
    std::vector<float> out = left(10);
    mixer.set_gain(id, 0.5F);
    out.append_range(left(ramp + 1));
    EXPECT_EQ(out.back(), 0.5F);
    mixer.stop_all();
    out.append_range(left(ramp + 1));
    EXPECT_EQ(out.back(), 0);
    EXPECT_LT(largest_step(out), 0.003);
}

TEST_F(Mixing, AVoiceIsSilentBeforeItsCommitAndIfStoppedUnheard) {
    const Mixer::Id id = mixer.start({.sound = steady, .loops = true}).value();
    EXPECT_EQ(peak_of(left(10)), 0);
    mixer.commit();
    mixer.stop(id, 0);
    EXPECT_EQ(peak_of(left(10)), 0);
}

TEST_F(Mixing, ALoudSumIsTurnedDownRatherThanClippedAndThenRecovers) {
    const auto loud = sound_of(tone(200, 0.5, 0.1, mixing_rate));
    for (int voice = 0; voice < 4; ++voice) start({.sound = loud});
    EXPECT_LE(peak_of(left(480)), 1);
    const std::vector<float> out = left(2'400);
    EXPECT_NEAR(amplitude_at(200, out, mixing_rate), 1, 1e-3);
    EXPECT_LT(amplitude_at(600, out, mixing_rate), 1e-3);
    stereo(14'400);
    start({.sound = steady});
    EXPECT_EQ(left(1).front(), 1);
}

TEST_F(Mixing, ASampleThatIsNotFiniteNeverReachesTheOutput) {
    using Float = std::numeric_limits<float>;
    start({.sound = sound_of({Float::quiet_NaN(), Float::infinity(), 0.5F, Float::max()})});
    EXPECT_EQ(left(4), (std::vector<float>{0, 0, 0.5F, 1}));
}

TEST_F(Mixing, AFullMixerRefusesAndAnOldIdMissesItsSlotsNextVoice) {
    const Mixer::Id old = start({.sound = steady});
    for (std::size_t voice = 1; voice < Mixer::slot_count; ++voice) start({.sound = steady, .gain = 0});
    EXPECT_FALSE(mixer.start({.sound = steady}));
    stereo(1);
    mixer.collect();
    EXPECT_EQ(start({.sound = steady, .loops = true}).slot, old.slot);
    mixer.stop(old, 0);
    mixer.set_gain(old, 0);
    EXPECT_EQ(left(1).front(), 1);
}

TEST_F(Mixing, AnotherThreadMayRenderMeanwhile) {
    {
        const std::jthread renderer{[&](const std::stop_token& stop) {
            while (!stop.stop_requested()) EXPECT_LE(peak_of(stereo(64)), 1);
        }};
        for (int turn = 0; turn < 1'000; ++turn) {
            mixer.collect();
            const std::optional<Mixer::Id> id = mixer.start({.sound = steady, .loops = turn % 2 == 0});
            mixer.commit();
            if (id) mixer.set_gain(*id, 0.5F);
            if (turn % 8 == 0) mixer.stop_all();
        }
    }
    mixer.stop_all();
    stereo(ramp);
    mixer.collect();
    EXPECT_EQ(steady.use_count(), 1);
}

} // namespace
} // namespace troupe::testing
