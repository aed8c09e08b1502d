#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace troupe {

struct SoundData {
    static constexpr std::uint32_t min_sample_rate = 1'000;
    static constexpr std::uint32_t max_sample_rate = 384'000;

    std::uint32_t sample_rate = 48'000;
    /// 1, or 2 for left and right.
    std::uint32_t channels = 1;
    /// Frame by frame, one for each channel. Full scale is -1 to 1.
    std::vector<float> samples;

    [[nodiscard]] std::size_t frames() const { return channels == 0 ? 0 : samples.size() / channels; }
    [[nodiscard]] double seconds() const { return static_cast<double>(frames()) / sample_rate; }

    bool operator==(const SoundData&) const = default;
};

} // namespace troupe
