#include "troupe/vm/lanes/undo_log.hpp"

#include "troupe/vm/map.hpp"
#include "troupe/vm/sequence.hpp"

#include <ranges>

namespace troupe::vm {

// None of this allocates: an array keeps its room, and a map that gained a key has a shape of its own.
void UndoLog::undo_all_but(const Mask& finished) {
    for (Entry& entry : std::views::reverse(entries_)) {
        if (finished[entry.lane] != 0) continue;
        if (entry.container->type == Type::Map) {
            auto& map = *static_cast<Map*>(entry.container);
            if (entry.deed == Deed::AddedKey) {
                map.erase(entry.old.as<String>());
            } else {
                map.values()[entry.position] = std::move(entry.old);
            }
            continue;
        }
        auto& array = *static_cast<Array*>(entry.container);
        if (entry.deed == Deed::Appended) {
            array.erase(entry.position, array.size() - entry.position);
        } else if (entry.deed == Deed::Removed) {
            array.insert(entry.position, {&entry.old, 1});
        } else {
            array.items()[entry.position] = std::move(entry.old);
        }
    }
}

} // namespace troupe::vm
