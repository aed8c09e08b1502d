#pragma once

#include "troupe/base/limits.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace troupe::js {

/// Counts the memory of one runtime, and the operations and time of the call in progress. It refuses nothing between
/// calls.
class Meter {
public:
    enum class Breach : std::uint8_t { None, Operations, ProcessorTime, ValueSize, Heap };

    explicit Meter(const Limits& limits) : limits_(&limits) {}

    void begin_call();
    void end_call() { is_enforcing_ = false; }
    [[nodiscard]] Breach breach() const { return breach_; }

    /// Each gives false once the call has passed any limit.
    bool charge(std::uint64_t operations);
    /// For each call of QuickJS's interrupt handler.
    bool tick();
    /// For a built-in that is about to visit this many items, with no interrupt on the way.
    bool allow_visit(double items);

    /// Whether a block may grow to `size`. If so, `count` must follow.
    [[nodiscard]] bool admits(std::size_t size, std::size_t growth);
    void count(std::int64_t bytes) { used_ += bytes; }

    /// What is in use now belongs to three.js, and is not the scripts'.
    void set_baseline() { baseline_ = used_; }
    void set_instance_count(std::size_t count) { instances_ = count; }
    [[nodiscard]] std::int64_t total_bytes() const { return used_; }
    [[nodiscard]] std::int64_t used() const { return used_ - baseline_; }
    [[nodiscard]] std::int64_t heap_limit() const;

    /// The code and message of the error for a breach.
    [[nodiscard]] static std::string code_of(Breach breach);
    [[nodiscard]] std::string message_of(Breach breach) const;

private:
    bool look_at_clock();
    bool stop(Breach breach);
    [[nodiscard]] std::uint64_t value_limit() const;

    const Limits* limits_;
    std::int64_t used_ = 0;
    std::int64_t baseline_ = 0;
    std::size_t instances_ = 0;

    bool is_enforcing_ = false;
    Breach breach_ = Breach::None;
    std::int64_t budget_ = 0;
    std::int64_t ceiling_ = 0;
    std::optional<double> first_look_;
};

} // namespace troupe::js
