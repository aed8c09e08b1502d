#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/world/handle.hpp"
#include "troupe/world/paged_array.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::detail {

/// Ties each live handle to its id and creation number, and keeps the creation order: 32 bytes an entity.
class EntityTable {
public:
    /// `number` must be above those of all that are in the table.
    void append(Handle handle, Entity entity, std::uint64_t number);
    void erase(Handle handle);
    void clear();
    void reserve(std::size_t count);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool contains(Handle handle) const;
    /// `Handle::Null` for an entity that is not there.
    [[nodiscard]] Handle handle_of(Entity entity) const;
    /// No entity for a handle that is not there.
    [[nodiscard]] Entity entity_of(Handle handle) const { return contains(handle) ? record(handle).entity : Entity{}; }
    [[nodiscard]] std::uint64_t number_of(Handle handle) const { return record(handle).number; }
    /// The live handle that has `slot`, or `Handle::Null`.
    [[nodiscard]] Handle handle_in(std::uint32_t slot) const;

    /// The first `limit` handles in creation order.
    [[nodiscard]] std::vector<Handle> in_order(std::size_t limit = SIZE_MAX) const;
    /// Puts live handles in creation order.
    void sort(std::span<Handle> handles) const;

private:
    struct Record {
        Entity entity;
        std::uint64_t number = 0;
        Handle next_in_bucket = Handle::Null;
        /// In `order_`.
        std::uint32_t position = 0;
    };

    [[nodiscard]] Record& record(Handle handle) { return records_[slot_of(handle)]; }
    [[nodiscard]] const Record& record(Handle handle) const { return records_[slot_of(handle)]; }
    [[nodiscard]] std::size_t bucket_of(Entity entity) const;
    void link(Handle handle);
    void grow_buckets(std::size_t count);
    void close_holes();

    /// By slot.
    PagedArray<Record> records_;
    /// `Handle::Null` marks a hole left by `erase`.
    std::vector<Handle> order_;
    /// The index from id to handle. Its chains run through the records, so it allocates nothing for an entity.
    std::vector<Handle> buckets_{Handle::Null};
    std::size_t size_ = 0;
};

} // namespace troupe::detail
