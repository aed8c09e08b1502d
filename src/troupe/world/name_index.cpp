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

/// The bearers of a name are a linked list, oldest first, which a new entity joins at the end and any leaves at once.
/// One that is renamed to it while a younger one bears it would need a search of the list, and goes in a set instead.
struct NameIndex::Entries {
    struct Bearer {
        NameEntry entry;
        Handle older = Handle::Null;
        Handle younger = Handle::Null;
    };

    struct List {
        Handle oldest = Handle::Null;
        Handle youngest = Handle::Null;
    };

    [[nodiscard]] Bearer& of(Handle handle) { return by_slot[slot_of(handle)]; }

    void add(const NameEntry& entry) {
        Bearer& bearer = by_slot.assure(slot_of(entry.handle)) = {entry};
        List& list = lists[entry.name_hash];
        if (list.youngest != Handle::Null && entry < of(list.youngest).entry) {
            latecomers.insert(entry);
            return;
        }
        bearer.older = std::exchange(list.youngest, entry.handle);
        (bearer.older == Handle::Null ? list.oldest : of(bearer.older).younger) = entry.handle;
    }

    void forget(Handle handle) {
        const auto [entry, older, younger] = std::exchange(by_slot.assure(slot_of(handle)), {});
        if (entry.handle == Handle::Null || latecomers.erase(entry) != 0) return;
        if (older == Handle::Null && younger == Handle::Null) {
            lists.erase(entry.name_hash);
            return;
        }
        (older == Handle::Null ? lists[entry.name_hash].oldest : of(older).younger) = younger;
        (younger == Handle::Null ? lists[entry.name_hash].youngest : of(younger).older) = older;
    }

    void forget_all(std::span<const Changes::Removal> removals) {
        // Each needs its own entry from memory, and then those of its neighbours.
        constexpr std::size_t ahead = 8;
        for (std::size_t index = 0; index < removals.size(); ++index) {
            if (index + (2 * ahead) < removals.size()) {
                by_slot.prefetch(slot_of(removals[index + (2 * ahead)].handle));
                const Bearer& soon = by_slot.assure(slot_of(removals[index + ahead].handle));
                by_slot.prefetch(slot_of(soon.older));
                by_slot.prefetch(slot_of(soon.younger));
            }
            forget(removals[index].handle);
        }
    }

    /// By the hash of the name, so that a search takes the same time in a scene of any size.
    entt::dense_map<std::size_t, List, std::identity> lists;
    std::set<NameEntry> latecomers;
    /// The name that an entry was made for is gone by the time that its change is seen.
    PagedArray<Bearer> by_slot;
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
    const auto list = entries_->lists.find(hash);
    Handle listed = list != entries_->lists.end() ? list->second.oldest : Handle::Null;
    auto late = entries_->latecomers.lower_bound({.name_hash = hash});
    for (;;) {
        const bool has_late = late != entries_->latecomers.end() && late->name_hash == hash;
        if (has_late && (listed == Handle::Null || *late < entries_->of(listed).entry)) {
            if (!goes_on((late++)->handle)) return;
        } else {
            if (listed == Handle::Null || !goes_on(listed)) return;
            listed = entries_->of(listed).younger;
        }
    }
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
        nodes_.add_watcher(changes_);
    }
    const Changes changes = changes_->drain();
    entries_->forget_all(changes.removed);
    for (const Handle handle : changes.changed) {
        const NameEntry entry{std::hash<std::string_view>{}(name_of(handle)), table_.number_of(handle), handle};
        const NameEntry held = entries_->by_slot.assure(slot_of(handle)).entry;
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
