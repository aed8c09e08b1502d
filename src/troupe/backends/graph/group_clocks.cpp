#include "troupe/backends/graph/group_clocks.hpp"

#include <algorithm>

namespace troupe::graph {
namespace {

/// More than a `Timeline` allows, so that it alone decides what is due.
constexpr double slack = 1e-5;

} // namespace

void GroupClocks::start(std::size_t row) {
    started_[row] = 1;
    origins_[row] = clock_;
}

void GroupClocks::drop_timeline(std::size_t row) {
    if (!pending_) return;
    Pending& pending = (*pending_)[row];
    pending.due = never;
    pending.timeline = Timeline{};
    recount(pending);
}

void GroupClocks::recount(Pending& pending) {
    // It wraps round for a decrease.
    const std::uint64_t change = pending.timeline.bytes() - pending.counted;
    if (change == 0) return;
    pending.counted += change;
    counted_ += change;
    delayed_bytes_->fetch_add(change, std::memory_order_relaxed);
}

void GroupClocks::release(std::size_t row) {
    started_[row] = 0;
    drop_timeline(row);
}

void GroupClocks::advance(double dt, const GroupRows& running) {
    clock_ += dt;
    if (running == started_) return;
    for (std::size_t row = 0; row < script_group_size; ++row) origins_[row] += running[row] == 0 ? dt : 0;
}

Timeline& GroupClocks::assure_timeline(std::size_t row) {
    if (!pending_) pending_ = std::make_unique<std::array<Pending, script_group_size>>();
    return (*pending_)[row].timeline;
}

void GroupClocks::schedule(std::size_t row, std::span<const Timer> timers) {
    if (!pending_ && timers.empty()) return;
    const double due = assure_timeline(row).next_due(timers).value_or(never);
    (*pending_)[row].due = due;
    recount((*pending_)[row]);
    first_due_ = std::min(first_due_, due + origins_[row]);
}

void GroupClocks::for_each_due(FunctionRef<void(std::size_t row)> visit) {
    if (clock_ + slack < first_due_) return;
    first_due_ = never;
    for (std::size_t row = 0; row < script_group_size; ++row) {
        const Pending& pending = (*pending_)[row];
        if (clock_ + slack >= pending.due + origins_[row]) visit(row);
        first_due_ = std::min(first_due_, pending.due + origins_[row]);
    }
}

void GroupClocks::carry_delays(Timeline::Carry carry, std::atomic<std::uint64_t>& delayed_bytes) {
    *delayed_bytes_ -= counted_;
    delayed_bytes_ = &delayed_bytes;
    delayed_bytes += counted_;
    if (!pending_) return;
    for (Pending& pending : *pending_) pending.timeline.carry_delays(carry);
}

} // namespace troupe::graph
