#include "troupe/vm/heap.hpp"

#include "troupe/base/derived_limits.hpp"
#include "troupe/vm/fault.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace troupe::vm {
namespace {

constexpr std::size_t largest_pool_block = 16 << 10U;
/// Sizes and capacities have 32 bits.
constexpr std::uint64_t largest_value = 1ULL << 31U;

} // namespace

Allowance::Allowance(const Limits& limits) : limits_(limits), total_(limits.heap_bytes) {
    limits_.value_bytes = std::min(limits_.value_bytes, largest_value);
}

void Allowance::set_instances(std::uint64_t instances) {
    total_ = heap_bytes_for(limits_, instances);
}

void Allowance::check(std::uint64_t more) const {
    if (used() + more > total_) fail_limit("HeapLimit", "the script's memory, in bytes,", total_, "heap_bytes");
}

struct alignas(16) Heap::Block {
    Block* previous;
    Block* next;
    std::size_t bytes;
};

Heap::~Heap() {
    empty_cells(nullptr);
    while (blocks_ != nullptr) free_block(blocks_ + 1);
}

void Heap::fail_size() const {
    fail_limit("ValueSizeLimit", "the size of one value, in bytes,", allowance_->limits_.value_bytes, "value_bytes");
}

std::uint32_t Heap::grown(std::uint32_t capacity, std::uint64_t count, std::size_t size) const {
    check_size(count, size);
    const std::uint64_t doubled = std::max<std::uint64_t>(std::uint64_t{capacity} * 2, 4);
    const std::uint64_t limit = allowance_->limits_.value_bytes;
    return static_cast<std::uint32_t>(std::max(count, doubled * size > limit ? limit / size : doubled));
}

void Heap::account(std::int64_t bytes) noexcept {
    allowance_->used_.fetch_add(static_cast<std::uint64_t>(bytes), std::memory_order_relaxed);
}

void* Heap::allocate_fresh(std::size_t bytes) {
    const std::size_t rounded = class_of(bytes) * granule;
    if (rounded == 0) return allocate_block(bytes);
    if (spare_bytes_ < rounded) {
        auto* block = static_cast<std::byte*>(allocate_block(next_block_bytes_));
        if (spare_bytes_ != 0) recycle(spare_, class_of(spare_bytes_));
        spare_ = block;
        spare_bytes_ = next_block_bytes_;
        next_block_bytes_ = std::min(next_block_bytes_ * 2, largest_pool_block);
    }
    spare_bytes_ -= rounded;
    return std::exchange(spare_, spare_ + rounded);
}

void* Heap::allocate_block(std::size_t bytes) {
    if (!is_lenient_) allowance_->check(bytes);
    void* memory = std::malloc(sizeof(Block) + bytes);
    if (memory == nullptr) fail_limit("HeapLimit", "the script's memory, in bytes,", allowance_->used(), "heap_bytes");
    account(static_cast<std::int64_t>(bytes));
    auto* block = new (memory) Block{nullptr, blocks_, bytes};
    if (blocks_ != nullptr) blocks_->previous = block;
    blocks_ = block;
    return block + 1;
}

void Heap::free_block(void* memory) noexcept {
    Block* block = static_cast<Block*>(memory) - 1;
    (block->previous != nullptr ? block->previous->next : blocks_) = block->next;
    if (block->next != nullptr) block->next->previous = block->previous;
    account(-static_cast<std::int64_t>(block->bytes));
    std::free(block);
}

Value Heap::make_cell(Value content, std::uint32_t owner) {
    Cell* cell = make<Cell>();
    cell->content = std::move(content);
    cell->owner = owner;
    cell->previous = nullptr;
    cell->next = std::exchange(cells_, cell);
    if (cell->next != nullptr) cell->next->previous = cell;
    return Value::adopt(cell);
}

void Heap::break_cycles(std::uint32_t owner) noexcept {
    empty_cells(&owner);
}

void Heap::empty_cells(const std::uint32_t* owner) noexcept {
    // Emptying a cell can free any other, and itself; holding it keeps our place in the list.
    Value held;
    for (Cell* cell = cells_; cell != nullptr; cell = cell->next) {
        held = Value::share(cell);
        if (owner == nullptr || cell->owner == *owner) cell->content = {};
    }
}

void Heap::dispose(Object* object) noexcept {
    const std::uint8_t size_class = object->size_class;
    switch (object->type) {
    case Type::Array: static_cast<Array*>(object)->dispose(); break;
    case Type::Blob: static_cast<Blob*>(object)->dispose(); break;
    case Type::Map: static_cast<Map*>(object)->dispose(); break;
    case Type::Shape: static_cast<Shape*>(object)->dispose(); break;
    case Type::Fn: static_cast<Fn*>(object)->~Fn(); break;
    case Type::Foreign: static_cast<Foreign*>(object)->~Foreign(); break;
    case Type::Cell: {
        auto* cell = static_cast<Cell*>(object);
        (cell->previous != nullptr ? cell->previous->next : cells_) = cell->next;
        if (cell->next != nullptr) cell->next->previous = cell->previous;
        cell->~Cell();
        break;
    }
    default: break;
    }
    recycle(object, size_class);
}

void destroy(Object* object) noexcept {
    Heap& heap = *object->heap;
    if (object->type == Type::String) {
        heap.recycle(object, object->size_class);
    } else if (heap.disposing_) {
        object->heap = reinterpret_cast<Heap*>(std::exchange(heap.dying_, object));
    } else {
        heap.disposing_ = true;
        heap.dispose(object);
        while (Object* next = heap.dying_) {
            heap.dying_ = reinterpret_cast<Object*>(std::exchange(next->heap, &heap));
            heap.dispose(next);
        }
        heap.disposing_ = false;
    }
}

} // namespace troupe::vm
