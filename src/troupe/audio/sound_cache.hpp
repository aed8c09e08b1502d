#pragma once

#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/sound_data.hpp"
#include "troupe/world/warn_once.hpp"

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::audio {

/// Finds sounds by the names that a game gives them, with no look at the disk after the first.
class SoundCache {
public:
    /// `warnings` must outlive it.
    SoundCache(AssetServer server, WarnOnce& warnings) : server_(std::move(server)), warnings_(&warnings) {}

    /// Nothing, and a warning under the name `asker`, if it cannot be played.
    [[nodiscard]] std::optional<AssetHandle<SoundData>> load(const AssetRef<SoundData>& sound, std::string_view asker);
    /// Whether it can be played as it is now. Warns if not.
    [[nodiscard]] bool check(const AssetHandle<SoundData>& sound, std::string_view asker);

private:
    [[nodiscard]] std::optional<AssetHandle<SoundData>> fetch(const AssetRef<SoundData>& sound, std::string_view asker);

    AssetServer server_;
    WarnOnce* warnings_;
    /// By path and uid, as of `revision_`.
    std::map<std::pair<std::string, std::string>, std::optional<AssetHandle<SoundData>>> known_;
    std::uint64_t revision_ = 0;
    std::size_t failures_ = 0;
};

} // namespace troupe::audio
