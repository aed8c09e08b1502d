#include "troupe/render/scene/model_shelf.hpp"

#include "troupe/assets/asset_server.hpp"
#include "troupe/world/app.hpp"

namespace troupe::rendering {

ModelShelf::Id ModelShelf::take(const AssetRef<ModelData>& file, std::string_view user) {
    auto* server = app_.resource<AssetServer>();
    const auto asset = server != nullptr ? std::optional{server->load(file)} : std::nullopt;
    const auto [known, is_new] =
        ids_.try_emplace(asset ? asset->identity() : nullptr, static_cast<Id>(entries_.size()));
    if (is_new) {
        if (vacant_.empty()) {
            entries_.emplace_back();
        } else {
            known->second = vacant_.back();
            vacant_.pop_back();
        }
        entries_[known->second] = {.first_user = std::string{user}, .asset = asset};
    }
    ++entries_[known->second].users;
    return known->second;
}

void ModelShelf::refresh() {
    std::erase_if(ids_, [this](const auto& pair) {
        Entry& entry = entries_[pair.second];
        if (entry.users > 0) return false;
        entry = {};
        vacant_.push_back(pair.second);
        return true;
    });
    for (const auto& [asset, id] : ids_) load(entries_[id]);
}

void ModelShelf::load(Entry& entry) {
    if (!entry.asset) return;
    const AssetHandle<ModelData>& asset = *entry.asset;
    if (std::exchange(entry.version, asset.version()) == asset.version()) return;
    if (!asset) {
        entry.model.reset();
        warnings_.of_asset(*asset.error(), entry.first_user);
        return;
    }
    entry.model.emplace(asset.share(), revisions_);
    for (const std::string& warning : asset->warnings) {
        warnings_.of_asset({.message = warning, .file = asset.path()}, entry.first_user);
    }
}

} // namespace troupe::rendering
