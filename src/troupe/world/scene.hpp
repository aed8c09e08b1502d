#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/entity.hpp"
#include "troupe/base/function_ref.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/base/math.hpp"
#include "troupe/world/handle.hpp"

#include <cstddef>
#include <cstdint>
#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeindex>
#include <utility>
#include <vector>

namespace troupe {

class BorrowedRegistry;
class TypeRegistry;
struct TypeInfo;

namespace detail {
class ChangeList;
struct SceneState;
struct SnapshotData;
} // namespace detail

/// Set in every id that a caller chooses, and in none that a scene hands out.
inline constexpr std::uint64_t chosen_id_bit = 1ULL << 63U;

struct SpawnOptions {
    std::string name;
    Transform transform;
    /// None makes a root.
    Entity parent;
    /// An id worked out ahead of time, with `chosen_id_bit` set. The scene keeps no list of the dead, so it is the
    /// caller who must never give one twice. None takes the next of the scene's own.
    Entity id;
};

/// What happened to one component type since the last look. Apply `removed` first: an entity is in both if its
/// component was taken away and given again, or the scene was restored.
struct Changes {
    struct Removal {
        Entity entity;
        /// The handle that it had.
        Handle handle = Handle::Null;

        bool operator==(const Removal&) const = default;
    };

    /// Lost the component, or were despawned, after having been listed in `changed`.
    std::vector<Removal> removed;
    /// Have the component now, and it is new or may have been edited. Each once, in creation order.
    std::vector<Handle> changed;
};

/// Collects the changes to one component type for as long as it lives. It may outlive its scene.
class Watch {
public:
    /// Costs nothing for entities that did not change.
    [[nodiscard]] Changes drain();

private:
    friend class Scene;
    explicit Watch(std::shared_ptr<detail::ChangeList> list) : list_(std::move(list)) {}

    std::shared_ptr<detail::ChangeList> list_;
};

/// A scene's entities and declared components at one moment. Cheap to copy, and it may outlive its scene.
class Snapshot {
private:
    friend class Scene;
    explicit Snapshot(std::shared_ptr<const detail::SnapshotData> data) : data_(std::move(data)) {}

    std::shared_ptr<const detail::SnapshotData> data_;
};

/// Entities, their components and their tree. Every entity has a `Node`, a `Transform` and a `Layer`.
///
/// Any function may be given a dead entity or handle, and then gives nothing, false or an error. Errors have no place
/// in a file; their codes are `DeadEntity`, `EntityLimit`, `BadEntityId`, `ParentCycle`, `RegistryGone`,
/// `UnknownComponent`, `MissingComponent`, `RequiredComponent`, and those of reading RON. A call that fails changes
/// nothing. Several threads may use the const functions at once, while none uses another but `store_transforms`.
class Scene {
public:
    template <class T>
    using Result = std::expected<T, Diagnostic>;

    /// `types` and `limits` must outlive the scene, and `declare_components` must have been called on `types`.
    Scene(TypeRegistry& types, const Limits& limits, const BorrowedRegistry* borrowed = nullptr);
    Scene(TypeRegistry& types, Limits&& limits, const BorrowedRegistry* borrowed = nullptr) = delete;
    ~Scene();
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    [[nodiscard]] const TypeRegistry& types() const;
    [[nodiscard]] const Limits& limits() const;

    // Entities

