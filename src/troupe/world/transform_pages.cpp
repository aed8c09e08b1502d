#include "troupe/world/transform_pages.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace troupe::detail {
namespace {

/// `handles.size()` if all are null.
std::size_t first_entity_in(std::span<const Handle> handles) {
    const auto found = std::ranges::find_if(handles, [](Handle handle) { return handle != Handle::Null; });
    return static_cast<std::size_t>(found - handles.begin());
}

} // namespace

void* TransformPages::find(Handle handle) {
    const Place place = place_of(handle);
    return place != nowhere ? &rows_[place] : nullptr;
}

const void* TransformPages::address_of(Handle handle) const {
    const Place place = place_of(handle);
    return place != nowhere ? &rows_[place] : nullptr;
}

void TransformPages::put(Handle handle, void* value) {
    const Transform& transform = *static_cast<const Transform*>(value);
    if (const Place place = place_of(handle); place != nowhere) {
        rows_[place] = transform;
    } else {
        occupy(find_room(), handle, transform);
    }
}

void TransformPages::erase(Handle handle) {
    vacate(places_[slot_of(handle)]);
}

void TransformPages::each(FunctionRef<void(Handle)> visit) const {
    for (std::size_t place = 0; place < pages_.size() * page_size; ++place) {
        if (owners_[place] != Handle::Null) visit(owners_[place]);
    }
}

void TransformPages::prefetch(std::span<const Handle> handles) const {
    for (const Handle handle : handles) {
        const Place place = places_[slot_of(handle)];
        owners_.prefetch(place);
        __builtin_prefetch(&pages_[place / page_size]);
    }
}

Transform* TransformPages::load(std::span<const Handle> handles, Transform* scratch) {
    if (Transform* rows = contiguous_rows(handles)) return rows;
    for (std::size_t row = 0; row < handles.size(); ++row) {
        const Place place = place_of(handles[row]);
        scratch[row] = place != nowhere ? rows_[place] : Transform{};
    }
    return scratch;
}

void TransformPages::store(std::span<const Handle> handles, const Transform* rows) {
    for (std::size_t row = 0; row < handles.size(); ++row) {
        const Place place = place_of(handles[row]);
        if (place == nowhere) continue;
        if (&rows_[place] == &rows[row]) return;
        rows_[place] = rows[row];
    }
}

Transform* TransformPages::contiguous_rows(std::span<const Handle> handles) {
    const std::size_t first = first_entity_in(handles);
    const Place place = first < handles.size() ? place_of(handles[first]) : nowhere;
    if (place == nowhere || place % page_size < first) return nullptr;
    const std::size_t start = place - first;
    if ((start % page_size) + handles.size() > page_size) return nullptr;
    if (std::memcmp(&owners_[start], handles.data(), handles.size_bytes()) != 0) return nullptr;
    // Two threads could otherwise be given the same vacant row: one before its entities, and one after.
    if (start % page_size != 0 && std::ranges::contains(handles, Handle::Null)) return nullptr;
    return &rows_[start];
}

std::optional<std::uint32_t> TransformPages::claim(std::span<const Handle> handles) {
    const std::size_t first = first_entity_in(handles);
    const auto can_move = [this](Handle handle) { return handle == Handle::Null || is_loose(place_of(handle)); };
    if (first == handles.size() || !std::ranges::all_of(handles, can_move)) return std::nullopt;

    // Taking a page that is in use, and swapping, needs no second copy of a scene that is being sorted.
    const std::uint32_t page = place_of(handles[first]) / page_size;
    pages_[page].is_claimed = true;
    for (std::size_t row = first; row < handles.size(); ++row) {
        const Place from = place_of(handles[row]);
        const auto to = static_cast<Place>((std::size_t{page} * page_size) + row);
        if (from == nowhere || from == to) continue;
        const Handle tenant = owners_[to];
        const Transform displaced = rows_[to];
        move(from, to);
        if (tenant != Handle::Null) occupy(from, tenant, displaced);
    }
    for (std::size_t row = 0; row < page_size; ++row) {
        if (row >= handles.size() || handles[row] == Handle::Null) move_out(page, row);
    }
    return page;
}

void TransformPages::release(std::uint32_t page) {
    pages_[page].is_claimed = false;
    offer_room(page);
}

bool TransformPages::move_in(std::uint32_t page, std::size_t row, Handle handle) {
    const Place from = place_of(handle);
    if (!is_loose(from)) return false;
    move(from, static_cast<Place>((std::size_t{page} * page_size) + row));
    return true;
}

void TransformPages::move_out(std::uint32_t page, std::size_t row) {
    const bool is_vacant = ((pages_[page].vacant[row / 64] >> (row % 64)) & 1U) != 0;
    if (!is_vacant) move(static_cast<Place>((std::size_t{page} * page_size) + row), find_room());
}

TransformPages::Place TransformPages::find_room() {
    for (; !with_room_.empty(); with_room_.pop_back()) {
        Page& page = pages_[with_room_.back()];
        const auto [low, high] = page.vacant;
        if (!page.is_claimed && (low | high) != 0) {
            const int row = low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high);
            return (with_room_.back() * page_size) + static_cast<Place>(row);
        }
        page.is_listed = false;
    }
    const auto first = static_cast<Place>(pages_.size() * page_size);
    rows_.assure(first);
    std::fill_n(&owners_.assure(first), page_size, Handle::Null);
    pages_.emplace_back();
    offer_room(first / page_size);
    return first;
}

void TransformPages::offer_room(std::uint32_t page) {
    if (pages_[page].is_claimed || pages_[page].is_listed) return;
    with_room_.push_back(page);
    pages_[page].is_listed = true;
}

void TransformPages::occupy(Place place, Handle handle, const Transform& transform) {
    ++layout_;
    places_.assure(slot_of(handle)) = place;
    rows_[place] = transform;
    owners_[place] = handle;
    pages_[place / page_size].vacant[place % page_size / 64] &= ~(1ULL << (place % 64));
}

void TransformPages::vacate(Place place) {
    ++layout_;
    owners_[place] = Handle::Null;
    pages_[place / page_size].vacant[place % page_size / 64] |= 1ULL << (place % 64);
    offer_room(place / page_size);
}

void TransformPages::move(Place from, Place to) {
    occupy(to, owners_[from], rows_[from]);
    vacate(from);
}

} // namespace troupe::detail
