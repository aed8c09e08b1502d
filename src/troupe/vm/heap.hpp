#pragma once

#include "troupe/base/limits.hpp"
#include "troupe/vm/value.hpp"

#include <array>
#include <atomic>
#include <cstddef>
#include <new>

namespace troupe::vm {

struct Cell;

/// The memory that the heaps of one script may take between them. Their threads share it.
class Allowance {
public:
    explicit Allowance(const Limits& limits);

    /// Not while a script runs.
    void set_instances(std::uint64_t instances);
    [[nodiscard]] std::uint64_t used() const { return used_.load(std::memory_order_relaxed); }
    /// Fails with `HeapLimit` if `more` bytes would be too many.
    void check(std::uint64_t more) const;

private:
    friend class Heap;

    Limits limits_;
    std::uint64_t total_;
    std::atomic<std::uint64_t> used_ = 0;
};

/// Pooled memory for the values of up to a chunk of instances. One thread uses it at a time.
/// Destroy its values before it; all but cycles, which it frees.
class Heap {
public:
    explicit Heap(Allowance& allowance) : allowance_(&allowance) {}
    ~Heap();
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;

    /// Fails with `ValueSizeLimit` unless one value may hold `count` things of `size` bytes.
    void check_size(std::uint64_t count, std::size_t size = 1) const {
        const std::uint64_t limit = allowance_->limits_.value_bytes;
        // Testing the count first keeps the product from overflowing.
        if (count > limit || count * size > limit) [[unlikely]]
            fail_size();
    }
    /// The room to reserve for a value that has room for `capacity` things and needs `count`. Checks the size.
    [[nodiscard]] std::uint32_t grown(std::uint32_t capacity, std::uint64_t count, std::size_t size) const;

    /// Aligned to 16. Fails with `HeapLimit`.
    [[nodiscard]] void* allocate(std::size_t bytes) {
        const std::uint8_t size_class = class_of(bytes);
        FreeSlot* slot = free_[size_class];
        if (slot == nullptr) return allocate_fresh(bytes);
        free_[size_class] = slot->next;
        return slot;
    }
    void deallocate(void* memory, std::size_t bytes) noexcept { recycle(memory, class_of(bytes)); }

    /// A `T` with one reference, followed by `extra` bytes.
    template <class T>
    [[nodiscard]] T* make(std::size_t extra = 0) {
        T* object = new (allocate(sizeof(T) + extra)) T;
        object->heap = this;
        object->references = 1;
        object->type = T::object_type;
        object->size_class = class_of(sizeof(T) + extra);
        object->has_storage = false;
        return object;
    }

    /// A variable that closures share. Only through these can values form a cycle.
    [[nodiscard]] Value make_cell(Value content, std::uint32_t owner);
    /// Empties the cells of an instance that has gone, which frees its cycles.
    void break_cycles(std::uint32_t owner) noexcept;

    /// While one lives, `allocate` passes the limit rather than fail: for making again what an instance already had.
    class Leniency {
    public:
        explicit Leniency(Heap& heap) : heap_(heap), before_(std::exchange(heap.is_lenient_, true)) {}
        ~Leniency() { heap_.is_lenient_ = before_; }
        Leniency(const Leniency&) = delete;
        Leniency& operator=(const Leniency&) = delete;

    private:
        Heap& heap_;
        bool before_;
    };

    /// Counts memory that is held elsewhere for this heap's instances. It never fails.
    void account(std::int64_t bytes) noexcept;

private:
    friend void destroy(Object* object) noexcept;

    struct FreeSlot {
        FreeSlot* next;
    };
    struct Block;

    static constexpr std::size_t granule = 16;
    static constexpr std::size_t size_classes = 32;

    /// 0 for what has a block of its own. So has everything under AddressSanitizer, which cannot see into pools.
    static constexpr std::uint8_t class_of([[maybe_unused]] std::size_t bytes) {
#ifdef __SANITIZE_ADDRESS__
        return 0;
#else
        return bytes > granule * size_classes ? 0 : static_cast<std::uint8_t>((bytes + granule - 1) / granule);
#endif
    }

    void recycle(void* memory, std::uint8_t size_class) noexcept {
        if (size_class == 0) {
            free_block(memory);
        } else {
            free_[size_class] = new (memory) FreeSlot{free_[size_class]};
        }
    }
    [[noreturn]] void fail_size() const;
    void* allocate_fresh(std::size_t bytes);
    void* allocate_block(std::size_t bytes);
    void free_block(void* memory) noexcept;
    void dispose(Object* object) noexcept;
    void empty_cells(const std::uint32_t* owner) noexcept;

    Allowance* allowance_;
    std::array<FreeSlot*, size_classes + 1> free_{};
    std::byte* spare_ = nullptr;
    std::size_t spare_bytes_ = 0;
    std::size_t next_block_bytes_ = 1024;
    Block* blocks_ = nullptr;
    Cell* cells_ = nullptr;
    /// Objects waiting to be freed, linked through their `heap` fields, and whether that is under way.
    Object* dying_ = nullptr;
    bool disposing_ = false;
    bool is_lenient_ = false;
};

} // namespace troupe::vm
