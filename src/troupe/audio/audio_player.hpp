#pragma once

#include "troupe/assets/sound_data.hpp"
#include "troupe/base/asset_ref.hpp"

#include <string>
#include <vector>

namespace troupe {

/// The sounds that `play_audio` picks from.
struct AudioPlayer {
    std::vector<AssetRef<SoundData>> clips;
    float volume = 1;
    std::string bus = "Sfx";

    bool operator==(const AudioPlayer&) const = default;
};

} // namespace troupe
