// A scene's entities, tree and transforms. Components, snapshots and the hash have files of their own.

#include "troupe/world/scene.hpp"

#include "troupe/world/components.hpp"
#include "troupe/world/scene_state.hpp"

#include <algorithm>
#include <array>
#include <format>

namespace troupe {

using detail::dead_entity;
using detail::scene_error;

namespace {

std::vector<Handle> subtree(const detail::Hierarchy& tree, Handle root) {
    std::vector<Handle> handles;
    for (Handle handle = root; handle != Handle::Null; handle = tree.next_under(root, handle))
        handles.push_back(handle);
    return handles;
}

} // namespace

Scene::Scene(TypeRegistry& types, const Limits& limits, const BorrowedRegistry* borrowed)
    : state_(std::make_unique<detail::SceneState>(types, limits, borrowed)) {}

Scene::~Scene() = default;

const TypeRegistry& Scene::types() const {
    return state_->types;
}

const Limits& Scene::limits() const {
    return state_->limits;
}

Scene::Result<Entity> Scene::spawn(std::string name) {
    return spawn(SpawnOptions{.name = std::move(name)});
}

Scene::Result<Entity> Scene::spawn(SpawnOptions options) {
    if (!state_->has_room(1)) return std::unexpected(check_room(1).error());
    const Handle parent = handle_of(options.parent);
    if (options.parent && parent == Handle::Null) return dead_entity("parent");
    if (options.id && (options.id.id & chosen_id_bit) == 0) {
        return scene_error("BadEntityId", std::format("the chosen id {} lacks the top bit", options.id.id));
    }
    if (is_alive(options.id)) return scene_error("BadEntityId", std::format("the id {} is taken", options.id.id));

    const Entity entity = options.id ? options.id : Entity{state_->next_id++};
    const Handle handle = state_->registry.create();
    // A host that adopts each entity that its registry makes has just adopted this one, under another id.
    if (state_->table.contains(handle)) state_->entity_destroyed(handle);
    state_->enrol(handle, entity, state_->next_number++, std::move(options.name));
    if (state_->table.contains(parent)) state_->tree.attach(handle, parent);
    state_->transforms.put(handle, &options.transform);
    return entity;
}

Scene::Result<Entity> Scene::adopt(Handle handle) {
    if (const Entity known = entity_of(handle)) return known;
    if (!state_->registry.is_valid(handle)) return dead_entity();
    if (size() >= limits().entities) return detail::entity_limit(limits());

    const Entity entity{state_->next_id++};
    state_->enrol(handle, entity, state_->next_number++, {});
    for (auto& [type, column] : state_->columns) {
        if (column.has(handle)) column.changed(handle);
    }
    if (!state_->transforms.store->contains(handle)) set_transform(entity, {});
    return entity;
}

bool Scene::despawn(Entity entity) {
    const Handle handle = handle_of(entity);
    if (state_->tree.first_child_of(handle) == Handle::Null) {
        state_->destroy_in_reverse({&handle, 1});
    } else {
        state_->destroy_in_reverse(subtree(state_->tree, handle));
    }
    return handle != Handle::Null;
}

void Scene::clear() {
    state_->destroy_in_reverse(state_->table.in_order());
}

void Scene::reserve(std::size_t count) {
    if (!state_->registry.has_registry()) return;
    count = std::min<std::uint64_t>({count, limits().entities, size() + state_->registry.room()});
    state_->table.reserve(count);
    state_->registry.reserve(count);
    state_->transforms.store->reserve(count);
}

Scene::Result<void> Scene::check_room(std::uint64_t count) const {
    return state_->check_total(size() + std::min<std::uint64_t>(count, UINT64_MAX - size()));
}

std::size_t Scene::size() const {
    return state_->table.size();
}

bool Scene::is_alive(Entity entity) const {
    return handle_of(entity) != Handle::Null;
}

Handle Scene::handle_of(Entity entity) const {
    return entity ? state_->table.handle_of(entity) : Handle::Null;
}

Entity Scene::entity_of(Handle handle) const {
    return state_->table.entity_of(handle);
}

std::optional<std::uint64_t> Scene::creation_number(Entity entity) const {
    return creation_number(handle_of(entity));
}

std::optional<std::uint64_t> Scene::creation_number(Handle handle) const {
    if (!state_->table.contains(handle)) return std::nullopt;
    return state_->table.number_of(handle);
}

std::string_view Scene::name_of(Entity entity) const {
    const Handle handle = handle_of(entity);
    return handle != Handle::Null ? std::string_view(state_->basics[slot_of(handle)].node.name) : std::string_view();
}

std::vector<Entity> Scene::entities(std::size_t limit) const {
    return state_->entities_of(state_->table.in_order(limit));
}

Entity Scene::find(std::string_view name) const {
    return entity_of(state_->names.find(name));
}

Scene::Result<void> Scene::set_parent(Entity child, Entity parent) {
    const Handle below = handle_of(child);
    const Handle above = handle_of(parent);
    if (below == Handle::Null) return dead_entity();
    if (parent && above == Handle::Null) return dead_entity("parent");
    if (state_->tree.is_under(below, above)) {
        return scene_error("ParentCycle", std::format("`{}` cannot be a child of `{}`: it would be its own ancestor",
                                                      name_of(child), name_of(parent)));
    }
    state_->tree.detach(below);
    if (parent) state_->tree.attach(below, above);
    return {};
}

Entity Scene::parent_of(Entity entity) const {
    return entity_of(state_->tree.parent_of(handle_of(entity)));
}

std::vector<Entity> Scene::children_of(Entity entity) const {
    const detail::Hierarchy& tree = state_->tree;
    std::vector<Entity> children;
    for (Handle child = tree.first_child_of(handle_of(entity)); child != Handle::Null;
         child = tree.next_sibling_of(child)) {
        children.push_back(entity_of(child));
    }
    return children;
}

std::vector<Entity> Scene::subtree_of(Entity entity) const {
    return state_->entities_of(subtree(state_->tree, handle_of(entity)));
}

Entity Scene::find_under(Entity root, std::string_view name) {
    return entity_of(state_->descendants.find(handle_of(root), name));
}

void Scene::walk(FunctionRef<void(Handle, std::size_t, const Transform&)> visit) const {
    // Transforms are fetched a block at a time, which costs almost nothing where they lie side by side.
    constexpr std::size_t block = 128;
    std::array<Handle, block> handles{};
    std::array<std::size_t, block> depths{};
    std::array<Transform, block> scratch;
    std::size_t count = 0;
    const auto flush = [&] {
        const Transform* rows = state_->transform_store()->load(std::span{handles}.first(count), scratch.data());
        for (std::size_t row = 0; row < count; ++row) visit(handles[row], depths[row], rows[row]);
        count = 0;
    };
    const auto add = [&](Handle handle, std::size_t depth) {
        handles[count] = handle;
        depths[count] = depth;
        if (++count == block) flush();
    };

    const detail::Hierarchy& tree = state_->tree;
    std::vector<Handle> ancestors;
    for (const Handle root : state_->table.order()) {
        if (root == Handle::Null || tree.parent_of(root) != Handle::Null) continue;
        add(root, 0);
        if (tree.first_child_of(root) == Handle::Null) continue;
        ancestors.clear();
        ancestors.push_back(root);
        for (Handle below = tree.first_child_of(root); below != Handle::Null; below = tree.next_under(root, below)) {
            while (ancestors.back() != tree.parent_of(below)) ancestors.pop_back();
            add(below, ancestors.size());
            ancestors.push_back(below);
        }
    }
    if (count > 0) flush();
}

std::optional<Transform> Scene::transform(Entity entity) const {
    const Handle handle = handle_of(entity);
    if (handle == Handle::Null) return std::nullopt;
    return state_->transform_of(handle);
}

bool Scene::set_transform(Entity entity, const Transform& transform) {
    const Handle handle = handle_of(entity);
    if (handle == Handle::Null) return false;
    Transform value = transform;
    state_->transforms.put(handle, &value);
    return true;
}

Transform* Scene::load_transforms(std::span<const Handle> handles, Transform* scratch) {
    if (detail::TransformStore* store = state_->transform_store()) return store->load(handles, scratch);
    std::fill_n(scratch, handles.size(), Transform{});
    return scratch;
}

void Scene::store_transforms(std::span<const Handle> handles, const Transform* rows) {
    if (detail::TransformStore* store = state_->transform_store()) store->store(handles, rows);
}

const void* Scene::transform_address(Handle handle) const {
    const detail::TransformStore* store = state_->transform_store();
    return store != nullptr ? store->address_of(handle) : nullptr;
}

std::optional<std::uint64_t> Scene::transform_layout() const {
    if (state_->transform_pages == nullptr) return std::nullopt;
    return state_->transform_pages->layout();
}

} // namespace troupe
