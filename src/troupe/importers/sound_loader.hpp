#pragma once

#include "troupe/assets/asset_kinds.hpp"
#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/sound_data.hpp"

namespace troupe::importers {

/// Decodes WAV, Ogg, FLAC and MP3 whole, going by the content rather than the extension. More than two channels are
/// folded into two. Its errors are `BadSound` and `SoundTooLong`.
class SoundLoader final : public AssetLoader<SoundData> {
public:
    /// Over all channels: 512 MiB of floats.
    static constexpr std::int64_t max_samples = 1LL << 27U;

    [[nodiscard]] std::vector<std::string> extensions() const override { return extensions_of(AssetKind::Sound); }
    [[nodiscard]] std::expected<SoundData, Diagnostic> load(const std::string& path, std::string bytes) override;
};

} // namespace troupe::importers
