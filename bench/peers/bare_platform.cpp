// Usage: troupe_bench_platform troupe|sdl RATE SECONDS
// Mixes 64 stereo voices of that rate into 48,000 Hz, with our mixer or with SDL's audio streams, and prints the peak.

#include "troupe/audio/mixer.hpp"

#include <SDL3/SDL_audio.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <print>
#include <string>
#include <vector>

namespace {

constexpr int output_rate = 48'000;
constexpr int voices = 64;
constexpr std::size_t block_frames = 1'000;

using Block = std::vector<float>;
using Sound = std::shared_ptr<const troupe::SoundData>;
using Render = std::function<void(Block&)>;

Sound tone_at(std::uint32_t rate) {
    troupe::SoundData sound{.sample_rate = rate, .channels = 2};
    for (std::uint32_t frame = 0; frame < rate / 10; ++frame) {
        const auto sample = static_cast<float>(std::sin(2 * std::numbers::pi * 440 * frame / rate) / 2);
        sound.samples.insert(sound.samples.end(), 2, sample);
    }
    return std::make_shared<const troupe::SoundData>(std::move(sound));
}

Render with_troupe(const Sound& sound) {
    const auto mixer = std::make_shared<troupe::audio::Mixer>(output_rate);
    for (int voice = 0; voice < voices; ++voice) mixer->start({.sound = sound, .gain = 1.0F / voices, .loops = true});
    mixer->commit();
    return [mixer](Block& out) { mixer->render(out); };
}

Render with_sdl(const Sound& sound) {
    const SDL_AudioSpec from{SDL_AUDIO_F32, 2, static_cast<int>(sound->sample_rate)};
    const SDL_AudioSpec to{SDL_AUDIO_F32, 2, output_rate};
    std::vector<std::shared_ptr<SDL_AudioStream>> streams(voices);
    for (auto& stream : streams) stream = {SDL_CreateAudioStream(&from, &to), SDL_DestroyAudioStream};
    return [sound, streams, part = Block(block_frames * 2)](Block& out) mutable {
        const auto bytes_of = [](const Block& samples) { return static_cast<int>(samples.size() * sizeof(float)); };
        std::ranges::fill(out, 0.0F);
        for (const auto& stream : streams) {
            if (SDL_GetAudioStreamAvailable(stream.get()) < bytes_of(part)) {
                SDL_PutAudioStreamData(stream.get(), sound->samples.data(), bytes_of(sound->samples));
            }
            SDL_GetAudioStreamData(stream.get(), part.data(), bytes_of(part));
            for (std::size_t at = 0; at < out.size(); ++at) out[at] += part[at] / voices;
        }
    };
}

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> arguments{argv + 1, argv + argc};
    const Sound sound = tone_at(std::stoi(arguments.at(1)));
    const Render render = arguments.at(0) == "sdl" ? with_sdl(sound) : with_troupe(sound);
    Block out(block_frames * 2);
    for (std::size_t left = std::stoul(arguments.at(2)) * output_rate / block_frames; left > 0; --left) render(out);
    std::println("{:.2f}", std::ranges::max(out));
}
