#pragma once

// Models, images and sounds as plain buffers, which a player can read with no decoder.

#include "troupe/assets/model_data.hpp"
#include "troupe/assets/sound_data.hpp"

#include <expected>
#include <string>
#include <string_view>

namespace troupe {
class AssetServer;
} // namespace troupe

namespace troupe::baked {

[[nodiscard]] std::string bake(const ModelData& model);
[[nodiscard]] std::string bake(const ImageData& image);
/// With 16 bits a sample, which loses nothing of a file that had no more.
[[nodiscard]] std::string bake(const SoundData& sound);

/// Whatever the bytes, each gives what its type promises, or fails with the cause alone.
[[nodiscard]] std::expected<ModelData, std::string> read_model(std::string_view bytes);
[[nodiscard]] std::expected<ImageData, std::string> read_image(std::string_view bytes);
[[nodiscard]] std::expected<SoundData, std::string> read_sound(std::string_view bytes);

/// A baked file keeps the name of its source, so these take the place of the importers' loaders.
void add_loaders(AssetServer& server);

} // namespace troupe::baked
