#include "troupe/audio/sound_cache.hpp"

#include "troupe/audio/resampler.hpp"

#include <format>

namespace troupe::audio {
namespace {

// A script can make up a new name for each call. The server keeps each that it is asked for, and searches the project
// for what was meant.
constexpr std::size_t most_names = 16'384;
constexpr std::size_t most_failures = 1'024;

} // namespace

std::optional<AssetHandle<SoundData>> SoundCache::load(const AssetRef<SoundData>& sound, std::string_view asker) {
    if (sound.in_memory()) return fetch(sound, asker);
    if (std::exchange(revision_, server_.revision()) != server_.revision()) {
        known_.clear();
        failures_ = 0;
    }
    if (known_.size() >= most_names) known_.clear();
    const auto [entry, is_new] = known_.try_emplace({std::string{sound.path()}, std::string{sound.uid()}});
    if (!is_new) return entry->second;
    if (failures_ >= most_failures && sound.uid().empty() && !server_.database().find(sound.path()))
        return std::nullopt;

    entry->second = fetch(sound, asker);
    if (!entry->second && ++failures_ == most_failures) {
        warnings_->of_asset(
            {.message = std::format("after {} sounds that did not load, missing ones are not listed", most_failures)},
            {});
    }
    return entry->second;
}

std::optional<AssetHandle<SoundData>> SoundCache::fetch(const AssetRef<SoundData>& sound, std::string_view asker) {
    AssetHandle<SoundData> handle = server_.load(sound);
    if (!check(handle, asker)) return std::nullopt;
    return handle;
}

bool SoundCache::check(const AssetHandle<SoundData>& sound, std::string_view asker) {
    if (!sound) {
        warnings_->of_asset(*sound.error(), asker);
        return false;
    }
    // A host can make a sound, or bring a loader, of its own.
    if (sound->frames() > 0 && sound->channels <= 2 && is_playable_rate(sound->sample_rate)) return true;
    warnings_->of_asset({.message = std::format("a sound needs samples, 1 or 2 channels and a rate from {} to {} Hz",
                                                SoundData::min_sample_rate, SoundData::max_sample_rate),
                         .file = sound.path()},
                        asker);
    return false;
}

} // namespace troupe::audio
