#pragma once

#include "troupe/world/change_list.hpp"
#include "troupe/world/component_store.hpp"
#include "troupe/world/descendant_search.hpp"
#include "troupe/world/entity_table.hpp"
#include "troupe/world/hierarchy.hpp"
#include "troupe/world/name_index.hpp"
#include "troupe/world/own_stores.hpp"
#include "troupe/world/read_cache.hpp"
#include "troupe/world/registry_link.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/transform_pages.hpp"

#include <array>
#include <functional>
#include <memory>
#include <typeindex>
#include <unordered_map>
#include <vector>

namespace troupe::detail {

/// One component type in one scene: where its values are, and who watches them.
class Column final : public StoreListener {
public:
    explicit Column(const EntityTable& table) : table_(table) {}
    ~Column();
    Column(const Column&) = delete;
    Column& operator=(const Column&) = delete;

    void changed(Handle handle) override;
    void removed(Handle handle) override;
    /// A hint that these live entities are about to lose it.
    void prefetch(std::span<const Handle> handles) const;
    void add_watcher(const std::shared_ptr<ChangeList>& list);

    [[nodiscard]] bool is_watched() const { return !watchers_.empty(); }

    [[nodiscard]] bool has(Handle handle) const;
    /// Those that have it, in creation order.
    [[nodiscard]] std::vector<Handle> owners() const;
    /// Adds or replaces, moving from `value`.
    void put(Handle handle, void* value);
    /// The same with a copy.
    void put(Handle handle, const Object& value);
    /// The entity must have it.
    void erase(Handle handle);

    /// Null until the first value, and after a borrowed registry that held it has gone.
    std::unique_ptr<ComponentStore> store;
    /// Every entity has it.
    bool required = false;
    /// The store is one of the registry's, which clears it of a destroyed entity by itself.
    bool in_registry = false;
    /// Null until the first value.
    const TypeInfo* type = nullptr;

private:
    template <class Tell>
    void tell_watchers(Handle handle, const Tell& tell);

    const EntityTable& table_;
    /// One that has no other owner is dropped. Locking weak pointers would cost more than all else in a change.
    std::vector<std::shared_ptr<ChangeList>> watchers_;
};

/// All of a `Scene`. An entity leaves it in one way only, through `entity_destroyed`, whoever destroys it.
struct SceneState final : RegistryLink::Listener {
    static constexpr std::size_t most_prefetched = 64;

    SceneState(TypeRegistry& type_registry, const Limits& scene_limits, const BorrowedRegistry* borrowed);

    [[nodiscard]] static SceneState& of(Scene& scene) { return *scene.state_; }
    [[nodiscard]] static const SceneState& of(const Scene& scene) { return *scene.state_; }

    void entity_destroyed(Handle handle) override;
    void registry_destroyed() override;

    [[nodiscard]] Column& column(std::type_index type);
    [[nodiscard]] const Column* find_column(std::type_index type) const;
    /// The column, with a store. Throws `std::logic_error` if the type is not a declared component.
    [[nodiscard]] Column& writable_column(std::type_index type);
    /// Null once the registry is gone.
    [[nodiscard]] TransformStore* transform_store() const {
        return static_cast<TransformStore*>(transforms.store.get());
    }

    /// Both take an entity that has the component.
    void read(Handle handle, const Column& from, FunctionRef<void(const void*)> look) const;
    [[nodiscard]] Transform transform_of(Handle handle) const;

    /// Enters a new handle in the table, with a default `Layer`. The caller sees to its transform.
    void enrol(Handle handle, Entity entity, std::uint64_t number, std::string name);
    /// Skips those that are dead by their turn: a host's listeners may destroy more.
    void destroy_in_reverse(std::span<const Handle> handles);
    /// Hints that these are about to be looked up or spawned, and that those are about to be despawned. In a large
    /// scene each is a dozen waits for memory, which overlap only if they are made together. Each span has at most
    /// `most_prefetched`.
    void prefetch(std::span<const Entity> sought, std::span<const Entity> doomed) const;
    /// A hint that the entity's id, creation number and name are about to be read.
    void prefetch_identity(Handle handle) const {
        table.prefetch(handle);
        basics.prefetch(slot_of(handle));
    }
    /// Checks `Limits::entities` and the registry's indices for a scene of `total` entities.
    [[nodiscard]] Scene::Result<void> check_total(std::uint64_t total) const;
    /// Whether `Scene::check_room` would pass, which costs several times as much to say.
    [[nodiscard]] bool has_room(std::uint64_t count) const {
        return count <= registry.room() && table.size() + count <= limits.entities;
    }
    [[nodiscard]] std::vector<Entity> entities_of(std::span<const Handle> handles) const;

    TypeRegistry& types;
    const Limits& limits;
    EntityTable table;
    Hierarchy tree;
    /// By slot.
    PagedArray<Basics> basics;
    // Before the columns, whose stores must disconnect from the registry before it goes.
    RegistryLink registry;
    std::unordered_map<std::type_index, Column> columns;
    /// Some of `columns` again, by the address of the type's name, since the hash of a type reads all of its name.
    std::array<std::pair<const char*, Column*>, 256> shortcuts{};
    Column& nodes;
    Column& transforms;
    Column& layers;
    /// The other columns that have had a store.
    std::vector<Column*> optional_columns;
    /// The store of `transforms`, or null if the registry is borrowed.
    TransformPages* transform_pages = nullptr;
    ReadCache read_cache{types};
    NameIndex names{table, nodes};
    DescendantSearch descendants{tree, names};
    /// Called, if it is set, while the entity is still whole.
    std::function<void(Handle)> before_despawn;
    std::uint64_t next_id = 1;
    std::uint64_t next_number = 0;
};

[[nodiscard]] std::unexpected<Diagnostic> scene_error(std::string code, std::string message, std::string hint = {});
[[nodiscard]] std::unexpected<Diagnostic> dead_entity(std::string_view role = "entity");
[[nodiscard]] std::unexpected<Diagnostic> entity_limit(const Limits& limits);

} // namespace troupe::detail
