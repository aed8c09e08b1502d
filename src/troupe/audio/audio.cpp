#include "troupe/audio/audio.hpp"

#include "troupe/audio/audio_player.hpp"
#include "troupe/audio/sound_cache.hpp"
#include "troupe/audio/voices.hpp"
#include "troupe/base/log.hpp"
#include "troupe/base/random_stream.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <optional>
#include <stdexcept>
#include <utility>

namespace troupe {

using audio::Bus;
using audio::Voice;
using audio::Voices;

namespace {

constexpr std::string_view log_channel = "audio";
constexpr double max_volume = 16;
constexpr double max_fade = 3'600;

} // namespace

struct Audio::State {
    explicit State(App& world)
        : app(world), warnings(world, log_channel), sounds(*world.resource<AssetServer>(), warnings),
          voices(world.time()), random(world.seed()) {}

    [[nodiscard]] std::string_view name_of(Entity entity) const { return app.scene().name_of(entity); }

    // The messages leave a bad number out, so that one which changes in each frame is still one fault.

    std::optional<float> checked_volume(double volume, Entity asker) {
        if (std::isnan(volume)) {
            warnings.of_entity(name_of(asker), "a volume is NaN, so the call is skipped");
            return std::nullopt;
        }
        if (volume < 0) warnings.of_entity(name_of(asker), "a volume is negative, so it counts as 0");
        if (volume > max_volume) {
            warnings.of_entity(name_of(asker), std::format("a volume is held to the limit of {}", max_volume));
        }
        return static_cast<float>(std::clamp(volume, 0.0, max_volume));
    }

    double checked_fade(double seconds, Entity asker) {
        if (std::isnan(seconds) || seconds < 0) {
            warnings.of_entity(name_of(asker), "a fade is negative or NaN, so it counts as 0");
            return 0;
        }
        if (seconds > max_fade) {
            warnings.of_entity(name_of(asker), std::format("a fade is held to the limit of {} seconds", max_fade));
        }
        return std::min(seconds, max_fade);
    }

    std::optional<Bus> checked_bus(std::string_view name, Entity asker, std::string_view otherwise) {
        const std::optional<Bus> bus = audio::bus_named(name);
        if (!bus) {
            warnings.of_entity(name_of(asker), std::format("no bus is named `{:.100}`, so {}; {}", name, otherwise,
                                                           audio::hint_for_bus(name)));
        }
        return bus;
    }

    void start(const Request& request, Voice::Kind kind, double fade_in = 0) {
        if (request.sound.empty()) return warnings.of_entity(name_of(request.entity), "the path of a sound is empty");
        const std::optional<AssetHandle<SoundData>> sound = sounds.load(request.sound, name_of(request.entity));
        const std::optional<float> volume = checked_volume(request.volume, request.entity);
        if (!sound || !volume) return;
        const Voice voice{.kind = kind,
                          .sound = *sound,
                          .entity = request.entity,
                          .bus = checked_bus(request.bus, request.entity, "`Sfx` serves").value_or(Bus::Sfx),
                          .volume = *volume};
        if (kind == Voice::Kind::Loop && voices.adjust_loop(voice)) return;

        const Voices::Room room = voices.start(voice, fade_in);
        if (room != Voices::Room::Free) warn_of_crowding(voice);
        Status status = status_of(voice);
        status.skipped = room == Voices::Room::None;
        if (status.skipped || fade_in > 0) status.gain = 0;
        for (const auto& listener : listeners) listener(status);
    }

    void warn_of_crowding(const Voice& voice) {
        if (std::exchange(voice.loops() ? warned_of_loops : warned_of_one_shots, true)) return;
        warn(std::format("`{}` passes the limit of {} {}", voice.sound.path(), Voices::max_of_a_kind,
                         voice.loops()
                             ? "loops at once, so further ones are skipped"
                             : "sounds at once, so the oldest are cut off, and the rest of a frame's skipped"));
    }

    void warn(std::string_view message) const {
        app.log().write({.level = LogLevel::Warn, .channel = log_channel, .message = message});
    }

