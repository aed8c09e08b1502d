#include "troupe/exporter/web/game_pack.hpp"

#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/baked/baked_assets.hpp"
#include "troupe/baked/pack.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <set>
#include <vector>

namespace troupe::exporter {
namespace {

/// A page holds it several times over while it starts, in 4 GiB at most.
constexpr std::size_t largest_pack = 512U << 20U;

template <class Asset>
std::expected<std::string, Diagnostic> bake_asset(AssetServer& assets, const std::string& path) {
    const AssetHandle<Asset> asset = assets.load(AssetRef<Asset>{path});
    if (!asset) return std::unexpected{*asset.error()};
    return baked::bake(*asset.get());
}

std::expected<std::string, Diagnostic> bytes_to_pack(AssetServer& assets, const std::string& path) {
    switch (kind_of(path)) {
    case AssetKind::Model: return bake_asset<ModelData>(assets, path);
    case AssetKind::Texture: return bake_asset<ImageData>(assets, path);
    case AssetKind::Sound: return bake_asset<SoundData>(assets, path);
    default: return read_asset(assets.database(), path, {largest_pack});
    }
}

class PackBaker {
public:
    explicit PackBaker(const Job& job) : job_(job), app_({.threads = 1}) {
        player::add_standard_modules(app_, job.assets);
    }

    std::expected<std::string, Diagnostic> bake() && {
        std::vector<std::string> files{job_.files.begin(), job_.files.end()};
        const auto is_model = [](const std::string& path) { return kind_of(path) == AssetKind::Model; };
        std::ranges::stable_partition(files, is_model);

        Step step = job_.progress.begin("Baking", files.size());
        for (const std::string& file : files) {
            if (!step || has_passed_limit_) break;
            // A baked model holds its buffers and textures.
            if (is_model(file) || !parts_of_models_.contains(file)) add(file);
            if (is_model(file)) parts_of_models_.insert_range(assets().tracked_files());
            step = job_.progress.advance();
        }
        return step.transform([this] { return std::move(pack_); });
    }

private:
    AssetServer& assets() { return *app_.resource<AssetServer>(); }

    void add(const std::string& file) {
        std::expected<std::string, Diagnostic> bytes = bytes_to_pack(assets(), file);
        has_passed_limit_ = bytes ? pack_.size() + bytes->size() > largest_pack : bytes.error().code == "FileTooLarge";
        if (has_passed_limit_) {
            job_.problems.push_back(
                {.code = "GameTooLarge",
                 .message =
                     std::format("with this file the game passes {} MiB, the limit on the web", largest_pack >> 20U),
                 .file = file,
                 .hint = "sounds and images count as they are once decoded"});
        } else if (bytes) {
            baked::add_to_pack(pack_, {file, *bytes});
        } else {
            bytes.error().severity = Severity::Warning;
            // The check of the models has said it, less the note.
            std::erase(job_.problems, bytes.error());
            bytes.error().notes.emplace_back("it is left out of the export");
            job_.problems.push_back(std::move(bytes.error()));
        }
    }

    const Job& job_;
    App app_;
    std::string pack_ = baked::empty_pack();
    std::set<std::string> parts_of_models_;
    bool has_passed_limit_ = false;
};

} // namespace

std::expected<std::string, Diagnostic> bake_game_pack(const Job& job) {
    return PackBaker{job}.bake();
}

} // namespace troupe::exporter
