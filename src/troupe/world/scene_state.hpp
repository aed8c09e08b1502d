#pragma once

#include "troupe/world/change_list.hpp"
#include "troupe/world/component_store.hpp"
#include "troupe/world/descendant_search.hpp"
#include "troupe/world/entity_table.hpp"
#include "troupe/world/hierarchy.hpp"
#include "troupe/world/name_index.hpp"
#include "troupe/world/registry_link.hpp"
#include "troupe/world/scene.hpp"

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
    void add_watcher(const std::shared_ptr<ChangeList>& list);

    [[nodiscard]] bool has(Handle handle) const;
    /// Those that have it, in creation order.
    [[nodiscard]] std::vector<Handle> owners() const;
    /// Adds or replaces, moving from `value`.
    void put(Handle handle, void* value);
    /// The entity must have it.
    void erase(Handle handle);

    /// Null until the first value, and after a borrowed registry that held it has gone.
    std::unique_ptr<ComponentStore> store;
    /// Every entity has it.
    bool required = false;
    /// The store is one of the registry's, which clears it of a destroyed entity by itself.
    bool in_registry = false;

private:
    const EntityTable& table_;
    std::vector<std::weak_ptr<ChangeList>> watchers_;
};

/// All of a `Scene`. An entity leaves it in one way only, through the registry's signal, whoever destroys it.
struct SceneState final : RegistryLink::Listener {
    SceneState(TypeRegistry& type_registry, const Limits& scene_limits, const BorrowedRegistry* borrowed);

    void entity_destroyed(Handle handle) override;
    void registry_destroyed() override;

    [[nodiscard]] Column& column(std::type_index type) { return columns.try_emplace(type, table).first->second; }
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
    /// Checks `Limits::entities` and the registry's indices for a scene of `total` entities.
    [[nodiscard]] Scene::Result<void> check_total(std::uint64_t total) const;
    [[nodiscard]] std::vector<Entity> entities_of(std::span<const Handle> handles) const;

    TypeRegistry& types;
    const Limits& limits;
    EntityTable table;
    Hierarchy tree;
    // Before the columns, whose stores must disconnect from the registry before it goes.
    RegistryLink registry;
    std::unordered_map<std::type_index, Column> columns;
    Column& nodes;
    Column& transforms;
    Column& layers;
    NameIndex names{table, nodes};
    DescendantSearch descendants{tree, names};
    std::uint64_t next_id = 1;
    std::uint64_t next_number = 0;
};

[[nodiscard]] std::unexpected<Diagnostic> scene_error(std::string code, std::string message, std::string hint = {});
[[nodiscard]] std::unexpected<Diagnostic> dead_entity(std::string_view role = "entity");
[[nodiscard]] std::unexpected<Diagnostic> entity_limit(const Limits& limits);

} // namespace troupe::detail
