#include "troupe/vm/map.hpp"

#include "troupe/vm/heap.hpp"

#include <algorithm>
#include <memory>
#include <ranges>

namespace troupe::vm {
namespace {

/// What an entry counts as against the limit on a value's size.
constexpr std::size_t entry_bytes = 32;

/// A hash of 0 marks an empty one.
struct Bucket {
    std::uint32_t hash;
    std::uint32_t slot;
};

/// A shape's keys and buckets, with linear probing.
class Table {
public:
    explicit Table(const Shape& shape)
        : keys_(const_cast<String**>(shape.keys())), buckets_(reinterpret_cast<Bucket*>(keys_ + shape.capacity)),
          mask_((shape.capacity * 2) - 1) {}

    /// The first bucket on the path of `hash` that is empty or whose slot `matches`.
    template <class Matches>
    [[nodiscard]] Bucket& probe(std::uint32_t hash, const Matches& matches) const {
        for (std::uint32_t at = hash & mask_;; at = (at + 1) & mask_) {
            Bucket& bucket = buckets_[at];
            if (bucket.hash == 0 || (bucket.hash == hash && matches(bucket.slot))) return bucket;
        }
    }
    [[nodiscard]] Bucket& find(const String& name) const {
        return probe(name.hash(), [&](std::uint32_t slot) { return keys_[slot]->equals(name); });
    }

    void clear() const { std::fill_n(buckets_, mask_ + 1, Bucket{}); }

    void add(const String& name, std::uint32_t slot) const {
        keys_[slot] = const_cast<String*>(&name);
        if (name.references != 0) ++keys_[slot]->references;
        probe(name.hash(), [](std::uint32_t) { return false; }) = {name.hash(), slot};
    }

    /// Removes a key, and moves that of `last` into its slot.
    void remove(Bucket& bucket, std::uint32_t last) const {
        const std::uint32_t slot = bucket.slot;
        const Value released = Value::adopt(keys_[slot]);
        close_gap(static_cast<std::uint32_t>(&bucket - buckets_));
        if (slot == last) return;
        keys_[slot] = keys_[last];
        probe(keys_[slot]->hash(), [last](std::uint32_t other) { return other == last; }).slot = slot;
    }

private:
    /// Pulls back each later bucket that an empty one here would cut off from its home.
    void close_gap(std::uint32_t gap) const {
        for (std::uint32_t at = (gap + 1) & mask_; buckets_[at].hash != 0; at = (at + 1) & mask_) {
            if (((at - buckets_[at].hash) & mask_) >= ((at - gap) & mask_)) {
                buckets_[gap] = buckets_[at];
                gap = at;
            }
        }
        buckets_[gap] = {};
    }

    String** keys_;
    Bucket* buckets_;
    std::uint32_t mask_;
};

void release(const Object* object) {
    if (object != nullptr) const Value released = Value::adopt(object);
}

} // namespace

void Shape::dispose() noexcept {
    for (const String* key : std::span{keys(), size}) release(key);
}

Value Map::make(Heap& heap) {
    auto* map = heap.make<Map>();
    map->shape_ = nullptr;
    map->values_ = reinterpret_cast<Value*>(map + 1);
    map->size_ = 0;
    map->capacity_ = 0;
    return Value::adopt(map);
}

Value Map::with_keys(Heap& heap, const Shape* shape) {
    const std::uint32_t size = shape != nullptr ? shape->size : 0;
    auto* map = heap.make<Map>(size * sizeof(Value));
    map->shape_ = const_cast<Shape*>(shape);
    if (shape != nullptr && shape->references != 0) ++map->shape_->references;
    map->values_ = reinterpret_cast<Value*>(map + 1);
    map->size_ = size;
    map->capacity_ = size;
    std::uninitialized_value_construct_n(map->values_, map->size_);
    return Value::adopt(map);
}

std::vector<std::uint32_t> Map::sorted_slots() const {
    std::vector<std::uint32_t> slots(size_);
    std::ranges::copy(std::views::iota(0UZ, slots.size()), slots.begin());
    std::ranges::sort(slots, {}, [this](std::uint32_t slot) { return key(slot).view(); });
    return slots;
}

const Value* Map::find(const String& name) const {
    if (size_ == 0) return nullptr;
    const Bucket& bucket = Table{*shape_}.find(name);
    return bucket.hash != 0 ? values_ + bucket.slot : nullptr;
}

const Value* Map::find(std::string_view name) const {
    if (size_ == 0) return nullptr;
    const Bucket& bucket =
        Table{*shape_}.probe(String::hash_of(name), [&](std::uint32_t slot) { return key(slot).view() == name; });
    return bucket.hash != 0 ? values_ + bucket.slot : nullptr;
}

Value& Map::at(const String& name) {
    if (const Value* found = find(name)) return values_[found - values_];
    heap->check_size(std::uint64_t{size_} + 1, entry_bytes);
    if (size_ == capacity_) {
        const std::uint32_t capacity = heap->grown(capacity_, size_ + 1, entry_bytes);
        auto* storage = static_cast<Value*>(heap->allocate(capacity * sizeof(Value)));
        std::uninitialized_move_n(values_, size_, storage);
        free_storage();
        values_ = storage;
        capacity_ = capacity;
        has_storage = true;
    }
    own_shape(size_ + 1);
    Table{*shape_}.add(name, shape_->size++);
    return *new (values_ + size_++) Value;
}

Value Map::erase(const String& name) {
    if (size_ == 0 || (shape_->references != 1 && find(name) == nullptr)) return {};
    own_shape(size_);
    const Table table{*shape_};
    Bucket& bucket = table.find(name);
    if (bucket.hash == 0) return {};
    const std::uint32_t slot = bucket.slot;
    shape_->size = --size_;
    table.remove(bucket, size_);
    std::swap(values_[slot], values_[size_]);
    return std::move(values_[size_]);
}

void Map::own_shape(std::uint32_t capacity) {
    if (shape_ != nullptr && shape_->references == 1 && shape_->capacity >= capacity) return;
    capacity = std::bit_ceil(std::max(capacity, 4U));
    auto* shape = heap->make<Shape>(capacity * (sizeof(String*) + (2 * sizeof(Bucket))));
    shape->size = size_;
    shape->capacity = capacity;
    const Table table{*shape};
    table.clear();
    for (std::uint32_t slot = 0; slot < size_; ++slot) table.add(key(slot), slot);
    release(std::exchange(shape_, shape));
}

void Map::free_storage() noexcept {
    if (has_storage) heap->deallocate(values_, capacity_ * sizeof(Value));
}

void Map::dispose() noexcept {
    std::destroy_n(values_, size_);
    free_storage();
    release(shape_);
}

} // namespace troupe::vm
