#pragma once

#include "troupe/assets/sound_data.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::audio {

[[nodiscard]] constexpr bool is_playable_rate(std::uint32_t rate) {
    return rate >= SoundData::min_sample_rate && rate <= SoundData::max_sample_rate;
}

/// Reads sounds of one rate at another, through a Kaiser-windowed sinc. A position is worked out in whole numbers from
/// the count of frames played, so the pitch never drifts and a loop has no seam.
class Resampler {
public:
    static constexpr std::size_t max_block = 256;

    Resampler(std::uint32_t from, std::uint32_t to);

    /// How many frames `sound` comes to.
    [[nodiscard]] std::uint64_t length_of(const SoundData& sound) const;
    /// Fills `out`, of up to `max_block` samples, with one channel from the frame `first` of the result. It does not
    /// allocate.
    void read(const SoundData& sound, std::uint32_t channel, bool loops, std::uint64_t first, std::span<float> out);

private:
    std::uint64_t from_;
    std::uint64_t to_;
    std::size_t taps_ = 0;
    /// A row of `taps_` for each of some evenly spaced places from one sample to the next, both included.
    std::vector<float> weights_;
    /// The stretch of one channel that a block draws on.
    std::vector<float> stretch_;
};

} // namespace troupe::audio
