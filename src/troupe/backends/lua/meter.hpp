#pragma once

#include "troupe/base/limits.hpp"
#include "troupe/base/operation_rates.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <utility>

namespace troupe::lua {

/// Lua's count hook runs once in this many instructions, which cost this many operations.
inline constexpr int instructions_per_tick = 250;
inline constexpr std::uint64_t operations_per_tick = 50;

/// Counts the memory of one Lua state and the operations of the call in progress. It refuses nothing between calls.
class Meter {
public:
    enum class Breach : std::uint8_t { None, Operations, ProcessorTime, CallChain, ValueSize, Heap };

    explicit Meter(const Limits& limits) : limits_(&limits) {}

    /// A `lua_Alloc`, whose first argument is the meter.
    static void* allocate(void* meter, void* block, std::size_t old_size, std::size_t new_size) noexcept;

    /// What is in use now belongs to the libraries, and is not the script's.
    void set_baseline() { baseline_ = used_; }
    void set_instance_count(std::size_t count) { instances_ = count; }
    [[nodiscard]] std::uint64_t heap_limit() const;

    void begin_call() {
        budget_ = static_cast<std::int64_t>(std::min(limits_->operations, endless));
        ticks_ = 0;
        budget_at_growth_ = -1;
        is_enforcing_ = true;
    }
    void end_call() { is_enforcing_ = false; }
    /// Returns the earlier setting.
    bool set_enforcing(bool is_enforcing) { return std::exchange(is_enforcing_, is_enforcing); }

    /// False once any limit has been passed.
    bool charge(std::uint64_t operations) {
        if (!is_enforcing_) return true;
        if (breach_ != Breach::None) return false;
        budget_ -= static_cast<std::int64_t>(std::min(operations, endless + 1));
        if (budget_ < 0) breach_ = Breach::Operations;
        return budget_ >= 0;
    }
    bool tick();

    [[nodiscard]] Breach breach() const { return breach_; }
    void set_breach(Breach breach) { breach_ = breach; }

private:
    static constexpr std::uint64_t endless = 1ULL << 62U;

    [[nodiscard]] bool admits(const void* block, std::size_t kind_or_size, std::size_t size);
    [[nodiscard]] bool is_stuck_in_call_chain(std::size_t old_size, std::size_t new_size);
    void refuse_for_now(const void* block, std::size_t size);

    const Limits* limits_;
    std::size_t used_ = 0;
    std::size_t baseline_ = 0;
    std::size_t instances_ = 0;
    std::int64_t budget_ = 0;
    bool is_enforcing_ = false;
    Breach breach_ = Breach::None;
    /// Lua collects its garbage and asks again; if that succeeds, there was no breach.
    const void* refused_block_ = nullptr;
    std::size_t refused_size_ = 0;
    /// Lua's table of interned strings is no value of the script's, however large it grows.
    const void* string_table_ = nullptr;

    std::uint64_t ticks_ = 0;
    std::chrono::steady_clock::time_point next_look_;
    std::clock_t first_look_ = 0;
    /// When a large stack last doubled in this call.
    std::int64_t budget_at_growth_ = -1;
    std::clock_t time_of_growth_ = 0;
};

} // namespace troupe::lua
