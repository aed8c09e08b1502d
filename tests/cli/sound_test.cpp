#include "cli/cli_test.hpp"
#include "support/markdown.hpp"
#include "support/sounds.hpp"

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::uint32_t rate = 48'000;

class SoundCard : public CliTest {
protected:
    void SetUp() override {
        if (!TROUPE_PLAYS_SOUND) GTEST_SKIP() << "this build plays no sound";
        folder.write("sounds/beep.wav", wav_file(tone(440, 0.5, 2, 44'100), 44'100));
    }

    /// Arguments for `env`, which keep the program away from the machine's own sound server.
    [[nodiscard]] Arguments with_driver(const std::string& driver, const Arguments& command) const {
        Arguments arguments{"SDL_AUDIO_DRIVER=" + driver,
                            "SDL_AUDIO_DISK_OUTPUT_FILE=mix.raw",
                            "PULSE_SERVER=unix:none",
                            "DBUS_SESSION_BUS_ADDRESS=unix:path=none",
                            "DBUS_SYSTEM_BUS_ADDRESS=unix:path=none",
                            "HOME=" + folder.path().string()};
        arguments.append_range(command);
        return arguments;
    }

    Outcome play(const std::string& driver, const Arguments& flags) const {
        Arguments command{troupe_program(), "run", "--frames", "3", "--report", "-", "--data", "saves"};
        command.append_range(flags);
        return Process{"env", with_driver(driver, command), folder.path()}.finish();
    }

    [[nodiscard]] std::filesystem::path capture() const { return folder.path() / "mix.raw"; }

    [[nodiscard]] std::vector<float> captured() const {
        const std::string bytes = text_of(capture());
        std::vector<float> samples(bytes.size() / sizeof(float));
        if (!samples.empty()) std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
        return samples;
    }

    /// False if a minute passes first.
    [[nodiscard]] bool await_capture(std::size_t frames) const {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
        while (!exists(capture()) || file_size(capture()) < frames * 2 * sizeof(float)) {
            if (std::chrono::steady_clock::now() > deadline) return false;
            std::this_thread::sleep_for(std::chrono::milliseconds{5});
        }
        return true;
    }
};

TEST_F(SoundCard, TheMixHasTheRightPitchAndGainAndASignalEndsItCleanly) {
    std::vector<float> only_left;
    for (const float sample : tone(1'000, 0.5, 0.01, 8'000)) only_left.append_range(std::array{sample, 0.0F});
    folder.write("left.WAV", wav_file(only_left, 8'000, 2));
    const std::string calls =
        R"(set_bus_volume("Music", 0.5); play_sound("sounds/beep.wav", 0.5); play_music("left.WAV", 0.8);)";
    folder.write("a.rhai", "fn init() { " + calls + " }");
    folder.write("a.lua", "function init() " + calls + " end");

    for (const auto& [script, signal] : {std::pair{"a.rhai", SIGINT}, std::pair{"a.lua", SIGTERM}}) {
        SCOPED_TRACE(script);
        std::filesystem::remove(capture());
        const Arguments command{troupe_program(), "run", script, "--report", "-", "--data", "saves"};
        Process game{"env", with_driver("disk", command), folder.path()};
        ASSERT_TRUE(await_capture(rate * 3 / 10));
        const Outcome outcome = game.stop(signal);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr("format=F32LE channels=2 freq=48000"));
        EXPECT_THAT(column(Json::parse(outcome.out).at("sounds"), "path"), ElementsAre("sounds/beep.wav", "left.WAV"));

        const std::vector<float> samples = captured();
        const std::span tenth = std::span{samples}.subspan(rate * 2 * 2 / 10, rate * 2 / 10);
        const std::vector<float> left = channel_of(tenth, 0);
        const std::vector<float> right = channel_of(tenth, 1);
        EXPECT_NEAR(amplitude_at(440, left, rate), 0.25, 1e-4);
        EXPECT_NEAR(amplitude_at(440, right, rate), 0.25, 1e-4);
        EXPECT_NEAR(amplitude_at(1'000, left, rate), 0.2, 1e-4);
        EXPECT_NEAR(amplitude_at(1'000, right, rate), 0, 1e-4);
        EXPECT_NEAR(peak_of(right), 0.25, 1e-3) << "there is nothing else";
    }
}

TEST_F(SoundCard, NoneIsOpenedHeadlessOrForAGameThatPlaysNothing) {
    folder.write("loud.rhai", R"(fn init() { play_sound("sounds/beep.wav"); })");
    folder.write("quiet.rhai", "fn init() { stop_all_sounds(); }");
    EXPECT_EQ(Json::parse(play("disk", {"loud.rhai", "--headless", "--realtime"}).out).at("sounds").size(), 1);
    EXPECT_EQ(play("disk", {"quiet.rhai"}).status, 0);
    EXPECT_FALSE(exists(capture()));
}

TEST_F(SoundCard, WithNoneTheGameRunsSilentAfterOneNote) {
    folder.write("a.rhai", R"(fn update() { play_sound("sounds/beep.wav"); })");
    const Outcome outcome = play("pulseaudio", {"a.rhai"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const Json report = Json::parse(outcome.out);
    EXPECT_THAT(column(report.at("logs"), "message"), ElementsAre(HasSubstr("the game runs silent")));
    EXPECT_EQ(report.at("sounds").size(), 3);
}

TEST_F(SoundCard, TheReportListsSoManySoundsAndCountsTheRest) {
    folder.write("a.rhai", R"(fn update() { play_sound("sounds/beep.wav"); })");
    const Json crowded = report("a.rhai", 3, {"--count", "4000", "--show", "0"});
    EXPECT_EQ(crowded.at("sounds").size(), 10'000);
    EXPECT_EQ(crowded.at("sounds_dropped"), 2'000);
    EXPECT_EQ(crowded.at("sounds").at(63).at("skipped"), false);
    EXPECT_EQ(crowded.at("sounds").at(64).at("skipped"), true);
    EXPECT_EQ(crowded.at("sounds_playing").size(), 64);
    EXPECT_EQ(crowded.at("logs").size(), 1);
}

TEST_F(SoundCard, TheManualsCommandsMakeACaptureAndTheReportThatIsShown) {
    const std::string commands = "PATH=\"$0:$PATH\"\n" + code_blocks("docs/audio.md", "sh").at(0);
    const Arguments command{"sh", "-ec", commands, troupe_program().parent_path()};
    const Outcome outcome = Process{"env", with_driver("none", command), folder.path()}.finish();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_NEAR(peak_of(captured()), 0.25, 0.01);
    const Json real = Json::parse(text_of(folder.path() / "report.json"));
    const Json shown = Json::parse(code_blocks("docs/audio.md", "json").at(0));
    for (const auto& [key, value] : shown.items()) EXPECT_EQ(real.at(key), value);
}

} // namespace
} // namespace troupe::testing
