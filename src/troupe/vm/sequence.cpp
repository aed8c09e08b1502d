#include "troupe/vm/sequence.hpp"

#include "troupe/vm/heap.hpp"

#include <cstring>
#include <memory>

namespace troupe::vm {
namespace {

/// A sequence that starts with no more than this is one allocation.
constexpr std::size_t inline_bytes = 256;

template <class Item>
void relocate(Item* to, const Item* from, std::size_t count) {
    std::memmove(static_cast<void*>(to), static_cast<const void*>(from), count * sizeof(Item));
}

} // namespace

template <class Item, Type Kind>
Value Sequence<Item, Kind>::make(Heap& heap, std::uint64_t capacity) {
    heap.check_size(capacity, sizeof(Item));
    const std::size_t within = capacity * sizeof(Item) <= inline_bytes ? capacity : 0;
    auto* sequence = heap.make<Sequence>(within * sizeof(Item));
    sequence->items_ = reinterpret_cast<Item*>(sequence + 1);
    sequence->size_ = 0;
    sequence->capacity_ = static_cast<std::uint32_t>(within);
    Value result = Value::adopt(sequence);
    sequence->reserve(capacity);
    return result;
}

template <class Item, Type Kind>
Value Sequence<Item, Kind>::copy_of(Heap& heap, std::span<const Item> items) {
    Value result = make(heap, items.size());
    result.edit<Sequence>(heap).insert(0, items);
    return result;
}

template <class Item, Type Kind>
void Sequence<Item, Kind>::insert(std::size_t at, std::span<const Item> added) {
    reserve(std::uint64_t{size_} + added.size());
    relocate(items_ + at + added.size(), items_ + at, size_ - at);
    std::uninitialized_copy(added.begin(), added.end(), items_ + at);
    size_ += static_cast<std::uint32_t>(added.size());
}

template <class Item, Type Kind>
void Sequence<Item, Kind>::erase(std::size_t at, std::size_t count) {
    std::destroy_n(items_ + at, count);
    relocate(items_ + at, items_ + at + count, size_ - at - count);
    size_ -= static_cast<std::uint32_t>(count);
}

template <class Item, Type Kind>
void Sequence<Item, Kind>::resize(std::uint64_t count, const Item& fill) {
    if (count <= size_) {
        erase(count, size_ - count);
        return;
    }
    reserve(count);
    std::uninitialized_fill(items_ + size_, items_ + count, fill);
    size_ = static_cast<std::uint32_t>(count);
}

template <class Item, Type Kind>
void Sequence<Item, Kind>::reserve(std::uint64_t count) {
    if (count <= capacity_) return;
    const std::uint32_t capacity = heap->grown(capacity_, count, sizeof(Item));
    auto* storage = static_cast<Item*>(heap->allocate(capacity * sizeof(Item)));
    relocate(storage, items_, size_);
    free_storage();
    items_ = storage;
    capacity_ = capacity;
    has_storage = true;
}

template <class Item, Type Kind>
void Sequence<Item, Kind>::free_storage() noexcept {
    if (has_storage) heap->deallocate(items_, capacity_ * sizeof(Item));
}

template <class Item, Type Kind>
void Sequence<Item, Kind>::dispose() noexcept {
    std::destroy_n(items_, size_);
    free_storage();
}

template class Sequence<Value, Type::Array>;
template class Sequence<std::uint8_t, Type::Blob>;

} // namespace troupe::vm
