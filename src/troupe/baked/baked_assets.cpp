#include "troupe/baked/baked_assets.hpp"

#include "troupe/assets/asset_kinds.hpp"
#include "troupe/assets/asset_server.hpp"
#include "troupe/baked/envelope.hpp"
#include "troupe/baked/model_faults.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::baked {
namespace {

constexpr float full_scale = 32'768;

template <class T>
class BakedLoader final : public AssetLoader<T> {
public:
    using Read = std::expected<T, std::string> (*)(std::string_view);

    BakedLoader(Read read, std::string code, AssetKind kind) : read_(read), code_(std::move(code)), kind_(kind) {}

    [[nodiscard]] std::vector<std::string> extensions() const override { return extensions_of(kind_); }

    [[nodiscard]] std::expected<T, Diagnostic> load(const std::string& path, std::string bytes) override {
        return read_(bytes).transform_error([&](const std::string& cause) {
            return Diagnostic{.code = code_, .message = std::format("cannot read `{}`: {}", path, cause), .file = path};
        });
    }

private:
    Read read_;
    std::string code_;
    AssetKind kind_;
};

template <class T>
std::string bake_as(std::string_view kind, const T& asset) {
    ByteWriter writer = begin_file(kind);
    writer.write(asset);
    return std::move(writer.bytes);
}

} // namespace

std::string bake(const ModelData& model) {
    return bake_as("model", model);
}

std::string bake(const ImageData& image) {
    return bake_as("image", image);
}

std::string bake(const SoundData& sound) {
    // A decoder of Ogg or MP3 may overshoot full scale, and clipping that would be heard.
    float peak = 1;
    for (const float sample : sound.samples) peak = std::max(peak, std::abs(sample));
    std::vector<std::int16_t> steps(sound.samples.size());
    std::ranges::transform(sound.samples, steps.begin(), [peak](float sample) {
        return static_cast<std::int16_t>(std::min(std::round(sample / peak * full_scale), full_scale - 1));
    });
    ByteWriter writer = begin_file("sound");
    writer.write(sound.sample_rate);
    writer.write(sound.channels);
    writer.write(peak);
    writer.write(steps);
    return std::move(writer.bytes);
}

std::expected<ModelData, std::string> read_model(std::string_view bytes) {
    auto model = read_whole("model", bytes, [](ByteReader& reader) { return reader.next<ModelData>(); });
    if (std::optional<std::string> fault = model ? fault_in(*model) : std::nullopt) return std::unexpected{*fault};
    return model;
}

std::expected<ImageData, std::string> read_image(std::string_view bytes) {
    auto image = read_whole("image", bytes, [](ByteReader& reader) { return reader.next<ImageData>(); });
    if (image && !is_whole(*image)) return std::unexpected{"its size is not that of its pixels"};
    return image;
}

std::expected<SoundData, std::string> read_sound(std::string_view bytes) {
    auto sound = read_whole("sound", bytes, [](ByteReader& reader) {
        SoundData read{.sample_rate = reader.next<std::uint32_t>(), .channels = reader.next<std::uint32_t>()};
        const float step = reader.next<float>() / full_scale;
        const auto steps = reader.next<std::vector<std::int16_t>>();
        read.samples.resize(steps.size());
        std::ranges::transform(steps, read.samples.begin(), [step](float count) { return count * step; });
        return read;
    });
    if (!sound) return sound;
    const auto& [rate, channels, samples] = *sound;
    const bool is_playable = rate >= SoundData::min_sample_rate && rate <= SoundData::max_sample_rate &&
                             (channels == 1 || channels == 2) && !samples.empty() && samples.size() % channels == 0 &&
                             std::ranges::all_of(samples, [](float sample) { return std::isfinite(sample); });
    if (!is_playable) return std::unexpected{"it is damaged"};
    return sound;
}

void add_loaders(AssetServer& server) {
    server.add_loader(std::make_shared<BakedLoader<ModelData>>(read_model, "BadModel", AssetKind::Model));
    server.add_loader(std::make_shared<BakedLoader<ImageData>>(read_image, "BadImage", AssetKind::Texture));
    server.add_loader(std::make_shared<BakedLoader<SoundData>>(read_sound, "BadSound", AssetKind::Sound));
}

} // namespace troupe::baked
