#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/scene_state.hpp"
#include "troupe/world/value_hasher.hpp"

#include <algorithm>

namespace troupe {

std::uint64_t Scene::state_hash() const {
    std::vector<std::pair<const TypeInfo*, const detail::Column*>> columns;
    for (const TypeInfo* type : types().components()) {
        if (const detail::Column* column = state_->find_column(type->id)) columns.emplace_back(type, column);
    }
    std::ranges::sort(columns, {}, [](const auto& entry) -> const std::string& { return entry.first->name; });

    ValueHasher hasher;
    const auto add_number_of = [&](Handle handle) {
        hasher.unsigned_integer(creation_number(handle).value_or(UINT64_MAX));
    };
    for (const Handle handle : state_->table.order()) {
        if (handle == Handle::Null) continue;
        add_number_of(handle);
        add_number_of(state_->tree.parent_of(handle));
        add_number_of(state_->tree.next_sibling_of(handle));
        for (const auto& [type, column] : columns) {
            if (!column->has(handle)) continue;
            hasher.identifier(type->name);
            state_->read(handle, *column, [&](const void* value) { type->visit(value, hasher); });
        }
    }
    return hasher.finish();
}

} // namespace troupe
