#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/world/handle.hpp"
#include "troupe/world/paged_array.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::detail {

/// The low bits of a handle are its slot, and the rest count the slot's tenants.
inline constexpr unsigned slot_bits = std::bit_width(slot_of(Handle::Null));

/// Ties each live handle to its id and creation number, and keeps the creation order: 32 bytes an entity.
class EntityTable {
public:
    /// `number` must be above those of all that are in the table.
    void append(Handle handle, Entity entity, std::uint64_t number);
    void erase(Handle handle);
    void clear();
    void reserve(std::size_t count);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool contains(Handle handle) const {
        return handle != Handle::Null && handle_in(slot_of(handle)) == handle;
    }
    /// `Handle::Null` for an entity that is not there.
    [[nodiscard]] Handle handle_of(Entity entity) const {
        std::uint32_t slot = buckets_[bucket_of(entity)];
        while (slot != no_slot && records_[slot].entity != entity) slot = records_[slot].next_in_bucket;
        return slot != no_slot ? handle_at(slot) : Handle::Null;
    }
    /// The same for each. Their waits for memory overlap, and what entering or erasing them needs is fetched too.
    void find_all(std::span<const Entity> entities, Handle* handles) const;
    void prefetch(Handle handle) const { records_.prefetch(slot_of(handle)); }
    /// No entity for a handle that is not there.
    [[nodiscard]] Entity entity_of(Handle handle) const { return contains(handle) ? record(handle).entity : Entity{}; }
    [[nodiscard]] std::uint64_t number_of(Handle handle) const { return record(handle).number; }
    /// The live handle that has `slot`, or `Handle::Null`.
    [[nodiscard]] Handle handle_in(std::uint32_t slot) const {
        return records_.has_page_of(slot) && records_[slot].entity ? handle_at(slot) : Handle::Null;
    }

    /// All the handles in creation order, with `Handle::Null` for holes. It lasts until the table changes.
    [[nodiscard]] std::span<const Handle> order() const { return order_; }
    /// The first `limit` handles in creation order.
    [[nodiscard]] std::vector<Handle> in_order(std::size_t limit = SIZE_MAX) const;
    /// Puts the tenants of these handles' slots, which must all have one, in their place and in creation order.
    void sort(std::span<Handle> handles) const;

private:
    static constexpr std::uint32_t no_slot = slot_of(Handle::Null);

    struct Record {
        Entity entity;
        std::uint64_t number = 0;
        std::uint32_t next_in_bucket : slot_bits = no_slot;
        /// The rest of its handle.
        std::uint32_t version : 32 - slot_bits = 0;
        /// In `order_`.
        std::uint32_t position = 0;
    };

    [[nodiscard]] Record& record(Handle handle) { return records_[slot_of(handle)]; }
    [[nodiscard]] const Record& record(Handle handle) const { return records_[slot_of(handle)]; }
    [[nodiscard]] Handle handle_at(std::uint32_t slot) const {
        return Handle{slot | (std::uint32_t{records_[slot].version} << slot_bits)};
    }
    [[nodiscard]] std::size_t bucket_of(Entity entity) const {
        // Each run of 256 ids gets neighbouring buckets, so that spawning in sequence stays in the cache; the runs
        // themselves are scattered, so that no regular pattern of survivors shares one chain.
        const std::uint64_t run = entity.id >> 8U;
        const std::uint64_t start = ((run ^ (run >> 28U)) * 0x9E37'79B9'7F4A'7C15ULL) >> 32U;
        return (start + entity.id) & (buckets_.size() - 1);
    }
    void link(Handle handle);
    void grow_buckets(std::size_t count);
    void close_holes();

    /// By slot.
    PagedArray<Record> records_;
    /// `Handle::Null` marks a hole left by `erase`.
    std::vector<Handle> order_;
    /// The index from id to slot. Its chains run through the records, so it allocates nothing for an entity.
    std::vector<std::uint32_t> buckets_{no_slot};
    std::size_t size_ = 0;
};

} // namespace troupe::detail
