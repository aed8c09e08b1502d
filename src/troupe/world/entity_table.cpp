#include "troupe/world/entity_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace troupe::detail {

void EntityTable::append(Handle handle, Entity entity, std::uint64_t number) {
    grow_buckets(size_ + 1);
    records_.assure(slot_of(handle)) = {
        .entity = entity, .number = number, .position = static_cast<std::uint32_t>(order_.size())};
    order_.push_back(handle);
    link(handle);
    ++size_;
}

void EntityTable::erase(Handle handle) {
    Record& leaving = record(handle);
    Handle* link = &buckets_[bucket_of(leaving.entity)];
    while (*link != handle) link = &record(*link).next_in_bucket;
    *link = leaving.next_in_bucket;
    order_[leaving.position] = Handle::Null;
    leaving = {};
    --size_;
    // Closing the holes costs a pass over the order, which this many erasures have paid for.
    if (order_.size() - size_ > size_ / 4) close_holes();
}

void EntityTable::clear() {
    *this = {};
}

void EntityTable::reserve(std::size_t count) {
    order_.reserve(count);
    grow_buckets(count);
}

Handle EntityTable::handle_in(std::uint32_t slot) const {
    return records_.has_page_of(slot) && records_[slot].entity ? order_[records_[slot].position] : Handle::Null;
}

bool EntityTable::contains(Handle handle) const {
    return handle != Handle::Null && handle_in(slot_of(handle)) == handle;
}

Handle EntityTable::handle_of(Entity entity) const {
    Handle handle = buckets_[bucket_of(entity)];
    while (handle != Handle::Null && record(handle).entity != entity) handle = record(handle).next_in_bucket;
    return handle;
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
    const auto position_of = [this](Handle handle) { return record(handle).position; };
    if (std::ranges::is_sorted(handles, {}, position_of)) return;
    // Sorting the positions themselves reads each record once, not once for each comparison.
    std::vector<std::uint32_t> positions(handles.size());
    std::ranges::transform(handles, positions.begin(), position_of);
    std::ranges::sort(positions);
    std::ranges::transform(positions, handles.begin(), [this](std::uint32_t position) { return order_[position]; });
}

std::size_t EntityTable::bucket_of(Entity entity) const {
    // Each run of 256 ids gets neighbouring buckets, so that spawning in sequence stays in the cache; the runs
    // themselves are scattered, so that no regular pattern of survivors shares one chain.
    const std::uint64_t run = entity.id >> 8U;
    const std::uint64_t start = ((run ^ (run >> 28U)) * 0x9E37'79B9'7F4A'7C15ULL) >> 32U;
    return (start + entity.id) & (buckets_.size() - 1);
}

void EntityTable::link(Handle handle) {
    Record& linked = record(handle);
    linked.next_in_bucket = std::exchange(buckets_[bucket_of(linked.entity)], handle);
}

void EntityTable::grow_buckets(std::size_t count) {
    if (count <= buckets_.size()) return;
    buckets_.assign(std::bit_ceil(count), Handle::Null);
    for (const Handle handle : order_) {
        if (handle != Handle::Null) link(handle);
    }
}

void EntityTable::close_holes() {
    std::erase(order_, Handle::Null);
    for (std::uint32_t position = 0; position < order_.size(); ++position) record(order_[position]).position = position;
}

} // namespace troupe::detail
