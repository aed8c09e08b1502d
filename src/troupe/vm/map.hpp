#pragma once

#include "troupe/vm/string.hpp"
#include "troupe/vm/value.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace troupe::vm {

/// A map's keys and their hash index. Maps made by one literal share a shape until one of them gains or loses a key.
/// In memory it is followed by `capacity` keys, then twice as many buckets.
struct Shape : Object {
    static constexpr Type object_type = Type::Shape;

    std::uint32_t size;
    /// A power of two.
    std::uint32_t capacity;

    [[nodiscard]] String* const* keys() const { return reinterpret_cast<String* const*>(this + 1); }
    void dispose() noexcept;
};

/// String keys to values. Entries sit in numbered slots whose order means nothing, and which `erase` changes.
class Map : public Object {
public:
    static constexpr Type object_type = Type::Map;

    [[nodiscard]] static Value make(Heap& heap);
    /// A map with those keys, and `()` for every value.
    [[nodiscard]] static Value with_keys(Heap& heap, const Shape* shape);

    /// Null until the first key.
    [[nodiscard]] const Shape* shape() const { return shape_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const String& key(std::size_t slot) const { return *shape_->keys()[slot]; }
    [[nodiscard]] std::span<const Value> values() const { return {values_, size_}; }
    [[nodiscard]] std::span<Value> values() { return {values_, size_}; }
    /// The slots in the byte order of their keys.
    [[nodiscard]] std::vector<std::uint32_t> sorted_slots() const;

    /// Null if there is no such key.
    [[nodiscard]] const Value* find(const String& name) const;
    [[nodiscard]] const Value* find(std::string_view name) const;
    /// Tries `likely_slot` first, which costs one comparison where `name` is the literal that made the key.
    [[nodiscard]] const Value* find(const String& name, std::uint32_t likely_slot) const {
        if (likely_slot < size_ && shape_->keys()[likely_slot] == &name) [[likely]]
            return values_ + likely_slot;
        return find(name);
    }

    /// The value of that key, which is added as `()` if it is missing.
    Value& at(const String& name);
    /// The value that the key had, or `()`.
    Value erase(const String& name);

    /// Releases the entries and their storage, as the last step of its life.
    void dispose() noexcept;

private:
    friend class Literals;

    void own_shape(std::uint32_t capacity);
    void free_storage() noexcept;

    Shape* shape_;
    /// A literal's values start right after this header.
    Value* values_;
    std::uint32_t size_;
    std::uint32_t capacity_;
};

} // namespace troupe::vm
