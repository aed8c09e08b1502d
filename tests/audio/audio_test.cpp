#include "support/markdown.hpp"
#include "support/sounds.hpp"
#include "support/test_game.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/audio/audio.hpp"
#include "troupe/audio/audio_module.hpp"
#include "troupe/audio/audio_player.hpp"
#include "troupe/importers/importers_module.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

constexpr std::uint32_t rate = 6'000;
constexpr std::size_t frames_a_step = rate / 60;

/// A second of one value, so that the mix shows its gain.
std::string steady_file(float level) {
    return wav_file(std::vector<float>(rate, level), rate);
}

struct Speaker {
    SoundOutput::Render render;
    int opened = 0;
    bool is_broken = false;
};

class TestOutput final : public SoundOutput {
public:
    explicit TestOutput(Speaker& speaker) : speaker_(&speaker) {}
    ~TestOutput() override { speaker_->render = nullptr; }

    [[nodiscard]] std::uint32_t sample_rate() const override { return rate; }
    std::expected<void, std::string> open(Render render) override {
        ++speaker_->opened;
        if (speaker_->is_broken) return std::unexpected{"it is unplugged"};
        speaker_->render = std::move(render);
        return {};
    }

private:
    Speaker* speaker_;
};

class Sounds : public ::testing::Test {
protected:
    Sounds() {
        game.app.add_module<ImportersModule>();
        game.app.add_module<AudioModule>();
        audio().set_output(std::make_unique<TestOutput>(speaker));
        game.folder.write("half.wav", steady_file(0.5F));
        game.folder.write("eighth.wav", steady_file(0.125F));
    }

    Audio& audio() { return *game.app.resource<Audio>(); }

    /// Steps the game with the output in time, and gives the last sample.
    float listen(int steps = 1) {
        std::vector<float> out(frames_a_step * 2);
        for (int step = 0; step < steps; ++step) {
            game.step();
            if (speaker.render) speaker.render(out);
        }
        return out.back();
    }

    Speaker speaker;
    TestGame game;
};

TEST_F(Sounds, TheOutputIsOpenedForTheFirstSoundWhichIsHeardWhole) {
    listen(3);
    EXPECT_EQ(speaker.opened, 0);
    audio().play({.sound = AssetRef<SoundData>::from_memory("tick", {rate, 1, {0.5F}})});
    game.step();
    ASSERT_EQ(speaker.opened, 1);
    std::vector<float> out(4);
    speaker.render(out);
    EXPECT_THAT(out, ElementsAre(0.5F, 0.5F, 0, 0));
}

TEST_F(Sounds, WithABrokenOutputTheGameRunsSilentAfterOneNote) {
    speaker.is_broken = true;
    game.spawn_scripted("a.rhai", R"(fn update() { play_sound("half.wav"); })");
    listen(3);
    EXPECT_EQ(speaker.opened, 1);
    EXPECT_THAT(game.warnings(), ElementsAre("the game runs silent: it is unplugged"));
    EXPECT_THAT(audio().playing(), SizeIs(3));
}

TEST_F(Sounds, BusesScaleWhatIsPlayingAndWhatIsToCome) {
    audio().play({.sound = "half.wav", .volume = 0.5});
    audio().set_bus_volume("Ui", 2);
    audio().play({.sound = "eighth.wav", .bus = "Ui"});
    EXPECT_EQ(listen(), 0.5F);
    audio().set_bus_volume("Sfx", 0);
    EXPECT_EQ(listen(), 0.25F);
    audio().set_bus_volume("Master", 0.5);
    EXPECT_EQ(listen(), 0.125F);
}

TEST_F(Sounds, ATrackReplacesTheLastUnlessThatIsFadingOut) {
    audio().play_music({.sound = "half.wav"});
    EXPECT_EQ(listen(), 0.5F);
    audio().play_music({.sound = "eighth.wav"});
    EXPECT_EQ(listen(70), 0.125F);
    audio().stop_music(1);
    audio().play_music({.sound = "half.wav"}, 1);
    EXPECT_NEAR(listen(30), (0.5 + 0.125) / 2, 0.01);
    EXPECT_EQ(listen(31), 0.5F);
    EXPECT_THAT(audio().playing(), SizeIs(1));
}

TEST_F(Sounds, AllStopThoughTheOutputHasFallenBehind) {
    audio().play({.sound = "half.wav"});
    listen();
    game.step(70);
    EXPECT_THAT(audio().playing(), IsEmpty());
    EXPECT_EQ(listen(), 0.5F);
    audio().stop_all();
    EXPECT_EQ(listen(), 0);
}

