#include "troupe/backends/lua/meter.hpp"

#include "troupe/base/derived_limits.hpp"

#include <lua.hpp>

#include <cstdlib>

namespace troupe::lua {
namespace {

/// What Lua adds to the text of a string.
constexpr std::size_t string_overhead = 25;
/// The allocator cannot tell a table's storage from a stack, so a block this small is never too large a value.
constexpr std::size_t least_block_limit = 64U << 10U;
/// A new state asks for one block of this size, for its interned strings.
constexpr std::size_t first_string_table_bytes = 128 * sizeof(void*);
constexpr std::chrono::milliseconds between_looks{50};
/// A stack has a few spare slots, which do not double with it. That tells it from a table.
constexpr std::size_t most_spare_stack_bytes = 256;
constexpr std::clock_t longest_stack_filling = CLOCKS_PER_SEC / 10;

} // namespace

void* Meter::allocate(void* meter, void* block, std::size_t old_size, std::size_t new_size) noexcept {
    Meter& self = *static_cast<Meter*>(meter);
    // For a new block, Lua passes the type of the object in place of the old size.
    const std::size_t held = block != nullptr ? old_size : 0;
    if (new_size == 0) {
        self.used_ -= held;
        std::free(block);
        return nullptr;
    }
    if (self.is_enforcing_ && new_size > held && !self.admits(block, old_size, new_size)) return nullptr;

    const bool is_retry = self.refused_size_ == new_size && self.refused_block_ == block;
    const bool is_string_table =
        block == self.string_table_ && (block != nullptr || new_size == first_string_table_bytes);
    void* result = block != nullptr ? std::realloc(block, new_size) : std::malloc(new_size);
    if (result == nullptr) [[unlikely]] {
        if (self.is_enforcing_) self.refuse_for_now(block, new_size);
        return nullptr;
    }
    self.used_ += new_size - held;
    if (is_string_table) self.string_table_ = result;
    if (is_retry) [[unlikely]] {
        self.refused_size_ = 0;
        if (self.breach_ == Breach::Heap) self.breach_ = Breach::None;
    }
    return result;
}

bool Meter::admits(const void* block, std::size_t kind_or_size, std::size_t size) {
    if (size > bytes_per_operation) [[unlikely]] {
        const bool is_string = block == nullptr && kind_or_size == LUA_TSTRING;
        const bool is_value = block != nullptr ? block != string_table_ : kind_or_size != LUA_TUSERDATA;
        const bool is_too_large = is_string ? size - string_overhead > limits_->value_bytes
                                            : is_value && size > limits_->value_bytes && size > least_block_limit;
        if (is_too_large) {
            if (breach_ == Breach::None) breach_ = Breach::ValueSize;
            return false;
        }
        if (block != nullptr && size > least_block_limit && is_stuck_in_call_chain(kind_or_size, size)) {
            if (breach_ == Breach::None) breach_ = Breach::CallChain;
            return false;
        }
        // One instruction can join strings of any length. Other blocks are asked for at times that vary between runs.
        if (is_string && !charge(size / bytes_per_operation) && breach_ != Breach::Heap) return false;
    }
    const std::size_t wanted = used_ + size - (block != nullptr ? kind_or_size : 0);
    if (wanted <= baseline_ || wanted - baseline_ <= limits_->heap_bytes || wanted - baseline_ <= heap_limit()) {
        return true;
    }
    refuse_for_now(block, size);
    return false;
}

/// Lua follows `__call` metamethods within one instruction, and moves all the arguments up at each. A cycle of them
/// takes many minutes to overflow the stack, and shows only here: the stack doubles, slowly, while nothing is counted.
bool Meter::is_stuck_in_call_chain(std::size_t old_size, std::size_t new_size) {
    if (new_size >= 2 * old_size || new_size + most_spare_stack_bytes < 2 * old_size) return false;
    const std::clock_t now = std::clock();
    if (budget_ == budget_at_growth_ && now - time_of_growth_ > longest_stack_filling) return true;
    budget_at_growth_ = budget_;
    time_of_growth_ = now;
    return false;
}

void Meter::refuse_for_now(const void* block, std::size_t size) {
    if (breach_ != Breach::None) return;
    breach_ = Breach::Heap;
    refused_block_ = block;
    refused_size_ = size;
}

std::uint64_t Meter::heap_limit() const {
    return heap_bytes_for(*limits_, instances_);
}

bool Meter::tick() {
    if (!charge(operations_per_tick)) return false;
    // An instruction that compares long strings, or meets a table full of collisions, takes any time and cannot be
    // charged for. The cheap clock says when to read the processor's, which a pause in a debugger does not advance.
    if (++ticks_ == 1) return true;
    const auto now = std::chrono::steady_clock::now();
    if (ticks_ == 2) {
        next_look_ = now + between_looks;
        first_look_ = 0;
    }
    if (now < next_look_) return true;
    next_look_ = now + between_looks;
    const std::clock_t spent = std::clock();
    if (first_look_ == 0) first_look_ = spent;
    if (static_cast<double>(spent - first_look_) <= seconds_per_call(*limits_) * CLOCKS_PER_SEC) return true;
    breach_ = Breach::ProcessorTime;
    return false;
}

} // namespace troupe::lua
