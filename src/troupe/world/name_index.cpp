#include "troupe/world/name_index.hpp"

#include "troupe/world/components.hpp"
#include "troupe/world/paged_array.hpp"
#include "troupe/world/scene_state.hpp"

#include <entt/container/dense_map.hpp>

#include <compare>
#include <functional>
#include <set>
#include <utility>

namespace troupe::detail {
namespace {

/// Ordered so that entities of one name lie together, oldest first.
struct NameEntry {
    std::size_t name_hash = 0;
    std::uint64_t number = 0;
    Handle handle = Handle::Null;

    auto operator<=>(const NameEntry&) const = default;
};

} // namespace

struct NameIndex::Entries {
    void add(const NameEntry& entry) {
        by_slot.assure(slot_of(entry.handle)) = entry;
        const auto [first, is_alone] = oldest.try_emplace(entry.name_hash, entry.handle);
        if (is_alone) return;
        const bool is_older = entry < by_slot[slot_of(first->second)];
        younger.insert(is_older ? by_slot[slot_of(std::exchange(first->second, entry.handle))] : entry);
    }

    void forget(Handle handle) {
        const NameEntry entry = std::exchange(by_slot.assure(slot_of(handle)), {});
        if (entry.handle == Handle::Null || younger.erase(entry) != 0) return;
        const auto heir = younger.lower_bound(entry);
        if (heir == younger.end() || heir->name_hash != entry.name_hash) {
            oldest.erase(entry.name_hash);
        } else {
            oldest[entry.name_hash] = heir->handle;
            younger.erase(heir);
        }
    }

    /// By the hash of the name, so that a search takes the same time in a scene of any size.
    entt::dense_map<std::size_t, Handle, std::identity> oldest;
    std::set<NameEntry> younger;
    /// The name that an entry was made for is gone by the time that its change is seen.
    PagedArray<NameEntry> by_slot;
};

NameIndex::NameIndex(const EntityTable& table, Column& nodes)
    : table_(table), nodes_(nodes), changes_(std::make_shared<ChangeList>(table)) {}

NameIndex::~NameIndex() = default;

Handle NameIndex::find(std::string_view name) {
    Handle found = Handle::Null;
    each(name, [&](Handle handle) {
        found = handle;
        return false;
    });
    return found;
}

void NameIndex::each(std::string_view name, FunctionRef<bool(Handle)> visit) {
    catch_up();
    const std::size_t hash = std::hash<std::string_view>{}(name);
    const auto goes_on = [&](Handle handle) { return name_of(handle) != name || visit(handle); };
    const auto first = entries_->oldest.find(hash);
    if (first == entries_->oldest.end() || !goes_on(first->second)) return;
    auto entry = entries_->younger.lower_bound({.name_hash = hash});
    while (entry != entries_->younger.end() && entry->name_hash == hash && goes_on(entry->handle)) ++entry;
}

std::uint64_t NameIndex::revision() {
    catch_up();
    return revision_;
}

void NameIndex::catch_up() {
    if (changes_->is_settled()) return;
    // The first thread to get here takes all the changes, so the others leave the entries as they are.
    const std::scoped_lock lock{catching_up_};
    if (!entries_) {
        entries_ = std::make_unique<Entries>();
        entries_->oldest.reserve(table_.size());
        nodes_.add_watcher(changes_);
    }
    const Changes changes = changes_->drain();
    for (const Changes::Removal& removal : changes.removed) entries_->forget(removal.handle);
    for (const Handle handle : changes.changed) {
        const NameEntry entry{std::hash<std::string_view>{}(name_of(handle)), table_.number_of(handle), handle};
        const NameEntry held = entries_->by_slot.assure(slot_of(handle));
        if (held == entry) continue;
        if (held.handle != Handle::Null) ++revision_;
        entries_->forget(handle);
        entries_->add(entry);
    }
    changes_->settle();
}

std::string_view NameIndex::name_of(Handle handle) const {
    return static_cast<const Node*>(nodes_.store->find(handle))->name;
}

} // namespace troupe::detail
