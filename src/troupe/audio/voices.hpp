#pragma once

#include "troupe/assets/sound_data.hpp"
#include "troupe/audio/bus.hpp"
#include "troupe/audio/mixer.hpp"
#include "troupe/base/asset_handle.hpp"
#include "troupe/base/entity.hpp"
#include "troupe/base/function_ref.hpp"
#include "troupe/world/app.hpp"

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace troupe::audio {

/// A straight line from one level to another, by the game's clock.
struct Fade {
    double from = 1;
    double to = 1;
    double starts_at = 0;
    double seconds = 0;

    [[nodiscard]] double level_at(double time) const;
    [[nodiscard]] double seconds_left(double time) const;
};

/// A sound that is playing.
struct Voice {
    enum class Kind : std::uint8_t { OneShot, Loop, Music };

    Kind kind = Kind::OneShot;
    AssetHandle<SoundData> sound;
    Entity entity;
    Bus bus = Bus::Sfx;
    float volume = 1;

    /// What `sound` was at `version`. It plays on if a reload breaks the file.
    std::shared_ptr<const SoundData> data;
    std::uint64_t version = 0;
    std::uint64_t first_frame = 0;
    Fade fade;
    double ends_at = std::numeric_limits<double>::infinity();
    /// None until the mixer has it.
    std::optional<Mixer::Id> mixed;

    [[nodiscard]] bool loops() const { return kind != Kind::OneShot; }
    [[nodiscard]] bool is_fading_out() const { return fade.to == 0; }
};

/// Decides what plays and when it ends, by the game's clock alone, and has a mixer follow if there is one.
class Voices {
public:
    /// One-shots and loops are counted apart, so that a crowd of one kind cannot silence the other, or the music.
    static constexpr std::size_t max_of_a_kind = 64;

    enum class Room : std::uint8_t {
        Free,
        /// The oldest one-shot was cut off.
        Taken,
        /// The voice did not start.
        None,
    };

    /// `time` must outlive it.
    explicit Voices(const Time& time) : time_(&time) { reset_buses(); }

    /// Null for none. The last one is not called again.
    void set_mixer(Mixer* mixer);

    /// Of `voice`, only the fields up to `volume` are read.
    Room start(const Voice& voice, double fade_in);
    /// Gives the volume and bus of `wanted` to its entity's loop of the same sound. False if there is none.
    bool adjust_loop(const Voice& wanted);
    /// A fade that would end sooner goes on as it is.
    void stop_music(double fade_out);
    void stop_all();

    void set_bus_volume(Bus bus, float volume) { bus_volumes_[std::to_underlying(bus)] = volume; }
    void reset_buses() { bus_volumes_.fill(1); }
    /// Without its fade.
    [[nodiscard]] float gain_of(const Voice& voice) const;

    /// Drops those that have ended.
    void retire();
    /// Stops the loops of entities that have gone.
    void cut_orphans(const Scene& scene);
    /// Starts a loop or track again if its file has changed, and `is_playable` says that it may.
    void follow_reloads(FunctionRef<bool(const Voice&)> is_playable);
    /// Tells the mixer of new voices and gains. Those that started and stopped since the last call never reach it.
    void flush();

    /// Oldest first.
    [[nodiscard]] std::span<const Voice> all() const { return voices_; }

private:
    [[nodiscard]] Room make_room(Voice::Kind kind);
    void silence(Voice& voice);
    void cut_if(FunctionRef<bool(const Voice&)> is_unwanted);

    const Time* time_;
    Mixer* mixer_ = nullptr;
    std::vector<Voice> voices_;
    std::array<float, bus_names.size()> bus_volumes_{};
};

} // namespace troupe::audio
