#pragma once

#include "troupe/assets/sound_data.hpp"
#include "troupe/audio/limiter.hpp"
#include "troupe/audio/resampler.hpp"

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>

namespace troupe::audio {

/// Sums voices into stereo. One thread calls `render` while another calls the rest, and neither waits for the other:
/// a slot belongs to the game's thread until it is `Playing`, and again once it is `Finished`. So all that is allocated
/// or freed is so on the game's thread.
class Mixer {
public:
    /// Well over the game's limit, since a voice that was stopped keeps its slot until it has been ramped down.
    static constexpr std::size_t slot_count = 384;
    /// How long a stop or a change of gain takes, so that it does not click.
    static constexpr double ramp_seconds = 0.005;

    /// Once its voice has finished, calls with it do nothing.
    struct Id {
        std::size_t slot = 0;
        std::uint64_t batch = 0;
    };

    struct Start {
        /// Of one or two channels, at a playable rate, and not empty.
        std::shared_ptr<const SoundData> sound;
        float gain = 1;
        bool loops = false;
        /// Where its fade begins, and the seconds that this takes to reach 1; with none, it stays there.
        double level = 1;
        double fade_in = 0;
    };

    explicit Mixer(std::uint32_t sample_rate);

    /// It is heard from the next `commit`. Nothing if all slots are taken.
    std::optional<Id> start(Start start);
    void set_gain(Id id, float gain);
    /// Fades from the level that it has reached.
    void stop(Id id, double seconds);
    void stop_all();
    /// Lets the voices that were started since the last call begin, all at one sample.
    void commit();
    /// Frees the slots, and lets go of the sounds, of voices that have finished.
    void collect();

    /// See `SoundOutput::Render`.
    void render(std::span<float> out);

private:
    class Ramp {
    public:
        explicit Ramp(double value = 1) : value_(value), target_(value) {}

        void aim(double target, std::uint32_t frames);
        [[nodiscard]] double target() const { return target_; }
        [[nodiscard]] bool is_moving() const { return frames_left_ != 0; }
        /// The value for this frame.
        double next();

    private:
        double value_;
        double target_;
        double step_ = 0;
        std::uint32_t frames_left_ = 0;
    };

    enum class Stage : std::uint8_t { Free, Playing, Finished };

    struct Slot {
        std::atomic<Stage> stage = Stage::Free;
        std::atomic<float> wanted_gain = 1;
        /// In frames; 0 until it is stopped.
        std::atomic<std::uint32_t> wanted_fade_out = 0;

        // Fixed while it plays.
        std::uint64_t batch = 0;
        std::shared_ptr<const SoundData> sound;
        Resampler* resampler = nullptr;
        bool loops = false;

        // The renderer's while it plays.
        std::uint64_t played = 0;
        std::uint32_t fade_out = 0;
        Ramp gain;
        Ramp level;
    };

    [[nodiscard]] std::uint32_t frames_in(double seconds) const;
    [[nodiscard]] Slot* find(Id id);
    /// Each is false once the voice has finished.
    bool follow_orders(Slot& slot) const;
    static bool add_block(Slot& slot, std::span<float> out);

    std::uint32_t sample_rate_;
    std::uint32_t ramp_frames_;
    std::array<Slot, slot_count> slots_;
    std::atomic<std::uint64_t> committed_ = 0;
    /// By the source's rate. The renderer never looks here, only through its slots.
    std::map<std::uint32_t, Resampler> resamplers_;
    Limiter limiter_;
};

} // namespace troupe::audio
