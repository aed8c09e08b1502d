#include "troupe/platform/sound_device.hpp"

#include "troupe/platform/subsystem.hpp"

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_error.h>

#include <array>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <format>
#include <optional>
#include <thread>
#include <utility>

namespace troupe {
namespace {

constexpr SDL_AudioSpec mix_format{.format = SDL_AUDIO_F32, .channels = 2, .freq = 48'000};
constexpr std::size_t block_frames = 256;
constexpr std::chrono::milliseconds longest_goodbye{100};

void suggest_audio_drivers() {
#ifdef __linux__
    // Asked for a card where there is none, ALSA fills standard error with complaints.
    if (std::error_code unknown; !std::filesystem::exists("/dev/snd", unknown)) {
        platform::suggest(SDL_HINT_AUDIO_DRIVER, "pipewire,pulseaudio");
    }
#endif
}

class SoundDevice final : public SoundOutput {
public:
    SoundDevice() = default;
    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;

    ~SoundDevice() override {
        if (stream_ != nullptr) {
            ramp_down();
            SDL_DestroyAudioStream(stream_);
        }
    }

    [[nodiscard]] std::uint32_t sample_rate() const override { return mix_format.freq; }

    std::expected<void, std::string> open(Render render) override {
        render_ = std::move(render);
        suggest_audio_drivers();
        if (sdl_.emplace(SDL_INIT_AUDIO).started()) {
            stream_ = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &mix_format, feed, this);
        }
        if (stream_ != nullptr && SDL_ResumeAudioStreamDevice(stream_)) return {};
        stage_ = Stage::Silent;
        return std::unexpected{std::format("no sound device could be opened ({})", SDL_GetError())};
    }

private:
    enum class Stage : std::uint8_t { Playing, Closing, Silent };

    /// To stop in the middle of a wave would click. A device that has stalled is not waited for.
    void ramp_down() {
        if (Stage playing = Stage::Playing; !stage_.compare_exchange_strong(playing, Stage::Closing)) return;
        const auto deadline = std::chrono::steady_clock::now() + longest_goodbye;
        while (stage_ != Stage::Silent && std::chrono::steady_clock::now() < deadline) {
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
    }

    /// On SDL's audio thread.
    static void SDLCALL feed(void* self, SDL_AudioStream* stream, int wanted_bytes, int /*total_bytes*/) {
        auto& device = *static_cast<SoundDevice*>(self);
        std::array<float, block_frames * 2> block{};
        for (int fed = 0; fed < wanted_bytes; fed += sizeof block) {
            const Stage stage = device.stage_;
            if (stage == Stage::Silent) return;
            device.render_(block);
            if (stage == Stage::Closing) {
                for (std::size_t frame = 0; frame < block_frames; ++frame) {
                    const float level = 1 - (static_cast<float>(frame + 1) / block_frames);
                    block[2 * frame] *= level;
                    block[(2 * frame) + 1] *= level;
                }
                device.stage_ = Stage::Silent;
            }
            SDL_PutAudioStreamData(stream, block.data(), sizeof block);
        }
    }

    Render render_;
    std::optional<platform::Subsystem> sdl_;
    SDL_AudioStream* stream_ = nullptr;
    std::atomic<Stage> stage_ = Stage::Playing;
};

} // namespace

std::unique_ptr<SoundOutput> make_sound_device() {
    return std::make_unique<SoundDevice>();
}

} // namespace troupe
