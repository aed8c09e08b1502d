#include "troupe/audio/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::audio {

void Mixer::Ramp::aim(double target, std::uint32_t frames) {
    target_ = target;
    step_ = (target - value_) / frames;
    frames_left_ = frames;
}

double Mixer::Ramp::next() {
    if (frames_left_ == 0) return value_;
    return std::exchange(value_, --frames_left_ == 0 ? target_ : value_ + step_);
}

Mixer::Mixer(std::uint32_t sample_rate)
    : sample_rate_(sample_rate), ramp_frames_(frames_in(ramp_seconds)), limiter_(sample_rate) {}

std::uint32_t Mixer::frames_in(double seconds) const {
    return static_cast<std::uint32_t>(std::clamp(std::round(seconds * sample_rate_), 1.0, double{UINT32_MAX}));
}

std::optional<Mixer::Id> Mixer::start(Start start) {
    const auto slot = std::ranges::find_if(slots_, [](const Slot& each) { return each.stage == Stage::Free; });
    if (slot == slots_.end()) return std::nullopt;
    const std::uint32_t rate = start.sound->sample_rate;
    slot->resampler = &resamplers_.try_emplace(rate, rate, sample_rate_).first->second;
    slot->batch = committed_ + 1;
    slot->sound = std::move(start.sound);
    slot->loops = start.loops;
    slot->played = 0;
    slot->wanted_fade_out = slot->fade_out = 0;
    slot->wanted_gain = start.gain;
    slot->gain = Ramp{start.gain};
    slot->level = Ramp{start.level};
    if (start.fade_in > 0) slot->level.aim(1, frames_in(start.fade_in));
    slot->stage = Stage::Playing;
    return Id{static_cast<std::size_t>(slot - slots_.begin()), slot->batch};
}

Mixer::Slot* Mixer::find(Id id) {
    Slot& slot = slots_[id.slot];
    return slot.batch == id.batch ? &slot : nullptr;
}

void Mixer::set_gain(Id id, float gain) {
    if (Slot* slot = find(id)) slot->wanted_gain = gain;
}

void Mixer::stop(Id id, double seconds) {
    if (Slot* slot = find(id)) slot->wanted_fade_out = std::max(frames_in(seconds), ramp_frames_);
}

void Mixer::stop_all() {
    for (Slot& slot : slots_) slot.wanted_fade_out.store(ramp_frames_, std::memory_order_relaxed);
}

void Mixer::commit() {
    ++committed_;
}

void Mixer::collect() {
    for (Slot& slot : slots_) {
        if (slot.stage != Stage::Finished) continue;
        slot.sound.reset();
        slot.stage = Stage::Free;
    }
}

void Mixer::render(std::span<float> out) {
    std::ranges::fill(out, 0.0F);
    const std::uint64_t committed = committed_;
    for (Slot& slot : slots_) {
        if (slot.stage != Stage::Playing || slot.batch > committed) continue;
        bool goes_on = follow_orders(slot);
        for (std::span rest = out; goes_on && rest.size() >= 2;) {
            const std::size_t samples = std::min(rest.size() / 2, Resampler::max_block) * 2;
            goes_on = add_block(slot, rest.first(samples));
            rest = rest.subspan(samples);
        }
        if (!goes_on) slot.stage = Stage::Finished;
    }
    limiter_.apply(out);
}

bool Mixer::follow_orders(Slot& slot) const {
    const bool is_unheard = slot.played == 0;
    if (const double gain = slot.wanted_gain; gain != slot.gain.target()) {
        if (is_unheard) slot.gain = Ramp{gain};
        slot.gain.aim(gain, ramp_frames_);
    }
    const std::uint32_t fade_out = slot.wanted_fade_out;
    if (std::exchange(slot.fade_out, fade_out) == fade_out) return true;
    slot.level.aim(0, fade_out);
    // The ramp of a sound that was never heard would itself be a click.
    return !is_unheard || fade_out > ramp_frames_;
}

bool Mixer::add_block(Slot& slot, std::span<float> out) {
    const SoundData& sound = *slot.sound;
    const std::uint64_t length = slot.loops ? UINT64_MAX : slot.resampler->length_of(sound);
    const std::size_t frames = std::min<std::uint64_t>(out.size() / 2, length - slot.played);

    std::array<std::array<float, Resampler::max_block>, 2> channels;
    for (std::uint32_t channel = 0; channel < sound.channels; ++channel) {
        slot.resampler->read(sound, channel, slot.loops, slot.played, std::span{channels[channel]}.first(frames));
    }
    const auto& left = channels[0];
    const auto& right = channels[sound.channels - 1];
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const auto gain = static_cast<float>(slot.gain.next() * slot.level.next());
        out[2 * frame] += left[frame] * gain;
        out[(2 * frame) + 1] += right[frame] * gain;
    }
    slot.played += frames;
    return slot.played < length && (slot.fade_out == 0 || slot.level.is_moving());
}

} // namespace troupe::audio
