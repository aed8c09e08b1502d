#include "support/sounds.hpp"
#include "support/temp_folder.hpp"
#include "troupe/base/file.hpp"
#include "troupe/importers/sound_loader.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sndfile.h>

#include <array>
#include <format>
#include <limits>
#include <random>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr int wav = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
constexpr int ogg = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
constexpr int flac = SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
constexpr int mp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;
constexpr int file_rate = 16'000;

std::string encoded(int format, std::span<const float> samples, int channels = 1) {
    const TempFolder folder;
    const std::filesystem::path path = folder.path() / "sound";
    SF_INFO info{.samplerate = file_rate, .channels = channels, .format = format};
    SNDFILE* const file = sf_open(path.c_str(), SFM_WRITE, &info);
    if (file == nullptr) throw std::runtime_error{sf_strerror(nullptr)};
    sf_write_float(file, samples.data(), std::ssize(samples));
    sf_close(file);
    return read_file(path, SIZE_MAX).value();
}

std::string encoded_tone(int format, double seconds = 0.5) {
    return encoded(format, tone(440, 0.5, seconds, file_rate));
}

std::expected<SoundData, Diagnostic> decoded(std::string bytes) {
    return importers::SoundLoader{}.load("a.wav", std::move(bytes));
}

std::string fault_of(std::string bytes) {
    const std::expected<SoundData, Diagnostic> sound = decoded(std::move(bytes));
    return sound ? "none" : sound.error().message;
}

TEST(SoundFiles, EachFormatKeepsItsLengthPitchAndLevel) {
    for (const int format : {wav, ogg, flac, mp3, SF_FORMAT_WAV | SF_FORMAT_PCM_U8, SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
                             SF_FORMAT_RF64 | SF_FORMAT_FLOAT, SF_FORMAT_OGG | SF_FORMAT_OPUS}) {
        SCOPED_TRACE(std::format("{:x}", format));
        const std::expected<SoundData, Diagnostic> sound = decoded(encoded_tone(format));
        ASSERT_TRUE(sound) << sound.error().message;
        EXPECT_EQ(sound->channels, 1);
        EXPECT_EQ(sound->seconds(), 0.5);
        EXPECT_NEAR(amplitude_at(440, sound->samples, sound->sample_rate), 0.5, 0.03);
    }
}

TEST(SoundFiles, AnMp3MayHaveTagsAndNeedNotStateItsLength) {
    const std::string plain = encoded_tone(mp3);
    const std::string before = std::string{"ID3\3\0\0\0\0\1\0", 10} + std::string(128, '\0');
    const std::string after = "TAG" + std::string(125, ' ');
    EXPECT_EQ(decoded(before + plain + after).value().seconds(), 0.5);

    std::string unstated = plain;
    unstated.replace(std::min(plain.find("Xing"), plain.find("Info")), 4, 4, '\0');
    EXPECT_EQ(fault_of(before + unstated + after), "none");
}

TEST(SoundFiles, AWavFromAPipeHasNoSize) {
    std::string file = wav_file(tone(440, 0.5, 0.5, file_rate), file_rate);
    // As ffmpeg, sox and arecord write it.
    for (const char* size : {"\xFF\xFF\xFF\xFF", "\x00\xF0\xFF\x7F", "\x00\x00\x00\x80"}) {
        for (const std::size_t size_at : {4, 40}) file.replace(size_at, 4, size, 4);
        EXPECT_EQ(decoded(file).value().seconds(), 0.5);
    }
}

