#pragma once

#include <sndfile.h>

#include <cstdint>
#include <span>
#include <vector>

namespace troupe::importers {

/// Folds surround sound into stereo: the centre and the surrounds at -3 dB, and the low-frequency channel left out.
/// Mono and stereo pass as they are.
class ChannelFold {
public:
    static constexpr int max_channels = 8;

    struct Share {
        float left = 0;
        float right = 0;
    };

    /// The file must have no more than `max_channels`.
    ChannelFold(SNDFILE* file, const SF_INFO& info);

    /// Of the result.
    [[nodiscard]] std::uint32_t channels() const { return channels_; }
    void append(std::span<const float> frames, std::vector<float>& samples) const;

private:
    std::uint32_t channels_;
    /// One for each channel of the file; none if there is nothing to fold.
    std::vector<Share> shares_;
};

} // namespace troupe::importers
