#include "troupe/audio/resampler.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace troupe::audio {
namespace {

// These keep the level up to 88% of the lower rate's Nyquist frequency, and stop what lies above 112% by 80 dB.
constexpr double taps_at_lower_rate = 48;
constexpr double kaiser_beta = 8.6;
constexpr std::size_t phases = 128;
/// Sums kept apart, so that the compiler may vectorise them. The number of taps is a multiple of it.
constexpr std::size_t lanes = 8;

/// The modified Bessel function I0, which not every standard library has.
double bessel(double x) {
    double sum = 1;
    double term = 1;
    for (double k = 1; term > sum * 1e-12; ++k) {
        term *= x * x / (4 * k * k);
        sum += term;
    }
    return sum;
}

/// `cutoff` is a fraction of the source's Nyquist frequency, and the rest are in its samples. Not normalised.
double kernel(double distance, double cutoff, double reach) {
    const double angle = std::numbers::pi * cutoff * distance;
    const double sinc = angle == 0 ? 1 : std::sin(angle) / angle;
    return sinc * bessel(kaiser_beta * std::sqrt(std::max(1 - (distance * distance / (reach * reach)), 0.0)));
}

/// Before its start a sound is silent, and after its end it is silent or starts again.
void gather(const SoundData& sound, std::uint32_t channel, bool loops, std::int64_t first, std::span<float> out) {
    const std::size_t lead = first < 0 ? std::min<std::size_t>(-first, out.size()) : 0;
    std::ranges::fill(out.first(lead), 0.0F);
    out = out.subspan(lead);
    const std::uint64_t frames = sound.frames();
    std::uint64_t frame = std::max<std::int64_t>(first, 0);
    if (loops) frame %= frames;
    while (!out.empty() && frame < frames) {
        const std::size_t count = std::min<std::uint64_t>(out.size(), frames - frame);
        const float* const source = &sound.samples[(frame * sound.channels) + channel];
        for (std::size_t index = 0; index < count; ++index) out[index] = source[index * sound.channels];
        out = out.subspan(count);
        frame = loops ? 0 : frames;
    }
    std::ranges::fill(out, 0.0F);
}

/// With the weights that lie `blend` of the way from `row` to the next row.
float convolve(const float* samples, const float* row, std::size_t taps, float blend) {
    std::array<float, lanes> lane_sums{};
    float* const sums = lane_sums.data();
    for (const float* const end = row + taps; row != end; row += lanes, samples += lanes) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            sums[lane] += samples[lane] * (row[lane] + (blend * (row[taps + lane] - row[lane])));
        }
    }
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

} // namespace

Resampler::Resampler(std::uint32_t from, std::uint32_t to) : from_(from), to_(to) {
    if (from == to) return;
    const double cutoff = std::min(static_cast<double>(to) / from, 1.0);
    taps_ = static_cast<std::size_t>(std::ceil(taps_at_lower_rate / cutoff / lanes)) * lanes;
    stretch_.resize((max_block * from_ / to_) + 2 + taps_);
    weights_.reserve((phases + 1) * taps_);
    const double reach = static_cast<double>(taps_) / 2;
    std::vector<double> row(taps_);
    for (std::size_t phase = 0; phase <= phases; ++phase) {
        const double centre = reach - 1 + (static_cast<double>(phase) / phases);
        for (std::size_t tap = 0; tap < taps_; ++tap)
            row[tap] = kernel(static_cast<double>(tap) - centre, cutoff, reach);
        const double sum = std::accumulate(row.begin(), row.end(), 0.0);
        for (const double weight : row) weights_.push_back(static_cast<float>(weight / sum));
    }
}

std::uint64_t Resampler::length_of(const SoundData& sound) const {
    return ((sound.frames() * to_) + from_ - 1) / from_;
}

void Resampler::read(const SoundData& sound, std::uint32_t channel, bool loops, std::uint64_t first,
                     std::span<float> out) {
    const auto start = static_cast<std::int64_t>(first * from_ / to_);
    if (from_ == to_) return gather(sound, channel, loops, start, out);

    // In `to_`ths of a sample of the source.
    std::uint64_t fraction = first * from_ % to_;
    const std::size_t needed = ((fraction + (out.size() * from_)) / to_) + taps_;
    gather(sound, channel, loops, start + 1 - static_cast<std::int64_t>(taps_ / 2), std::span{stretch_}.first(needed));

    const float* samples = stretch_.data();
    const std::uint64_t whole_step = from_ / to_;
    const std::uint64_t fraction_step = from_ % to_;
    const double phases_a_fraction = static_cast<double>(phases) / static_cast<double>(to_);
    for (float& sample : out) {
        const double place = static_cast<double>(static_cast<std::int64_t>(fraction)) * phases_a_fraction;
        const auto phase = static_cast<std::uint32_t>(place);
        sample = convolve(samples, weights_.data() + (phase * taps_), taps_, static_cast<float>(place - phase));
        samples += whole_step;
        fraction += fraction_step;
        if (fraction >= to_) {
            fraction -= to_;
            ++samples;
        }
    }
}

} // namespace troupe::audio
