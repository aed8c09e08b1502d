#pragma once

#include "troupe/world/entity_table.hpp"
#include "troupe/world/scene.hpp"

#include <atomic>
#include <vector>

namespace troupe::detail {

/// What is behind a `Watch`. However long it goes undrained, it holds at most two entries for each slot.
class ChangeList {
public:
    explicit ChangeList(const EntityTable& table) : table_(&table) {}

    /// Both take a handle that is in the table.
    void changed(Handle handle);
    void removed(Handle handle);
    void prefetch(Handle handle) const { flags_.prefetch(slot_of(handle)); }

    [[nodiscard]] Changes drain();
    /// The table is going, so nothing is left to report as changed.
    void close();

    /// Whether nothing has happened since `settle`. A thread that finds so sees all that was done before that call.
    [[nodiscard]] bool is_settled() const { return settled_.load(std::memory_order_acquire); }
    void settle() { settled_.store(true, std::memory_order_release); }

private:
    struct Flags {
        /// The slot is in `changes_.changed`, perhaps under the handle of an earlier tenant.
        bool listed : 1 = false;
        bool changed : 1 = false;
        /// The watcher has been told that the slot's entity has the component.
        bool reported : 1 = false;
    };

    const EntityTable* table_;
    /// By slot.
    PagedArray<Flags> flags_;
    Changes changes_;
    std::atomic<bool> settled_ = false;
};

} // namespace troupe::detail
