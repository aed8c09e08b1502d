#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <span>
#include <string>

namespace troupe {

/// Where the mix goes: a sound card, or a host's own audio engine.
class SoundOutput {
public:
    /// Fills its argument with the next frames, left then right, each sample within -1 to 1. Any one thread at a time
    /// may call it. It does not allocate, free, lock or throw.
    using Render = std::function<void(std::span<float>)>;

    /// No call of the `Render` may outlast this.
    virtual ~SoundOutput() = default;

    /// In Hz, within the limits of `SoundData`.
    [[nodiscard]] virtual std::uint32_t sample_rate() const = 0;
    /// Called once, when there is first something to hear. An error is logged, and the game runs silent.
    [[nodiscard]] virtual std::expected<void, std::string> open(Render render) = 0;
};

} // namespace troupe
