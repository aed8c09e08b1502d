#include "troupe/assets/asset_module.hpp"

#include "troupe/assets/asset_codec.hpp"
#include "troupe/assets/prefab_folder.hpp"
#include "troupe/world/components.hpp"

#include <algorithm>
#include <utility>

namespace troupe {
namespace {

void apply_pending_reloads(App& app) {
    auto* pending = app.resource<PendingReloads>();
    auto* server = app.resource<AssetServer>();
    if (pending == nullptr || server == nullptr || pending->paths.empty()) return;
    const std::vector<std::string> paths = std::exchange(pending->paths, {});
    server->reload_changed_assets(paths);

    auto* prefabs = app.resource<PrefabFolder>();
    const auto is_prefab = [](const std::string& path) { return kind_of(path) == AssetKind::Prefab; };
    if (prefabs != nullptr && prefabs->is_loaded() && std::ranges::any_of(paths, is_prefab)) {
        prefabs->update_and_report(app);
    }
}

} // namespace

void AssetModule::build(App& app) {
    describe_asset_ref<ModelData>(app.types(), AssetKind::Model);
    app.insert_resource<AssetServer>(server_);
    app.insert_resource<AssetDatabase>(server_.database());
    app.insert_resource<PendingReloads>();
    app.insert_resource<PrefabFolder>();
    app.add_system(Schedule::First, apply_pending_reloads);
}

void AssetModule::remove(App& app) {
    prefab_folder_of(app).unregister_all(app.prefabs());
}

} // namespace troupe
