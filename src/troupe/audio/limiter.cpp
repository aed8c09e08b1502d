#include "troupe/audio/limiter.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::audio {
namespace {

/// A whole period of the lowest tone that can be heard.
constexpr double hold_seconds = 0.05;
constexpr double recovery_decibels_a_second = 40;
/// The peaks of a steady tone differ a little with where the samples fall, and each should renew the hold.
constexpr float near_full_scale = 0.98F;
/// So that one wild sample cannot silence the game for long.
constexpr float loudest = 1'024;

float tamed(float sample) {
    return std::isfinite(sample) ? std::clamp(sample, -loudest, loudest) : 0;
}

} // namespace

Limiter::Limiter(std::uint32_t sample_rate)
    : hold_frames_(static_cast<std::uint32_t>(hold_seconds * sample_rate)),
      recovery_(static_cast<float>(std::pow(10.0, recovery_decibels_a_second / 20 / sample_rate))) {}

void Limiter::apply(std::span<float> frames) {
    for (std::size_t at = 0; at + 1 < frames.size(); at += 2) {
        const float left = tamed(frames[at]);
        const float right = tamed(frames[at + 1]);
        const float peak = std::max(std::abs(left), std::abs(right));
        if (held_for_ > 0) {
            --held_for_;
        } else {
            gain_ = std::min(gain_ * recovery_, 1.0F);
        }
        if (peak * gain_ > 1) gain_ = 1 / peak;
        if (peak > 1 && peak * gain_ > near_full_scale) held_for_ = hold_frames_;
        frames[at] = std::clamp(left * gain_, -1.0F, 1.0F);
        frames[at + 1] = std::clamp(right * gain_, -1.0F, 1.0F);
    }
}

} // namespace troupe::audio
