#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/graph/script_vm.hpp"

#include <cstdint>
#include <expected>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace troupe::graph {

/// Where an instance is in time.
struct Moment {
    /// Its own clock, in seconds.
    double clock = 0;
    std::uint64_t frame = 0;
};

/// An `OnTimer` node.
struct Timer {
    std::uint32_t entry = 0;
    double interval = 1;
};

/// What one instance has pending: its Delays, the ticks of its timers, and its allowance of messages.
class Timeline {
public:
    /// Makes one run of an entry on those stored outputs. False if the instance is to start no other.
    using Run = FunctionRef<bool(std::uint32_t entry, std::span<const Value> frame)>;
    /// Fits a Delay's entry and stored outputs to another version of the graph. False if that has no such Delay.
    using Carry = FunctionRef<bool(std::uint32_t& entry, std::vector<Value>& frame)>;

    /// Its timers tick at the multiples that come after `clock`.
    explicit Timeline(double clock = 0) : timers_seen_(clock) {}

    std::expected<void, RuntimeError> add_delay(Moment now, std::uint32_t entry, double seconds,
                                                std::span<const Value> frame);
    std::expected<void, RuntimeError> count_message(Moment now);

    /// Resumes the Delays that are due, then fires the timers that are.
    void run_due(Moment now, std::span<const Timer> timers, Run run);
    /// The time on its clock when `run_due` next has work, if it ever has.
    [[nodiscard]] std::optional<double> next_due(std::span<const Timer> timers) const;

    /// Its timers next tick at the multiples that come after `clock`.
    void skip_ticks(double clock) { timers_seen_ = clock; }
    void carry_delays(Carry carry);

    /// Roughly what its Delays hold.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct Resumption {
        /// It never resumes in the frame in which it began.
        std::uint64_t began_in = 0;
        std::uint32_t entry = 0;
        std::vector<Value> frame;

        [[nodiscard]] std::size_t bytes() const;
    };

    /// By due time, then by age.
    std::multimap<double, Resumption> delays_;
    std::size_t bytes_ = 0;
    /// Every tick up to this time has been fired or dropped.
    double timers_seen_;
    std::uint64_t sent_in_ = 0;
    std::size_t sent_ = 0;
};

} // namespace troupe::graph
