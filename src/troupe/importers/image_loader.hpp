#pragma once

#include "troupe/assets/asset_kinds.hpp"
#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/image_data.hpp"

namespace troupe::importers {

/// Reads PNG and JPEG, going by the content. Fails with the cause alone.
[[nodiscard]] std::expected<ImageData, std::string> decode_image(std::string_view bytes);

class ImageLoader final : public AssetLoader<ImageData> {
public:
    [[nodiscard]] std::vector<std::string> extensions() const override { return extensions_of(AssetKind::Texture); }
    [[nodiscard]] std::expected<ImageData, Diagnostic> load(const std::string& path, std::string bytes) override;
};

} // namespace troupe::importers
