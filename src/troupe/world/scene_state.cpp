#include "troupe/world/scene_state.hpp"

#include "troupe/world/components.hpp"
#include "troupe/world/declared.hpp"
#include "troupe/world/own_stores.hpp"

#include <algorithm>
#include <format>

namespace troupe::detail {

Column::~Column() {
    for (const auto& watcher : watchers_) {
        if (const auto list = watcher.lock()) list->close();
    }
}

void Column::changed(Handle handle) {
    if (watchers_.empty() || !table_.contains(handle)) return;
    for (const auto& watcher : watchers_) {
        if (const auto list = watcher.lock()) list->changed(handle);
    }
}

void Column::removed(Handle handle) {
    if (watchers_.empty() || !table_.contains(handle)) return;
    for (const auto& watcher : watchers_) {
        if (const auto list = watcher.lock()) list->removed(handle);
    }
}

void Column::add_watcher(const std::shared_ptr<ChangeList>& list) {
    std::erase_if(watchers_, [](const auto& watcher) { return watcher.expired(); });
    watchers_.push_back(list);
    for (const Handle handle : owners()) list->changed(handle);
}

bool Column::has(Handle handle) const {
    return (required || (store && store->contains(handle))) && table_.contains(handle);
}

std::vector<Handle> Column::owners() const {
    if (required) return table_.in_order();
    std::vector<Handle> handles;
    if (!store) return handles;
    store->each([&](Handle handle) {
        if (table_.contains(handle)) handles.push_back(handle);
    });
    table_.sort(handles);
    return handles;
}

void Column::put(Handle handle, void* value) {
    changed(handle);
    store->put(handle, value);
}

void Column::erase(Handle handle) {
    removed(handle);
    store->erase(handle);
}

SceneState::SceneState(TypeRegistry& type_registry, const Limits& scene_limits, const BorrowedRegistry* borrowed)
    : types(type_registry), limits(scene_limits), registry(borrowed, *this), nodes(column(typeid(Node))),
      transforms(column(typeid(Transform))), layers(column(typeid(Layer))) {
    nodes.store = std::make_unique<SlotStore<Node>>(table);
    layers.store = std::make_unique<SlotStore<Layer>>(table);
    transforms.store = registry.make_transforms(transforms);
    transforms.in_registry = true;
    nodes.required = transforms.required = layers.required = true;
    for (const std::type_index type : registry.shared_types()) {
        Column& shared = column(type);
        if (shared.required) continue;
        shared.store = registry.make_shared_store(type, shared);
        shared.in_registry = true;
    }
}

void SceneState::entity_destroyed(Handle handle) {
    if (!table.contains(handle)) return;
    for (auto& [type, each] : columns) {
        each.removed(handle);
        if (!each.in_registry && each.has(handle)) each.store->erase(handle);
    }
    tree.erase(handle);
    table.erase(handle);
}

void SceneState::registry_destroyed() {
    for (auto& [type, each] : columns) {
        if (!each.in_registry) continue;
        each.store->abandon();
        each.store.reset();
    }
    for (const Handle handle : table.in_order()) entity_destroyed(handle);
}

const Column* SceneState::find_column(std::type_index type) const {
    const auto found = columns.find(type);
    return found == columns.end() ? nullptr : &found->second;
}

Column& SceneState::writable_column(std::type_index type) {
    const TypeInfo& declared = declared_component(types, type);
    Column& found = column(type);
    if (!found.store) found.store = make_reflected_store(declared);
    return found;
}

void SceneState::read(Handle handle, const Column& from, FunctionRef<void(const void*)> look) const {
    if (const void* value = from.store->find(handle)) {
        look(value);
    } else {
        const Transform converted = transform_of(handle);
        look(&converted);
    }
}

Transform SceneState::transform_of(Handle handle) const {
    Transform scratch;
    return *transform_store()->load({&handle, 1}, &scratch);
}

void SceneState::enrol(Handle handle, Entity entity, std::uint64_t number, std::string name) {
    table.append(handle, entity, number);
    Node node{.name = std::move(name)};
    Layer layer;
    nodes.put(handle, &node);
    layers.put(handle, &layer);
}

void SceneState::destroy_in_reverse(std::span<const Handle> handles) {
    for (std::size_t index = handles.size(); index-- > 0;) {
        if (table.contains(handles[index])) registry.destroy(handles[index]);
    }
}

Scene::Result<void> SceneState::check_total(std::uint64_t total) const {
    if (!registry.has_registry()) return scene_error("RegistryGone", "the registry that the scene borrowed is gone");
    if (total > limits.entities) return entity_limit(limits);
    if (total > table.size() + registry.room()) {
        return scene_error("EntityLimit", std::format("too many entities: an EnTT registry holds at most {}, whatever "
                                                      "`limits.entities` says",
                                                      slot_of(Handle::Null)));
    }
    return {};
}

std::vector<Entity> SceneState::entities_of(std::span<const Handle> handles) const {
    std::vector<Entity> entities(handles.size());
    std::ranges::transform(handles, entities.begin(), [this](Handle handle) { return table.entity_of(handle); });
    return entities;
}

std::unexpected<Diagnostic> scene_error(std::string code, std::string message, std::string hint) {
    return std::unexpected(Diagnostic{
        .phase = Phase::Runtime, .code = std::move(code), .message = std::move(message), .hint = std::move(hint)});
}

std::unexpected<Diagnostic> dead_entity(std::string_view role) {
    return scene_error("DeadEntity", std::format("the {} does not exist, or has been despawned", role));
}

std::unexpected<Diagnostic> entity_limit(const Limits& limits) {
    return scene_error("EntityLimit",
                       std::format("too many entities: the limit is {} (`limits.entities`)", limits.entities));
}

} // namespace troupe::detail
