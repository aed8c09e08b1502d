#pragma once

#include "troupe/vm/value.hpp"

#include <new>
#include <span>

namespace troupe::vm {

/// A growable run of items. Indices are not checked. Growing can fail with a limit, and then changes nothing.
template <class Item, Type Kind>
class Sequence : public Object {
public:
    static constexpr Type object_type = Kind;

    /// An empty one with room for `capacity` items.
    [[nodiscard]] static Value make(Heap& heap, std::uint64_t capacity = 0);
    [[nodiscard]] static Value copy_of(Heap& heap, std::span<const Item> items);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<const Item> items() const { return {items_, size_}; }
    [[nodiscard]] std::span<Item> items() { return {items_, size_}; }

    void push(Item item) {
        if (size_ == capacity_) reserve(std::uint64_t{size_} + 1);
        new (items_ + size_++) Item{std::move(item)};
    }
    /// `added` must not be part of this sequence.
    void insert(std::size_t at, std::span<const Item> added);
    void erase(std::size_t at, std::size_t count);
    /// `fill` must not be part of this sequence.
    void resize(std::uint64_t count, const Item& fill = {});
    void reserve(std::uint64_t count);

    /// Releases the items and their storage, as the last step of its life.
    void dispose() noexcept;

private:
    void free_storage() noexcept;

    /// A short sequence starts with its items right after this header.
    Item* items_;
    std::uint32_t size_;
    std::uint32_t capacity_;
};

using Array = Sequence<Value, Type::Array>;
using Blob = Sequence<std::uint8_t, Type::Blob>;

} // namespace troupe::vm
