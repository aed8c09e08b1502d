#include "troupe/render/scene/looks.hpp"

#include "troupe/render/scene/shapes.hpp"
#include "troupe/world/lights.hpp"

namespace troupe::rendering {

Looks::Looks(Scene& scene, ModelShelf& models, WarnOnce& warnings)
    : scene_(scene), models_(models), warnings_(warnings), nodes_(scene.watch<Node>()),
      meshes_(scene.watch<MeshRenderer>()),
      lights_{scene.watch<Sun>(), scene.watch<PointLight>(), scene.watch<SpotLight>()} {}

void Looks::refresh() {
    for (const Handle handle : nodes_.drain().changed) assure(handle).is_hidden = !scene_.get<Node>(handle)->visible;

    const Changes meshes = meshes_.drain();
    for (const Changes::Removal& removal : meshes.removed) drop_mesh(assure(removal.handle));
    for (const Handle handle : meshes.changed) read_mesh(handle);
    models_.refresh();

    // Every removal comes first, since a dead light's slot may now be that of a light of another kind.
    std::vector<Handle> touched;
    for (Watch& watch : lights_) {
        const Changes lights = watch.drain();
        for (const Changes::Removal& removal : lights.removed) {
            assure(removal.handle).has_light = false;
            touched.push_back(removal.handle);
        }
        touched.append_range(lights.changed);
    }
    for (const Handle handle : touched) {
        if (scene_.get<Sun>(handle) != nullptr || scene_.get<PointLight>(handle) != nullptr ||
            scene_.get<SpotLight>(handle) != nullptr) {
            assure(handle).has_light = true;
        }
    }
}

Look& Looks::assure(Handle handle) {
    if (slot_of(handle) >= looks_.size()) looks_.resize(slot_of(handle) + 1);
    return (*this)[handle];
}

void Looks::drop_mesh(Look& look) {
    if (look.model != ModelShelf::none) models_.give_back(look.model);
    look.model = ModelShelf::none;
    look.has_mesh = false;
}

void Looks::read_mesh(Handle handle) {
    const MeshRenderer& mesh = *scene_.get<MeshRenderer>(handle);
    const auto name = [&] { return scene_.name_of(scene_.entity_of(handle)); };
    Look& look = assure(handle);
    drop_mesh(look);
    look.has_mesh = true;
    look.shape = std::to_underlying(mesh.shape) < Shapes::count ? mesh.shape : Shape::Cube;
    if (mesh.mesh) look.model = models_.take(*mesh.mesh, name());
    Mender mender;
    look.tint = tint_of(mender.linear(mesh.color));
    if (mender.has_mended()) {
        warnings_.of_entity(
            name(), "its MeshRenderer's `color` is not finite or is far outside 0 to 1, so it is held to that range");
    }
}

} // namespace troupe::rendering
