#include "troupe/importers/sound_loader.hpp"

#include "troupe/importers/sound_channels.hpp"
#include "troupe/importers/sound_containers.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <format>
#include <memory>
#include <span>
#include <utility>

namespace troupe::importers {
namespace {

constexpr sf_count_t block_frames = 4'096;

/// What libsndfile reads in place of a file.
struct MemoryFile {
    std::string_view bytes;
    sf_count_t position = 0;

    static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
    static sf_count_t length(void* self) { return std::ssize(of(self).bytes); }
    static sf_count_t tell(void* self) { return of(self).position; }

    static sf_count_t seek(sf_count_t offset, int whence, void* self) {
        const sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : length(self);
        if (offset < -base || offset > SF_COUNT_MAX - base) return -1;
        return of(self).position = base + offset;
    }

    static sf_count_t read(void* into, sf_count_t count, void* self) {
        MemoryFile& file = of(self);
        if (count <= 0 || file.position >= length(self)) return 0;
        const auto copied = static_cast<sf_count_t>(file.bytes.copy(static_cast<char*>(into), count, file.position));
        file.position += copied;
        return copied;
    }
};

Diagnostic bad_sound(std::string cause) {
    return {.code = "BadSound", .message = std::move(cause)};
}

Diagnostic too_long(const SF_INFO& info) {
    const sf_count_t seconds = SoundLoader::max_samples / info.channels / info.samplerate;
    return {.code = "SoundTooLong",
            .message = std::format("it is longer than the limit of {} samples, which is {} seconds at its rate",
                                   SoundLoader::max_samples, seconds)};
}

int container_of(const SF_INFO& info) {
    const int container = info.format & SF_FORMAT_TYPEMASK;
    return container == SF_FORMAT_WAVEX || container == SF_FORMAT_RF64 ? SF_FORMAT_WAV : container;
}

bool is_known(int container) {
    return container == SF_FORMAT_WAV || container == SF_FORMAT_OGG || container == SF_FORMAT_FLAC ||
           container == SF_FORMAT_MPEG;
}

/// `claimed` is how many frames the file says that it has, or 0.
std::expected<SoundData, Diagnostic> read_samples(SNDFILE* file, const SF_INFO& info, sf_count_t claimed) {
    const sf_count_t max_frames = SoundLoader::max_samples / info.channels;
    if (claimed > max_frames) return std::unexpected{too_long(info)};

    const ChannelFold fold{file, info};
    SoundData sound{.sample_rate = static_cast<std::uint32_t>(info.samplerate), .channels = fold.channels()};
    sound.samples.reserve(claimed * sound.channels);
    std::vector<float> block(block_frames * info.channels);
    sf_count_t frames = 0;
    while (true) {
        const sf_count_t count = sf_readf_float(file, block.data(), block_frames);
        // A decoder that has lost its place may go on with silence. Tags after the last frame upset some too.
        if (sf_error(file) != SF_ERR_NO_ERROR && frames + count < claimed) break;
        if (count <= 0) break;
        frames += count;
        if (frames > max_frames) return std::unexpected{too_long(info)};
        const std::span read = std::span{block}.first(count * info.channels);
        if (!std::ranges::all_of(read, [](float sample) { return std::isfinite(sample); })) {
            return std::unexpected{bad_sound("it has a sample that is NaN or infinite")};
        }
        fold.append(read, sound.samples);
    }
    if (frames < claimed) return std::unexpected{bad_sound("it is damaged or cut short")};
    if (frames == 0) return std::unexpected{bad_sound("it holds no samples")};
    sound.samples.shrink_to_fit();
    return sound;
}

std::expected<SoundData, Diagnostic> decode(std::string_view bytes) {
    if (bytes.empty()) return std::unexpected{bad_sound("the file is empty")};
    if (const Framing framing = framing_of(bytes); framing != Framing::Whole) {
        return std::unexpected{bad_sound(framing == Framing::CutShort ? "it is cut short" : "it is damaged")};
    }

    MemoryFile memory{bytes};
    SF_VIRTUAL_IO access{MemoryFile::length, MemoryFile::seek, MemoryFile::read, nullptr, MemoryFile::tell};
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file{sf_open_virtual(&access, SFM_READ, &info, &memory),
                                                           sf_close};
    if (!file || !is_known(container_of(info))) {
        return std::unexpected{bad_sound("it is not WAV, Ogg, FLAC or MP3, or its header is damaged")};
    }
    if (info.channels > ChannelFold::max_channels) {
        return std::unexpected{bad_sound(
            std::format("it has {} channels, and the limit is {}", info.channels, ChannelFold::max_channels))};
    }
    if (std::cmp_less(info.samplerate, SoundData::min_sample_rate) ||
        std::cmp_greater(info.samplerate, SoundData::max_sample_rate)) {
        return std::unexpected{
            bad_sound(std::format("its rate is {} Hz, outside the limits of {} to {}", info.samplerate,
                                  SoundData::min_sample_rate, SoundData::max_sample_rate))};
    }
    const bool is_guess = container_of(info) == SF_FORMAT_MPEG && !mp3_states_its_length(bytes);
    const bool knows_length = !is_guess && info.frames > 0 && info.frames != SF_COUNT_MAX;
    return read_samples(file.get(), info, knows_length ? info.frames : 0);
}

} // namespace

std::expected<SoundData, Diagnostic> SoundLoader::load(const std::string& path, std::string bytes) {
    return decode(bytes).transform_error([&](Diagnostic error) {
        error.message = std::format("cannot load the sound `{}`: {}", path, error.message);
        error.file = path;
        return error;
    });
}

} // namespace troupe::importers
