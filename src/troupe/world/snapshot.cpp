#include "troupe/reflect/object.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/scene_state.hpp"
#include "troupe/world/value_column.hpp"

#include <algorithm>
#include <deque>

namespace troupe {
namespace detail {

struct SnapshotData {
    struct Row {
        Entity entity;
        std::uint64_t number = 0;
    };

    struct Tie {
        Entity child;
        Entity parent;
    };

    struct Components {
        explicit Components(const TypeInfo& info) : type(info.id), values(info) {}

        std::type_index type;
        std::vector<Entity> owners;
        ValueColumn values;
    };

    /// In creation order.
    std::vector<Row> rows;
    /// The children of each parent in their order.
    std::vector<Tie> ties;
    std::deque<Components> components;
    std::uint64_t next_id = 0;
    std::uint64_t next_number = 0;
};

} // namespace detail

namespace {

using detail::SceneState;
using detail::SnapshotData;

void despawn_newcomers(SceneState& scene, const SnapshotData& data) {
    detail::PagedArray<bool> kept;
    for (const SnapshotData::Row& row : data.rows) {
        const Handle handle = scene.table.handle_of(row.entity);
        if (handle != Handle::Null) kept.assure(slot_of(handle)) = true;
    }
    std::vector<Handle> newcomers = scene.table.in_order();
    std::erase_if(newcomers, [&](Handle handle) { return kept.assure(slot_of(handle)); });
    scene.destroy_in_reverse(newcomers);
}

/// Watchers hear of every component going, so that whatever they keep for an entity starts afresh.
void strip_components(SceneState& scene) {
    for (const TypeInfo* type : scene.types.components()) {
        detail::Column& column = scene.column(type->id);
        for (const Handle handle : column.owners()) {
            if (column.required) {
                column.removed(handle);
            } else if (column.has(handle)) {
                column.erase(handle);
            }
        }
    }
}

void restore_entities(SceneState& scene, const SnapshotData& data) {
    std::vector<Handle> handles;
    handles.reserve(data.rows.size());
    for (const SnapshotData::Row& row : data.rows) {
        const Handle survivor = scene.table.handle_of(row.entity);
        handles.push_back(survivor != Handle::Null ? survivor : scene.registry.create());
    }
    scene.tree.clear();
    scene.table.clear();
    scene.table.reserve(handles.size());
    for (std::size_t index = 0; index < handles.size(); ++index) {
        scene.enrol(handles[index], data.rows[index].entity, data.rows[index].number, {});
    }
    for (const SnapshotData::Tie& tie : data.ties) {
        scene.tree.attach(scene.table.handle_of(tie.child), scene.table.handle_of(tie.parent));
    }
    scene.next_number = data.next_number;
    scene.next_id = std::max(scene.next_id, data.next_id);
}

} // namespace

Snapshot Scene::snapshot() const {
    auto data = std::make_shared<SnapshotData>();
    data->next_id = state_->next_id;
    data->next_number = state_->next_number;
    data->rows.reserve(size());
    for (const Handle handle : state_->table.in_order()) {
        const Entity entity = entity_of(handle);
        data->rows.push_back({.entity = entity, .number = state_->table.number_of(handle)});
        for (const Entity child : children_of(entity)) data->ties.push_back({.child = child, .parent = entity});
    }
    for (const TypeInfo* type : types().components()) {
        SnapshotData::Components& saved = data->components.emplace_back(*type);
        saved.owners = entities_with(type->id);
        for (const Entity owner : saved.owners) {
            read(owner, type->id, [&](const void* value) { type->copy(saved.values.append(), value); });
        }
    }
    return Snapshot(std::move(data));
}

Scene::Result<void> Scene::restore(const Snapshot& snapshot) {
    const SnapshotData& data = *snapshot.data_;
    if (auto room = state_->check_total(data.rows.size()); !room) return room;

    despawn_newcomers(*state_, data);
    strip_components(*state_);
    restore_entities(*state_, data);
    for (const SnapshotData::Components& saved : data.components) {
        const TypeInfo* type = types().find(saved.type);
        if (type == nullptr || !type->component) continue;
        Object copy(*type);
        for (std::size_t index = 0; index < saved.owners.size(); ++index) {
            type->copy(copy.data(), saved.values.at(index));
            insert(saved.owners[index], saved.type, copy.data());
        }
    }
    return {};
}

} // namespace troupe
