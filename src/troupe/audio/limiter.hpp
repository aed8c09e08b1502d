#pragma once

#include <cstdint>
#include <span>

namespace troupe::audio {

/// Turns a stereo mix down while it would pass full scale, and leaves any other exactly as it is. The gain is held
/// between peaks, so a loud tone keeps its shape where clipping would square it off.
class Limiter {
public:
    explicit Limiter(std::uint32_t sample_rate);

    /// A sample that is not finite becomes 0.
    void apply(std::span<float> frames);

private:
    std::uint32_t hold_frames_;
    float recovery_;
    float gain_ = 1;
    std::uint32_t held_for_ = 0;
};

} // namespace troupe::audio
