#include "troupe/objects/script_object_system.hpp"

#include "troupe/objects/library.hpp"
#include "troupe/objects/stage.hpp"

namespace troupe {

ScriptObjectSystem::ScriptObjectSystem(App& app, const AssetServer& assets)
    : stage_(std::make_unique<objects::Stage>(app, assets)) {}

ScriptObjectSystem::~ScriptObjectSystem() = default;

void ScriptObjectSystem::update() {
    stage_->update();
}

void ScriptObjectSystem::invalidate(std::string_view url) {
    stage_->sources().invalidate(url);
}

void ScriptObjectSystem::invalidate_all() {
    stage_->sources().invalidate_all();
}

void ScriptObjectSystem::set_loader(std::shared_ptr<ModuleLoader> loader) {
    stage_->sources().set_loader(std::move(loader));
}

const ObjectTree* ScriptObjectSystem::tree_of(Entity entity) const {
    const objects::Object* object = stage_->find(entity);
    return object != nullptr && object->step == objects::Step::Ready ? &object->subtree.tree : nullptr;
}

void ScriptObjectSystem::each_visible(FunctionRef<void(Entity, const ObjectTree&)> visit) const {
    for (const auto& [order, object] : stage_->objects()) {
        if (object.step == objects::Step::Ready && object.is_visible) visit(object.owner.entity, object.subtree.tree);
    }
}

const Diagnostic* ScriptObjectSystem::error_of(Entity entity) const {
    const objects::Object* object = stage_->find(entity);
    return object != nullptr ? object->error.get() : nullptr;
}

ron::Value ScriptObjectSystem::data_of(Entity entity) {
    const objects::Object* object = stage_->find(entity);
    return object != nullptr ? stage_->data_of(*object) : ron::Value{};
}

ScriptObjectStats ScriptObjectSystem::stats() const {
    return stage_->stats();
}

std::string_view ScriptObjectSystem::three_license() {
    return *objects::library_file("/three/LICENSE");
}

} // namespace troupe
