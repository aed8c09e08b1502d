#include "troupe/world/name_index.hpp"

#include "troupe/world/components.hpp"
#include "troupe/world/scene_state.hpp"

#include <algorithm>
#include <functional>
#include <vector>

namespace troupe::detail {

Handle NameIndex::find(std::string_view name) {
    // The first thread to get here takes all the changes, so the others leave the entries as they are.
    catch_up();
    const std::size_t hash = std::hash<std::string_view>{}(name);
    for (auto entry = entries_.lower_bound({.name_hash = hash}); entry != entries_.end() && entry->name_hash == hash;
         ++entry) {
        if (name_of(entry->handle) == name) return entry->handle;
    }
    return Handle::Null;
}

void NameIndex::catch_up() {
    const std::scoped_lock lock{catching_up_};
    if (!changes_) {
        changes_ = std::make_shared<ChangeList>(table_);
        nodes_.add_watcher(changes_);
    }
    const Changes changes = changes_->drain();
    for (const Changes::Removal& removal : changes.removed) forget(removal.handle);

    std::vector<Entry> added;
    added.reserve(changes.changed.size());
    for (const Handle handle : changes.changed) {
        forget(handle);
        added.push_back({std::hash<std::string_view>{}(name_of(handle)), table_.number_of(handle), handle});
    }
    // In order, each insertion takes nearly the path of the last, which is still in the cache.
    std::ranges::sort(added);
    for (const Entry& entry : added) places_[slot_of(entry.handle)] = entries_.insert(entry).first;
}

void NameIndex::forget(Handle handle) {
    auto& place = places_.assure(slot_of(handle));
    if (place) entries_.erase(*place);
    place.reset();
}

std::string_view NameIndex::name_of(Handle handle) const {
    return static_cast<const Node*>(nodes_.store->find(handle))->name;
}

} // namespace troupe::detail
