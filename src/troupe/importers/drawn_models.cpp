#include "troupe/importers/drawn_models.hpp"

#include "troupe/assets/model_data.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/components.hpp"

namespace troupe::importers {

DrawnModels::DrawnModels(App& app)
    : assets_(*app.resource<AssetServer>()), renderers_(app.scene().watch<MeshRenderer>()), warnings_(app, "models") {}

void DrawnModels::follow(const Scene& scene) {
    for (const Handle handle : renderers_.drain().changed) {
        const std::optional<AssetRef<ModelData>>& file = scene.get<MeshRenderer>(handle)->mesh;
        if (!file || !paths_.emplace(file->path()).second) continue;
        if (const auto model = assets_.load(*file); !model) {
            warnings_.of_asset(*model.error(), scene.name_of(scene.entity_of(handle)));
        }
    }
}

} // namespace troupe::importers
