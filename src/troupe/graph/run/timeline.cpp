#include "troupe/graph/run/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

namespace troupe::graph {
namespace {

/// Lets a sum of frames reach the time that it stands for, in spite of rounding.
constexpr double slack = 1e-6;

bool is_due(double time, double clock) {
    return clock + slack >= time;
}

/// The first multiple of `interval` that is not yet due at `clock`.
double next_tick(double interval, double clock) {
    const double ticks = std::floor((clock + slack) / interval) + 1;
    return std::isfinite(ticks) ? ticks * interval : clock;
}

std::unexpected<RuntimeError> too_many(std::string_view what, std::size_t limit) {
    return std::unexpected{
        RuntimeError{RuntimeError::Kind::ResourceLimitExceeded, std::format("{} passed the limit of {}", what, limit)}};
}

} // namespace

std::size_t Timeline::Resumption::bytes() const {
    // Constants, so that a limit falls alike on every platform.
    constexpr std::size_t own_bytes = 96;
    constexpr std::size_t bytes_per_value = 40;
    std::size_t total = own_bytes + (frame.size() * bytes_per_value);
    for (const Value& value : frame) {
        if (const auto* text = std::get_if<std::string>(&value)) total += text->size();
    }
    return total;
}

std::expected<void, RuntimeError> Timeline::add_delay(Moment now, std::uint32_t entry, double seconds,
                                                      std::span<const Value> frame) {
    if (delays_.size() >= max_pending_delays)
        return too_many("the pending Delays of this instance", max_pending_delays);
    while (!frame.empty() && std::holds_alternative<Nil>(frame.back())) frame = frame.first(frame.size() - 1);
    const auto added = delays_.emplace(now.clock + (seconds > 0 ? seconds : 0),
                                       Resumption{now.frame, entry, {frame.begin(), frame.end()}});
    bytes_ += added->second.bytes();
    return {};
}

std::expected<void, RuntimeError> Timeline::count_message(Moment now) {
    if (std::exchange(sent_in_, now.frame) != now.frame) sent_ = 0;
    if (++sent_ > max_messages) return too_many("the messages that this instance sends in one frame", max_messages);
    return {};
}

void Timeline::run_due(Moment now, std::span<const Timer> timers, Run run) {
    // What a run adds belongs to this frame, so one walk finds all that may resume.
    for (auto next = delays_.begin(); next != delays_.end() && is_due(next->first, now.clock);) {
        if (next->second.began_in == now.frame) {
            ++next;
            continue;
        }
        const Resumption due = std::move(next->second);
        next = delays_.erase(next);
        bytes_ -= due.bytes();
        if (!run(due.entry, due.frame)) return;
    }

    const double seen = std::exchange(timers_seen_, now.clock);
    if (now.clock <= seen) return;
    for (const Timer& timer : timers) {
        if (is_due(next_tick(timer.interval, seen), now.clock) && !run(timer.entry, {})) return;
    }
}

void Timeline::carry_delays(Carry carry) {
    bytes_ = 0;
    for (auto next = delays_.begin(); next != delays_.end();) {
        if (!carry(next->second.entry, next->second.frame)) {
            next = delays_.erase(next);
            continue;
        }
        bytes_ += next->second.bytes();
        ++next;
    }
}

std::optional<double> Timeline::next_due(std::span<const Timer> timers) const {
    std::optional<double> first;
    if (!delays_.empty()) first = delays_.begin()->first;
    for (const Timer& timer : timers) {
        const double tick = next_tick(timer.interval, timers_seen_);
        first = std::min(tick, first.value_or(tick));
    }
    return first;
}

} // namespace troupe::graph
