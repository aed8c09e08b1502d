#include "troupe/world/scene_state.hpp"

#include "troupe/world/components.hpp"
#include "troupe/world/declared.hpp"
#include "troupe/world/own_stores.hpp"

#include <algorithm>
#include <format>

namespace troupe::detail {
namespace {

std::size_t shortcut_of(std::type_index type) {
    return (reinterpret_cast<std::uintptr_t>(type.name()) * 0x9E37'79B9'7F4A'7C15ULL) >> 56U;
}

Column* look_up_column(const SceneState& scene, std::type_index type) {
    const auto [name, column] = scene.shortcuts[shortcut_of(type)];
    return name == type.name() ? column : nullptr;
}

} // namespace

Column::~Column() {
    for (const auto& watcher : watchers_) watcher->close();
}

template <class Tell>
void Column::tell_watchers(Handle handle, const Tell& tell) {
    if (watchers_.empty() || !table_.contains(handle)) return;
    std::erase_if(watchers_, [](const auto& watcher) { return watcher.use_count() == 1; });
    for (const auto& watcher : watchers_) tell(*watcher);
}

void Column::changed(Handle handle) {
    tell_watchers(handle, [handle](ChangeList& list) { list.changed(handle); });
}

void Column::removed(Handle handle) {
    tell_watchers(handle, [handle](ChangeList& list) { list.removed(handle); });
}

void Column::prefetch(std::span<const Handle> handles) const {
    for (const auto& watcher : watchers_) {
        for (const Handle handle : handles) watcher->prefetch(handle);
    }
    store->prefetch(handles);
}

void Column::add_watcher(const std::shared_ptr<ChangeList>& list) {
    std::erase_if(watchers_, [](const auto& watcher) { return watcher.use_count() == 1; });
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

void Column::put(Handle handle, const Object& value) {
    changed(handle);
    if (void* place = store->assure(handle)) {
        value.type().copy(place, value.data());
    } else {
        store->put(handle, Object{value}.data());
    }
}

void Column::erase(Handle handle) {
    removed(handle);
    store->erase(handle);
}

SceneState::SceneState(TypeRegistry& type_registry, const Limits& scene_limits, const BorrowedRegistry* borrowed)
    : types(type_registry), limits(scene_limits), registry(borrowed, *this), nodes(column(typeid(Node))),
      transforms(column(typeid(Transform))), layers(column(typeid(Layer))) {
    nodes.store = std::make_unique<SlotStore<Node, &Basics::node>>(table, basics);
    layers.store = std::make_unique<SlotStore<Layer, &Basics::layer>>(table, basics);
    nodes.required = transforms.required = layers.required = true;
    if (!registry.is_borrowed()) {
        auto pages = std::make_unique<TransformPages>();
        transform_pages = pages.get();
        transforms.store = std::move(pages);
        return;
    }
    transforms.store = registry.make_transforms(transforms);
    transforms.in_registry = true;
    for (const std::type_index type : registry.shared_types()) {
        Column& shared = column(type);
        if (shared.required) continue;
        shared.store = registry.make_shared_store(type, shared);
        shared.in_registry = true;
        optional_columns.push_back(&shared);
    }
}

void SceneState::entity_destroyed(Handle handle) {
    if (!table.contains(handle)) return;
    if (before_despawn) before_despawn(handle);
    // By index, since a component's destructor may do anything.
    for (std::size_t index = 0; index < optional_columns.size(); ++index) { // NOLINT(modernize-loop-convert)
        Column& each = *optional_columns[index];
        if (each.in_registry) {
            each.removed(handle);
        } else if (each.store->contains(handle)) {
            each.erase(handle);
        }
    }
    nodes.erase(handle);
    layers.removed(handle);
    transforms.removed(handle);
    if (transform_pages != nullptr) transform_pages->erase(handle);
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

Column& SceneState::column(std::type_index type) {
    if (Column* known = look_up_column(*this, type)) return *known;
    Column& found = columns.try_emplace(type, table).first->second;
    shortcuts[shortcut_of(type)] = {type.name(), &found};
    return found;
}

const Column* SceneState::find_column(std::type_index type) const {
    if (const Column* known = look_up_column(*this, type)) return known;
    const auto found = columns.find(type);
    return found == columns.end() ? nullptr : &found->second;
}

Column& SceneState::writable_column(std::type_index type) {
    Column& found = column(type);
    if (found.type == nullptr || !found.type->component) found.type = &declared_component(types, type);
    if (!found.store) {
        found.store = make_reflected_store(*found.type);
        optional_columns.push_back(&found);
    }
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
    if (const void* row = transform_pages != nullptr ? transform_pages->address_of(handle) : nullptr)
        return *static_cast<const Transform*>(row);
    Transform scratch;
    return *transform_store()->load({&handle, 1}, &scratch);
}

void SceneState::enrol(Handle handle, Entity entity, std::uint64_t number, std::string name) {
    Basics& row = basics.assure(slot_of(handle));
    row.node = {.name = std::move(name)};
    row.layer = {};
    table.append(handle, entity, number);
    nodes.changed(handle);
    layers.changed(handle);
}

void SceneState::destroy_in_reverse(std::span<const Handle> handles) {
    for (std::size_t index = handles.size(); index-- > 0;) {
        if (table.contains(handles[index])) registry.destroy(handles[index]);
    }
}

void SceneState::prefetch(std::span<const Entity> sought, std::span<const Entity> doomed) const {
    std::array<Handle, most_prefetched> handles{};
    table.find_all(sought, handles.data());
    table.find_all(doomed, handles.data());
    const std::span<const Handle> live{
        handles.data(), std::ranges::remove(handles.data(), handles.data() + doomed.size(), Handle::Null).begin()};
    if (live.empty()) return;
    for (const Handle handle : live) {
        basics.prefetch(slot_of(handle));
        tree.prefetch(handle);
    }
    nodes.prefetch(live);
    transforms.prefetch(live);
    for (const Column* each : optional_columns) each->prefetch(live);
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
