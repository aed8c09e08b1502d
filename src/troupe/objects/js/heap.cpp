#include "troupe/objects/js/heap.hpp"

#include <cstdlib>
#include <malloc.h>
#include <new>
#include <utility>

namespace troupe::js {

Heap::Heap(Meter& meter) : meter_(&meter) {
    const JSMallocFunctions functions{
        .js_malloc = [](JSMallocState* state, std::size_t size) { return reallocate(state, nullptr, size); },
        .js_free = [](JSMallocState* state, void* memory) { reallocate(state, memory, 0); },
        .js_realloc = reallocate,
        .js_malloc_usable_size = size_of};
    runtime_ = JS_NewRuntime2(&functions, this);
    if (runtime_ == nullptr) throw std::bad_alloc{};
}

Heap::~Heap() {
    for (Block* block = ring_.next; block != &ring_;) std::free(std::exchange(block, block->next));
}

std::size_t Heap::size_of(const void* memory) {
    if (memory == nullptr) return 0;
    return malloc_usable_size(static_cast<Block*>(const_cast<void*>(memory)) - 1) - sizeof(Block);
}

void* Heap::reallocate(JSMallocState* state, void* memory, std::size_t size) {
    Heap& heap = *static_cast<Heap*>(state->opaque);
    const std::size_t old_size = size_of(memory);
    Block* block = memory == nullptr ? nullptr : static_cast<Block*>(memory) - 1;
    const Block links = block == nullptr ? Block{&heap.ring_, heap.ring_.next} : *block;

    void* result = nullptr;
    if (size == 0) {
        if (block == nullptr) return nullptr;
        links.previous->next = links.next;
        links.next->previous = links.previous;
        std::free(block);
    } else {
        if (size > old_size && !heap.meter_->admits(size, size - old_size)) return nullptr;
        const std::size_t whole = sizeof(Block) + size;
        auto* moved = static_cast<Block*>(block == nullptr ? std::malloc(whole) : std::realloc(block, whole));
        if (moved == nullptr) return nullptr;
        *moved = links;
        links.previous->next = links.next->previous = moved;
        result = moved + 1;
    }

    // With the links, and the word that malloc keeps.
    const auto cost = [](std::size_t bytes) { return bytes == 0 ? 0 : bytes + sizeof(Block) + sizeof(void*); };
    const std::size_t change = cost(size_of(result)) - cost(old_size);
    // QuickJS times its collections by this.
    state->malloc_size += change;
    heap.meter_->count(static_cast<std::int64_t>(change));
    return result;
}

} // namespace troupe::js