    Result<Entity> spawn(std::string name = {});
    Result<Entity> spawn(SpawnOptions options);
    /// Brings an entity of the borrowed registry into the scene, or gives its id if it is there already.
    Result<Entity> adopt(Handle handle);
    /// Despawns the entity and all its descendants.
    bool despawn(Entity entity);
    /// Despawns every entity.
    void clear();
    /// Prepares for `count` entities in all, which lowers the peak of memory while a crowd is spawned.
    void reserve(std::size_t count);
    /// The error that spawning `count` more entities would end in, if any.
    [[nodiscard]] Result<void> check_room(std::uint64_t count) const;

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool is_alive(Entity entity) const;
    [[nodiscard]] Handle handle_of(Entity entity) const;
    [[nodiscard]] Entity entity_of(Handle handle) const;
    /// How many entities were made before this one.
    [[nodiscard]] std::optional<std::uint64_t> creation_number(Entity entity) const;
    [[nodiscard]] std::optional<std::uint64_t> creation_number(Handle handle) const;
    /// Lasts until the entity is renamed or despawned.
    [[nodiscard]] std::string_view name_of(Entity entity) const;
    /// The first `limit` entities, in creation order.
    [[nodiscard]] std::vector<Entity> entities(std::size_t limit = SIZE_MAX) const;
    /// The first entity of this name in creation order. The first call builds an index, of 60 to 120 bytes an entity.
    [[nodiscard]] Entity find(std::string_view name) const;

    // The tree

    /// Makes `child` the last child of `parent`, or a root if that is none. Its local transform is kept.
    Result<void> set_parent(Entity child, Entity parent);
    [[nodiscard]] Entity parent_of(Entity entity) const;
    [[nodiscard]] std::vector<Entity> children_of(Entity entity) const;
    /// The entity and its descendants, depth first, parents before children.
    [[nodiscard]] std::vector<Entity> subtree_of(Entity entity) const;
    /// The shallowest descendant of this name; of several, the first in the order of children. It keeps what it has
    /// walked for the next search.
    [[nodiscard]] Entity find_under(Entity root, std::string_view name);
    /// Visits the roots in creation order, each followed by its descendants as in `subtree_of`. A root's depth is 0.
    void walk(FunctionRef<void(Handle, std::size_t depth, const Transform&)> visit) const;

    // Components by type. A pointer lasts until a component of its type is added or removed, and one to a
    // `Transform` also only until scripts next run, since those of a crowd are moved together.

    /// Adds or replaces. Throws `std::logic_error` if `T` was never declared as a component.
    template <class T>
    bool insert(Entity entity, T value = {}) {
        return insert(entity, typeid(T), &value);
    }
    /// False if it has none, and for the three that every entity has.
    template <class T>
    bool remove(Entity entity) {
        return remove(entity, typeid(T));
    }
    template <class T>
    [[nodiscard]] bool has(Entity entity) const {
        return has(entity, typeid(T));
    }
    /// Null if it has none, and for a `Transform` that a host keeps as its own type. Unless `T` or the scene is const,
    /// watchers take the component as changed, so ask again for each edit rather than keep the pointer.
    template <class T>
    [[nodiscard]] T* get(Entity entity) {
        return static_cast<T*>(std::is_const_v<T> ? locate(handle_of(entity), typeid(T)) : touch(entity, typeid(T)));
    }
    template <class T>
    [[nodiscard]] const T* get(Entity entity) const {
        return get<T>(handle_of(entity));
    }
    template <class T>
    [[nodiscard]] const T* get(Handle handle) const {
        return static_cast<const T*>(locate(handle, typeid(T)));
    }
    /// Calls `edit(T&)` if it has one, and tells watchers and a host's listeners.
    template <class T, class Edit>
    bool patch(Entity entity, Edit&& edit) {
        return patch(entity, typeid(T), [&](void* value) { edit(*static_cast<T*>(value)); });
    }
    /// Calls `visit(Entity, T&)` for those that have a `T`, in creation order, as `patch` does unless `T` is const.
    /// `visit` may spawn and despawn; newcomers are not visited.
    template <class T, class Visit>
    void each(Visit&& visit) {
        if constexpr (std::is_const_v<T>) {
            std::as_const(*this).template each<T>(visit);
        } else {
            for (const Entity entity : entities_with(typeid(T)))
                patch<T>(entity, [&](T& value) { visit(entity, value); });
        }
    }
    template <class T, class Visit>
    void each(Visit&& visit) const {
        for (const Entity entity : entities_with(typeid(T))) {
            read(entity, typeid(T), [&](const void* value) { visit(entity, *static_cast<const T*>(value)); });
        }
    }
    /// Reports `insert`, `remove`, `patch`, a mutable `get`, edits by name, despawns, `restore`, and what a host does
    /// through its registry; not `store_transforms`. Components that exist already are reported as changed.
    template <class T>
    [[nodiscard]] Watch watch() {
        return watch(typeid(T));
    }

