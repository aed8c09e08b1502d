#pragma once

#include "troupe/objects/js/meter.hpp"

#include <quickjs/quickjs.h>

namespace troupe::js {

/// Owns a QuickJS runtime and all of its memory.
///
/// `JS_FreeRuntime` aborts the process if one object has leaked, which QuickJS itself can cause when a call is cut
/// short. So it is never called: every block is on a list, and the list is freed.
class Heap {
public:
    /// Throws `std::bad_alloc`.
    explicit Heap(Meter& meter);
    ~Heap();
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;

    [[nodiscard]] JSRuntime* runtime() const { return runtime_; }

private:
    struct Block {
        Block* previous;
        Block* next;
    };

    static void* reallocate(JSMallocState* state, void* memory, std::size_t size);
    static std::size_t size_of(const void* memory);

    Meter* meter_;
    Block ring_{&ring_, &ring_};
    JSRuntime* runtime_ = nullptr;
};

} // namespace troupe::js
