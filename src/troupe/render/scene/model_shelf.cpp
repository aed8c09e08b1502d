#include "troupe/render/scene/model_shelf.hpp"

#include "troupe/assets/asset_server.hpp"
#include "troupe/world/app.hpp"

namespace troupe::rendering {

ModelShelf::Id ModelShelf::take(const std::string& path, std::string_view user) {
    const auto [known, is_new] = ids_.try_emplace(path, static_cast<Id>(entries_.size()));
    if (is_new) {
        if (vacant_.empty()) {
            entries_.emplace_back();
        } else {
            known->second = vacant_.back();
            vacant_.pop_back();
        }
        entries_[known->second] = {.path = path, .first_user = std::string{user}};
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
    for (const auto& [path, id] : ids_) load(entries_[id]);
}

void ModelShelf::load(Entry& entry) {
    if (!entry.asset) {
        auto* server = app_.resource<AssetServer>();
        if (server == nullptr) return;
        entry.asset = server->load(AssetRef<ModelData>{entry.path});
    }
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