TEST(SoundFiles, SurroundIsFoldedByEachFormatsOrderOfChannels) {
    // Left, right, centre, low frequencies, surround left and surround right each get a pitch of their own.
    constexpr std::array<double, 6> pitches{400, 600, 800, 100, 1'000, 1'200};
    constexpr std::array<double, 6> in_left{1, 0, 0.707, 0, 0.707, 0};
    constexpr std::array<double, 6> in_right{0, 1, 0.707, 0, 0, 0.707};
    constexpr std::size_t frames = file_rate / 4;
    for (const int format : {wav, SF_FORMAT_WAVEX | SF_FORMAT_PCM_16, flac, ogg}) {
        const auto order = format == ogg ? std::array{0, 2, 1, 4, 5, 3} : std::array{0, 1, 2, 3, 4, 5};
        std::vector<float> samples(frames * 6);
        for (std::size_t channel = 0; channel < 6; ++channel) {
            const std::vector<float> part = tone(pitches.at(order.at(channel)), 0.25, 0.25, file_rate);
            for (std::size_t frame = 0; frame < frames; ++frame) samples[(frame * 6) + channel] = part[frame];
        }
        const SoundData sound = decoded(encoded(format, samples, 6)).value();
        ASSERT_EQ(sound.channels, 2);
        const std::vector<float> left = channel_of(sound.samples, 0);
        const std::vector<float> right = channel_of(sound.samples, 1);
        for (std::size_t speaker = 0; speaker < 6; ++speaker) {
            SCOPED_TRACE(std::format("format {:x}, speaker {}", format, speaker));
            EXPECT_NEAR(amplitude_at(pitches[speaker], left, file_rate), in_left[speaker] / 4, 0.02);
            EXPECT_NEAR(amplitude_at(pitches[speaker], right, file_rate), in_right[speaker] / 4, 0.02);
        }
    }
}

TEST(SoundFiles, OneThatIsCutShortIsRefused) {
    for (const int format : {wav, ogg, flac, mp3}) {
        const std::string whole = encoded_tone(format, 2);
        for (const std::size_t tenths : {1, 5, 9}) {
            EXPECT_THAT(fault_of(whole.substr(0, whole.size() * tenths / 10)), HasSubstr("`a.wav`"))
                << std::format("format {:x}, {} tenths", format, tenths);
        }
    }
}

TEST(SoundFiles, DamageThatAChecksumShowsIsRefused) {
    for (const int format : {ogg, flac}) {
        std::string file = encoded_tone(format, 6);
        file.replace(file.size() * 3 / 4, 20, 20, 'x');
        EXPECT_THAT(fault_of(file), HasSubstr("damaged")) << std::format("format {:x}", format);
    }
}

TEST(SoundFiles, EachFaultIsNamed) {
    const std::vector<float> quiet(18);
    EXPECT_THAT(fault_of(""), AllOf(HasSubstr("`a.wav`"), HasSubstr("empty")));
    EXPECT_THAT(fault_of("version https://git-lfs"), HasSubstr("not WAV, Ogg, FLAC or MP3"));
    EXPECT_THAT(fault_of(encoded_tone(SF_FORMAT_AIFF | SF_FORMAT_PCM_16)), HasSubstr("not WAV"));
    EXPECT_THAT(fault_of(wav_file({}, file_rate)), HasSubstr("no samples"));
    EXPECT_THAT(fault_of(wav_file(std::array{0.0F, std::numeric_limits<float>::quiet_NaN()}, file_rate)),
                HasSubstr("NaN"));
    EXPECT_THAT(fault_of(wav_file(quiet, file_rate, 9)), HasSubstr("9 channels"));
    EXPECT_THAT(fault_of(wav_file(quiet, 999)), HasSubstr("999 Hz"));
    EXPECT_THAT(fault_of(wav_file(quiet, 384'001)), HasSubstr("384001 Hz"));
    EXPECT_EQ(fault_of(wav_file(quiet, 1'000, 8)), "none");
    EXPECT_EQ(fault_of(wav_file(quiet, 384'000)), "none");
}

TEST(SoundFiles, AHeaderThatClaimsHoursIsRefused) {
    std::string file = encoded_tone(flac);
    constexpr std::size_t frame_count_at = 22;
    file.replace(frame_count_at, 4, 4, '\x7F');
    EXPECT_EQ(decoded(file).error().code, "SoundTooLong");
    EXPECT_THAT(fault_of(encoded_tone(wav).replace(40, 4, 4, '\x7F')), HasSubstr("cut short"));
}

TEST(SoundFiles, AnyDamageGivesAnErrorOrASoundThatCanBePlayed) {
    std::mt19937 random{1};
    for (const int format : {wav, ogg, flac, mp3}) {
        const std::string whole = encoded_tone(format, 0.1);
        for (int attempt = 0; attempt < 50; ++attempt) {
            std::string file = whole;
            for (const std::size_t reach : {std::size_t{64}, file.size()}) {
                file[random() % reach] = static_cast<char>(random());
            }
            const std::expected<SoundData, Diagnostic> sound = decoded(file);
            EXPECT_TRUE(sound ? sound->frames() > 0 && sound->channels <= 2 : sound.error().file == "a.wav");
        }
    }
}

} // namespace
} // namespace troupe::testing