    [[nodiscard]] Status status_of(const Voice& voice) const {
        return {.path = voice.sound.path(),
                .bus = audio::name_of(voice.bus),
                .entity = voice.entity,
                .volume = voice.volume,
                .gain = voices.gain_of(voice) * static_cast<float>(voice.fade.level_at(app.time().elapsed)),
                .looping = voice.loops()};
    }

    void open_output() {
        mixer = std::make_unique<audio::Mixer>(output->sample_rate());
        voices.set_mixer(mixer.get());
        // Before it opens, so that its first buffer has the first sound.
        voices.flush();
        const auto opened = output->open([source = mixer.get()](std::span<float> out) { source->render(out); });
        if (opened) return;
        close_output();
        warn(std::format("the game runs silent: {}", opened.error()));
    }

    void close_output() {
        output.reset();
        voices.set_mixer(nullptr);
        mixer.reset();
    }

    App& app;
    WarnOnce warnings;
    audio::SoundCache sounds;
    Voices voices;
    std::uint64_t random;
    std::vector<std::function<void(const Status&)>> listeners;
    bool warned_of_one_shots = false;
    bool warned_of_loops = false;
    /// Null until the output is open.
    std::unique_ptr<audio::Mixer> mixer;
    /// After the mixer, which it calls until it is gone.
    std::unique_ptr<SoundOutput> output;
};

Audio::Audio(App& app) : state_(std::make_unique<State>(app)) {}

Audio::~Audio() = default;

void Audio::play(const Request& request) {
    state_->start(request, Voice::Kind::OneShot);
}

void Audio::loop(const Request& request) {
    state_->start(request, Voice::Kind::Loop);
}

void Audio::play_music(const Request& request, double fade_in) {
    state_->start(request, Voice::Kind::Music, state_->checked_fade(fade_in, request.entity));
}

void Audio::play_clip_of(Entity entity) {
    const auto* player = state_->app.scene().get<const AudioPlayer>(entity);
    if (player == nullptr || player->clips.empty()) {
        return state_->warnings.of_entity(state_->name_of(entity),
                                          player == nullptr ? "it has no `AudioPlayer`, so `play_audio` plays nothing"
                                                            : "its `AudioPlayer` has no `clips`, so it plays nothing");
    }
    state_->random += random_step;
    const std::size_t pick = random_bits_at(state_->random) % player->clips.size();
    play({.sound = player->clips[pick], .volume = player->volume, .bus = player->bus, .entity = entity});
}

void Audio::stop_music(double fade_out, Entity asker) {
    state_->voices.stop_music(state_->checked_fade(fade_out, asker));
}

void Audio::stop_all() {
    state_->voices.stop_all();
}

void Audio::set_bus_volume(std::string_view bus, double volume, Entity asker) {
    const std::optional<Bus> found = state_->checked_bus(bus, asker, "no volume is set");
    const std::optional<float> gain = state_->checked_volume(volume, asker);
    if (found && gain) state_->voices.set_bus_volume(*found, *gain);
}

void Audio::reset() {
    state_->voices.stop_all();
    state_->voices.reset_buses();
    state_->random = state_->app.seed();
}

std::vector<Audio::Status> Audio::playing() const {
    std::vector<Status> all;
    for (const Voice& voice : state_->voices.all()) all.push_back(state_->status_of(voice));
    return all;
}

void Audio::on_play(std::function<void(const Status&)> listener) {
    state_->listeners.push_back(std::move(listener));
}

void Audio::set_output(std::unique_ptr<SoundOutput> output) {
    if (output && !audio::is_playable_rate(output->sample_rate())) {
        throw std::invalid_argument{std::format("a sound output's rate must be from {} to {} Hz",
                                                SoundData::min_sample_rate, SoundData::max_sample_rate)};
    }
    state_->close_output();
    state_->output = std::move(output);
}

void Audio::finish_frame() {
    State& state = *state_;
    state.voices.cut_orphans(state.app.scene());
    state.voices.follow_reloads(
        [&](const Voice& voice) { return state.sounds.check(voice.sound, state.name_of(voice.entity)); });
    if (state.output && !state.mixer && !state.voices.all().empty()) state.open_output();
    state.voices.flush();
    // Last, since a host may have started one before a frame that is longer than the sound.
    state.voices.retire();
}

} // namespace troupe