    // The same, for a type that is known only at run time (`TypeInfo::id`). Each `void*` points to such a value.

    /// Moves from `value`.
    bool insert(Entity entity, std::type_index type, void* value);
    bool remove(Entity entity, std::type_index type);
    [[nodiscard]] bool has(Entity entity, std::type_index type) const;
    bool read(Entity entity, std::type_index type, FunctionRef<void(const void*)> look) const;
    bool patch(Entity entity, std::type_index type, FunctionRef<void(void*)> edit);
    [[nodiscard]] std::vector<Entity> entities_with(std::type_index type) const;
    [[nodiscard]] Watch watch(std::type_index type);
    /// In the order in which they were declared.
    [[nodiscard]] std::vector<const TypeInfo*> components_of(Entity entity) const;

    // Components by name

    /// Gives the entity a default one, unless it has one.
    Result<void> add_component(Entity entity, std::string_view component);
    /// Adds or replaces: fields that `ron` leaves out take their defaults.
    Result<void> set_component(Entity entity, std::string_view component, std::string_view ron);
    /// As `set_component`, but fields that `ron` leaves out keep what they have.
    Result<void> merge_component(Entity entity, std::string_view component, std::string_view ron);
    /// It is no error if the entity has none.
    Result<void> remove_component(Entity entity, std::string_view component);
    /// Its RON, on one line.
    [[nodiscard]] Result<std::string> component_text(Entity entity, std::string_view component) const;

    // Transforms, whatever type they are kept as. One that a host has removed reads as the identity.

    [[nodiscard]] std::optional<Transform> transform(Entity entity) const;
    bool set_transform(Entity entity, const Transform& transform);

    /// Gives one row for each handle, to read and write: the storage itself where the rows lie in it in this order,
    /// and otherwise copies in `scratch`, which must have room for them all. A null or dead handle gets a row that
    /// goes nowhere. Threads may load and store at once for different entities, while nothing else changes the scene.
    [[nodiscard]] Transform* load_transforms(std::span<const Handle> handles, Transform* scratch);
    /// Writes back the rows that changed; nothing, if `rows` is the storage. Neither watchers nor a host are told.
    void store_transforms(std::span<const Handle> handles, const Transform* rows);
    /// Where the entity's transform lies, or null: a hint for prefetching, not to be read.
    [[nodiscard]] const void* transform_address(Handle handle) const;
    /// While this stays the same no transform moves, so rows that `load_transforms` gave in place may be used again.
    /// A borrowed registry has none, since its host can sort it unannounced.
    [[nodiscard]] std::optional<std::uint64_t> transform_layout() const;

    // The whole

    [[nodiscard]] Snapshot snapshot() const;
    /// Brings back the entities, ids, creation order, tree and components of a snapshot of this or another scene, less
    /// the types that are not declared here. An entity that is in both keeps its handle, and whatever else a host has
    /// put on it. The scene's own ids are not handed out again.
    Result<void> restore(const Snapshot& snapshot);
    /// Covers the creation order, the tree and every field of every component, with all NaNs alike. It depends neither
    /// on the order of storage nor on that of declaration.
    [[nodiscard]] std::uint64_t state_hash() const;

private:
    friend struct detail::SceneState;

    [[nodiscard]] void* locate(Handle handle, std::type_index type) const;
    [[nodiscard]] void* touch(Entity entity, std::type_index type);

    std::unique_ptr<detail::SceneState> state_;
};

} // namespace troupe
