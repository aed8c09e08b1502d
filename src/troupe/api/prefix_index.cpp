#include "troupe/api/prefix_index.hpp"

#include "troupe/world/components.hpp"

#include <algorithm>
#include <utility>

namespace troupe::api {

std::vector<Entity> PrefixIndex::take(Scene& scene, std::string_view prefix) {
    if (!nodes_) nodes_ = scene.watch<Node>();
    const Changes changes = nodes_->drain();
    for (const Changes::Removal& removal : changes.removed) forget(removal.handle);
    for (const Handle handle : changes.changed) {
        if (slot_of(handle) >= places_.size()) places_.resize(slot_of(handle) + 1);
        forget(handle);
        places_[slot_of(handle)] = names_.emplace(std::as_const(scene).get<Node>(handle)->name, handle);
    }

    std::vector<Handle> found;
    for (auto name = names_.lower_bound(prefix); name != names_.end() && name->first.starts_with(prefix); ++name) {
        found.push_back(name->second);
    }
    std::ranges::sort(found, {}, [&](Handle handle) { return scene.creation_number(handle); });
    std::vector<Entity> entities;
    entities.reserve(found.size());
    for (const Handle handle : found) {
        forget(handle);
        entities.push_back(scene.entity_of(handle));
    }
    return entities;
}

void PrefixIndex::forget(Handle handle) {
    if (const auto place = std::exchange(places_[slot_of(handle)], std::nullopt)) names_.erase(*place);
}

} // namespace troupe::api
