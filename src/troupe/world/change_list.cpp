#include "troupe/world/change_list.hpp"

#include <utility>

namespace troupe {
namespace detail {

void ChangeList::changed(Handle handle) {
    settled_.store(false, std::memory_order_relaxed);
    Flags& flags = flags_.assure(slot_of(handle));
    if (!flags.listed) changes_.changed.push_back(handle);
    flags.listed = true;
    flags.changed = true;
}

void ChangeList::removed(Handle handle) {
    settled_.store(false, std::memory_order_relaxed);
    if (!flags_.has_page_of(slot_of(handle))) return;
    Flags& flags = flags_[slot_of(handle)];
    if (flags.reported) changes_.removed.push_back({.entity = table_->entity_of(handle), .handle = handle});
    flags.reported = false;
    flags.changed = false;
}

Changes ChangeList::drain() {
    Changes changes = std::exchange(changes_, {});
    if (changes.changed.empty()) return changes;
    for (Handle& handle : changes.changed) {
        Flags& flags = flags_[slot_of(handle)];
        if (!flags.changed) handle = Handle::Null;
        flags = {.reported = flags.changed};
    }
    std::erase(changes.changed, Handle::Null);
    table_->sort(changes.changed);
    return changes;
}

void ChangeList::close() {
    table_ = nullptr;
    changes_.changed.clear();
}

} // namespace detail

Changes Watch::drain() {
    return list_ ? list_->drain() : Changes{};
}

} // namespace troupe
