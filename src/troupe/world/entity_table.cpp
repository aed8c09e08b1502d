#include "troupe/world/entity_table.hpp"

#include "troupe/base/radix_sort.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

namespace troupe::detail {

void EntityTable::append(Handle handle, Entity entity, std::uint64_t number) {
    grow_buckets(size_ + 1);
    records_.assure(slot_of(handle)) = {.entity = entity,
                                        .number = number,
                                        .version = std::to_underlying(handle) >> slot_bits,
                                        .position = static_cast<std::uint32_t>(order_.size())};
    order_.push_back(handle);
    link(handle);
    ++size_;
}

void EntityTable::erase(Handle handle) {
    Record& leaving = record(handle);
    std::uint32_t& first = buckets_[bucket_of(leaving.entity)];
    if (first == slot_of(handle)) {
        first = leaving.next_in_bucket;
    } else {
        Record* before = &records_[first];
        while (before->next_in_bucket != slot_of(handle)) before = &records_[before->next_in_bucket];
        before->next_in_bucket = leaving.next_in_bucket;
    }
    order_[leaving.position] = Handle::Null;
    leaving = {};
    --size_;
    // Closing the holes costs a pass over the order, which this many erasures have paid for.
    if (order_.size() - size_ > size_ / 2) close_holes();
}

void EntityTable::clear() {
    *this = {};
}

void EntityTable::reserve(std::size_t count) {
    order_.reserve(count);
    grow_buckets(count);
}

void EntityTable::find_all(std::span<const Entity> entities, Handle* handles) const {
    for (const Entity entity : entities) __builtin_prefetch(&buckets_[bucket_of(entity)]);
    // Few chains are longer than the two links that are fetched here.
    for (const Entity entity : entities) {
        if (const std::uint32_t slot = buckets_[bucket_of(entity)]; slot != no_slot) records_.prefetch(slot);
    }
    for (const Entity entity : entities) {
        const std::uint32_t slot = buckets_[bucket_of(entity)];
        if (slot != no_slot && records_[slot].entity != entity) records_.prefetch(records_[slot].next_in_bucket);
    }
    for (const Entity entity : entities) {
        const Handle handle = *handles++ = handle_of(entity);
        if (handle != Handle::Null) __builtin_prefetch(&order_[record(handle).position]);
    }
}

std::vector<Handle> EntityTable::in_order(std::size_t limit) const {
    std::vector<Handle> handles;
    handles.reserve(std::min(limit, size_));
    for (const Handle handle : order_) {
        if (handles.size() == limit) break;
        if (handle != Handle::Null) handles.push_back(handle);
    }
    return handles;
}

void EntityTable::sort(std::span<Handle> handles) const {
    // Sorting the positions themselves reads each record once, not once for each comparison.
    std::vector<std::uint32_t> positions(handles.size());
    std::ranges::transform(handles, positions.begin(), [this](Handle handle) { return record(handle).position; });
    radix_sort(positions, std::identity{});
    std::ranges::transform(positions, handles.begin(), [this](std::uint32_t position) { return order_[position]; });
}

void EntityTable::link(Handle handle) {
    Record& linked = record(handle);
    linked.next_in_bucket = std::exchange(buckets_[bucket_of(linked.entity)], slot_of(handle));
}

void EntityTable::grow_buckets(std::size_t count) {
    if (count <= buckets_.size()) return;
    buckets_.assign(std::bit_ceil(count), no_slot);
    for (const Handle handle : order_) {
        if (handle != Handle::Null) link(handle);
    }
}

void EntityTable::close_holes() {
    std::erase(order_, Handle::Null);
    for (std::uint32_t position = 0; position < order_.size(); ++position) record(order_[position]).position = position;
}

} // namespace troupe::detail
