#pragma once

// Makes sounds for tests, and measures what comes out.

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <string>
#include <vector>

namespace troupe::testing {

inline std::vector<float> tone(double hertz, double amplitude, double seconds, std::uint32_t rate) {
    std::vector<float> samples(std::lround(seconds * rate));
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const double angle = 2 * std::numbers::pi * hertz * static_cast<double>(index) / rate;
        samples[index] = static_cast<float>(amplitude * std::sin(angle));
    }
    return samples;
}

/// A WAV file of 32-bit floats.
inline std::string wav_file(std::span<const float> samples, std::uint32_t rate, std::uint32_t channels = 1) {
    const auto bytes = [](std::uint64_t value, int count) {
        std::string text;
        for (; count > 0; --count, value >>= 8U) text += static_cast<char>(value);
        return text;
    };
    const std::uint64_t frame_size = channels * sizeof(float);
    std::string file = "RIFF" + bytes(36 + samples.size_bytes(), 4) + "WAVEfmt " + bytes(16, 4) + bytes(3, 2) +
                       bytes(channels, 2) + bytes(rate, 4) + bytes(rate * frame_size, 4) + bytes(frame_size, 2) +
                       bytes(32, 2) + "data" + bytes(samples.size_bytes(), 4);
    for (const float sample : samples) file += bytes(std::bit_cast<std::uint32_t>(sample), 4);
    return file;
}

inline std::vector<float> channel_of(std::span<const float> samples, std::size_t channel, std::size_t channels = 2) {
    std::vector<float> taken;
    for (std::size_t at = channel; at < samples.size(); at += channels) taken.push_back(samples[at]);
    return taken;
}

/// Of the part at one frequency. It is exact over whole periods.
inline double amplitude_at(double hertz, std::span<const float> samples, std::uint32_t rate) {
    double sine = 0;
    double cosine = 0;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const double angle = 2 * std::numbers::pi * hertz * static_cast<double>(index) / rate;
        sine += samples[index] * std::sin(angle);
        cosine += samples[index] * std::cos(angle);
    }
    return 2 * std::hypot(sine, cosine) / static_cast<double>(samples.size());
}

inline double peak_of(std::span<const float> samples) {
    double peak = 0;
    for (const float sample : samples) peak = std::fmax(peak, std::abs(sample));
    return peak;
}

/// Between neighbours: a click is a large one.
inline double largest_step(std::span<const float> samples) {
    double step = 0;
    for (std::size_t at = 1; at < samples.size(); ++at) step = std::fmax(step, std::abs(samples[at] - samples[at - 1]));
    return step;
}

} // namespace troupe::testing
