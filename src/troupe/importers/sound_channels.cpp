#include "troupe/importers/sound_channels.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <string>
#include <string_view>

namespace troupe::importers {
namespace {

// A layout has a letter for each channel: `L`, `R` and `C` in front, `l`, `r` and `c` around, `-` for low frequencies.
// These are the orders that the formats give to 3 channels and more.
constexpr std::array<std::string_view, 6> wav_layouts{"LRC", "LRlr", "LRClr", "LRC-lr", "LRC-clr", "LRC-lrlr"};
constexpr std::array<std::string_view, 6> ogg_layouts{"LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrc-", "LCRlrlr-"};

char letter_of(int speaker) {
    switch (speaker) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER: return 'L';
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER: return 'R';
    case SF_CHANNEL_MAP_CENTER:
    case SF_CHANNEL_MAP_FRONT_CENTER: return 'C';
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_SIDE_LEFT: return 'l';
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_SIDE_RIGHT: return 'r';
    case SF_CHANNEL_MAP_LFE: return '-';
    default: return 'c';
    }
}

std::string layout_of(SNDFILE* file, const SF_INFO& info) {
    std::vector<int> speakers(info.channels);
    const auto size = static_cast<int>(speakers.size() * sizeof(int));
    if (sf_command(file, SFC_GET_CHANNEL_MAP_INFO, speakers.data(), size) == SF_TRUE) {
        std::string layout;
        for (const int speaker : speakers) layout += letter_of(speaker);
        return layout;
    }
    const bool is_ogg = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    return std::string{(is_ogg ? ogg_layouts : wav_layouts).at(info.channels - 3)};
}

ChannelFold::Share share_of(char letter) {
    constexpr float half_power = std::numbers::sqrt2_v<float> / 2;
    switch (letter) {
    case 'L': return {1, 0};
    case 'R': return {0, 1};
    case 'C': return {half_power, half_power};
    case 'l': return {half_power, 0};
    case 'r': return {0, half_power};
    case 'c': return {0.5F, 0.5F};
    default: return {};
    }
}

} // namespace

ChannelFold::ChannelFold(SNDFILE* file, const SF_INFO& info) : channels_(std::min(info.channels, 2)) {
    if (info.channels <= 2) return;
    for (const char letter : layout_of(file, info)) shares_.push_back(share_of(letter));
}

void ChannelFold::append(std::span<const float> frames, std::vector<float>& samples) const {
    if (shares_.empty()) return samples.append_range(frames);
    for (; !frames.empty(); frames = frames.subspan(shares_.size())) {
        float left = 0;
        float right = 0;
        for (std::size_t channel = 0; channel < shares_.size(); ++channel) {
            left += frames[channel] * shares_[channel].left;
            right += frames[channel] * shares_[channel].right;
        }
        samples.push_back(left);
        samples.push_back(right);
    }
}

} // namespace troupe::importers
