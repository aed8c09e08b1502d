#include "troupe/audio/voices.hpp"

#include "troupe/world/scene.hpp"

#include <algorithm>
#include <utility>

namespace troupe::audio {

double Fade::level_at(double time) const {
    const double left = seconds_left(time);
    return left > 0 ? to + ((from - to) * std::min(left / seconds, 1.0)) : to;
}

double Fade::seconds_left(double time) const {
    return seconds > 0 ? std::max(starts_at + seconds - time, 0.0) : 0;
}

void Voices::set_mixer(Mixer* mixer) {
    mixer_ = mixer;
    for (Voice& voice : voices_) voice.mixed.reset();
}

Voices::Room Voices::start(const Voice& voice, double fade_in) {
    const Room room = make_room(voice.kind);
    if (room == Room::None) return room;
    Voice& added = voices_.emplace_back(voice);
    added.data = voice.sound.share();
    added.version = voice.sound.version();
    added.first_frame = time_->frame;
    added.fade = {.from = 0, .to = 1, .starts_at = time_->elapsed, .seconds = fade_in};
    if (!added.loops()) added.ends_at = time_->elapsed + added.data->seconds();
    return room;
}

Voices::Room Voices::make_room(Voice::Kind kind) {
    if (kind == Voice::Kind::Music) {
        // The newest track may finish its fade, which is how a game crossfades.
        cut_if([](const Voice& voice) { return voice.kind == Voice::Kind::Music && !voice.is_fading_out(); });
    }
    const std::size_t limit = kind == Voice::Kind::Music ? 2 : max_of_a_kind;
    if (std::cmp_less(std::ranges::count(voices_, kind, &Voice::kind), limit)) return Room::Free;
    const auto oldest = std::ranges::find(voices_, kind, &Voice::kind);
    const bool is_as_new = kind == Voice::Kind::OneShot && oldest->first_frame == time_->frame;
    if (kind == Voice::Kind::Loop || is_as_new) return Room::None;
    const bool was_over = kind == Voice::Kind::Music || oldest->ends_at <= time_->elapsed + Time::slack;
    silence(*oldest);
    voices_.erase(oldest);
    return was_over ? Room::Free : Room::Taken;
}

bool Voices::adjust_loop(const Voice& wanted) {
    const auto found = std::ranges::find_if(voices_, [&](const Voice& voice) {
        return voice.kind == Voice::Kind::Loop && voice.entity == wanted.entity && voice.sound == wanted.sound;
    });
    if (found == voices_.end()) return false;
    found->volume = wanted.volume;
    found->bus = wanted.bus;
    return true;
}

void Voices::stop_music(double fade_out) {
    if (fade_out <= 0) return cut_if([](const Voice& voice) { return voice.kind == Voice::Kind::Music; });
    const double now = time_->elapsed;
    for (Voice& voice : voices_) {
        if (voice.kind != Voice::Kind::Music || voice.ends_at <= now + fade_out) continue;
        voice.fade = {.from = voice.fade.level_at(now), .to = 0, .starts_at = now, .seconds = fade_out};
        voice.ends_at = now + fade_out;
        if (voice.mixed) mixer_->stop(*voice.mixed, fade_out);
    }
}

void Voices::stop_all() {
    voices_.clear();
    // The output runs behind the game, so it may still be playing one that has ended here.
    if (mixer_ != nullptr) mixer_->stop_all();
}

float Voices::gain_of(const Voice& voice) const {
    const float master = bus_volumes_[std::to_underlying(Bus::Master)];
    return voice.volume * master * (voice.bus == Bus::Master ? 1 : bus_volumes_[std::to_underlying(voice.bus)]);
}

void Voices::retire() {
    // The mixer comes to these ends by itself.
    std::erase_if(voices_, [&](const Voice& voice) { return voice.ends_at <= time_->elapsed + Time::slack; });
}

void Voices::cut_orphans(const Scene& scene) {
    cut_if([&](const Voice& voice) {
        return voice.kind == Voice::Kind::Loop && voice.entity && !scene.is_alive(voice.entity);
    });
}

void Voices::follow_reloads(FunctionRef<bool(const Voice&)> is_playable) {
    for (Voice& voice : voices_) {
        if (!voice.loops() || voice.version == voice.sound.version()) continue;
        voice.version = voice.sound.version();
        if (!is_playable(voice)) continue;
        silence(voice);
        voice.data = voice.sound.share();
    }
}

void Voices::flush() {
    if (mixer_ == nullptr) return;
    mixer_->collect();
    const double now = time_->elapsed;
    for (Voice& voice : voices_) {
        if (voice.mixed) {
            mixer_->set_gain(*voice.mixed, gain_of(voice));
            continue;
        }
        // If the mixer is full of voices that it has yet to finish, this is tried again in the next frame.
        voice.mixed = mixer_->start({.sound = voice.data,
                                     .gain = gain_of(voice),
                                     .loops = voice.loops(),
                                     .level = voice.fade.level_at(now),
                                     .fade_in = voice.is_fading_out() ? 0 : voice.fade.seconds_left(now)});
        if (voice.mixed && voice.is_fading_out()) mixer_->stop(*voice.mixed, voice.fade.seconds_left(now));
    }
    mixer_->commit();
}

void Voices::silence(Voice& voice) {
    if (voice.mixed) mixer_->stop(*voice.mixed, 0);
    voice.mixed.reset();
}

void Voices::cut_if(FunctionRef<bool(const Voice&)> is_unwanted) {
    for (Voice& voice : voices_) {
        if (is_unwanted(voice)) silence(voice);
    }
    std::erase_if(voices_, is_unwanted);
}

} // namespace troupe::audio