TEST_F(Sounds, ALoopFollowsItsFileAndOutlastsABrokenSave) {
    audio().loop({.sound = "half.wav"});
    audio().play({.sound = "half.wav", .volume = 0.5});
    EXPECT_EQ(listen(), 0.75F);
    game.rewrite("half.wav", steady_file(0.125F).substr(0, 1'000));
    EXPECT_EQ(listen(2), 0.75F);
    EXPECT_THAT(game.warnings(), ElementsAre(HasSubstr("`half.wav`: it is cut short")));
    game.rewrite("half.wav", steady_file(0.125F));
    EXPECT_EQ(listen(), 0.375F) << "a one-shot finishes as it began";
}

TEST_F(Sounds, ACrowdIsHeldToTheVoiceLimitAndSparesMusicAndLoops) {
    audio().play_music({.sound = "eighth.wav"});
    audio().loop({.sound = "eighth.wav"});
    game.spawn_crowd("a.rhai", R"(fn update() { play_sound("half.wav", 1.0 / 128.0); })", 200);
    int skipped = 0;
    audio().on_play([&](const Audio::Status& sound) { skipped += sound.skipped ? 1 : 0; });
    EXPECT_EQ(listen(10), 0.5F);
    EXPECT_EQ(skipped, 10 * (200 - 64));
    EXPECT_THAT(game.warnings(), ElementsAre(HasSubstr("limit of 64 sounds")));
}

TEST_F(Sounds, MusicWaitsForAnOutputThatHasStalled) {
    for (int step = 0; step < 10; ++step) {
        for (int sound = 0; sound < 64; ++sound) audio().play({.sound = "half.wav", .volume = 0});
        game.step();
    }
    audio().play_music({.sound = "eighth.wav"});
    EXPECT_EQ(listen(2), 0.125F);
}

TEST_F(Sounds, ResetLeavesSilenceAndTheSamePicksToCome) {
    const Entity drum = game.scene().spawn("Drum").value();
    game.scene().insert(drum, AudioPlayer{.clips = {"half.wav", "eighth.wav"}});
    const auto picks = [&] {
        for (int hit = 0; hit < 16; ++hit) audio().play_clip_of(drum);
        std::string heard;
        for (const Audio::Status& sound : audio().playing()) heard += std::format("{} {};", sound.path, sound.gain);
        return heard;
    };
    const std::string first = picks();
    EXPECT_TRUE(first.contains("half") && first.contains("eighth"));
    audio().play_music({.sound = "half.wav"});
    audio().set_bus_volume("Master", 0.5);
    listen();

    audio().reset();
    std::vector<float> out(frames_a_step * 2);
    speaker.render(out);
    EXPECT_EQ(out.back(), 0) << "with no further step";
    EXPECT_EQ(picks(), first);
}

TEST_F(Sounds, ASoundFromAHostIsCheckedToo) {
    for (const SoundData& bad :
         {SoundData{}, SoundData{0, 1, {1}}, SoundData{rate, 0, {1}}, SoundData{rate, 3, {1, 1, 1}}}) {
        audio().loop({.sound = AssetRef<SoundData>::from_memory("made", bad)});
    }
    EXPECT_THAT(audio().playing(), IsEmpty());
    EXPECT_THAT(game.warnings(), ElementsAre(HasSubstr("made: a sound needs")));
}

TEST_F(Sounds, EndlessMissingNamesAreCutOffAndRealFilesStillPlay) {
    for (int name = 0; name < 1'100; ++name) audio().play({.sound = std::format("{}.wav", name)});
    audio().play({.sound = "half.wav"});
    EXPECT_EQ(listen(), 0.5F);
    EXPECT_THAT(game.warnings(), SizeIs(1'025));
}

TEST_F(Sounds, RemovingTheModuleClosesTheOutput) {
    audio().loop({.sound = "half.wav"});
    listen();
    ASSERT_TRUE(game.app.remove_module("audio"));
    EXPECT_FALSE(speaker.render);
    const Entity caller = game.spawn_scripted("a.rhai", R"(fn init() { play_sound("half.wav"); })");
    game.step();
    ASSERT_TRUE(game.host().error_of(caller));
    EXPECT_THAT(game.host().error_of(caller)->diagnostic.message, HasSubstr("audio"));
}

TEST_F(Sounds, TheManualsExamplePlays) {
    for (const char* file : {"music/harbour.ogg", "sounds/waves.ogg", "sounds/gull1.wav", "sounds/gull2.wav"}) {
        game.folder.write(file, steady_file(0.125F));
    }
    game.folder.write("scripts/shore.rhai", code_blocks("docs/audio.md", "rhai").at(0));
    game.folder.write("scenes/main.ron", code_blocks("docs/audio.md", "ron").at(0));
    ASSERT_TRUE(load_scene(game.app, "scenes/main.ron"));
    std::vector<std::string> played;
    audio().on_play([&](const Audio::Status& sound) { played.emplace_back(sound.path); });
    game.step(5, 1);
    EXPECT_THAT(played, ElementsAre("music/harbour.ogg", "sounds/waves.ogg", HasSubstr("gull")));
    EXPECT_THAT(game.warnings(), IsEmpty());
}

} // namespace
} // namespace troupe::testing
