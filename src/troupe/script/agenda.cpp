#include "troupe/script/agenda.hpp"

#include "troupe/vm/lanes/mask.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace troupe::script {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

bool is_due(double due, double now) {
    return now + Time::slack >= due;
}

/// The first tick after `now`; those that a frame had no room for are dropped.
double next_tick(double due, double period, double now) {
    const double ticks = std::floor((now + Time::slack - due) / period) + 1;
    return std::isfinite(ticks) ? due + (ticks * period) : now;
}

} // namespace

void AgendaTotals::note_due(double due) {
    double first = first_due_.load(std::memory_order_relaxed);
    while (due < first && !first_due_.compare_exchange_weak(first, due, std::memory_order_relaxed)) {
    }
}

void AgendaTotals::begin_updates(double now) {
    had_due_ = is_due(first_due_.load(std::memory_order_relaxed), now);
    if (had_due_) first_due_.store(never, std::memory_order_relaxed);
}

bool AgendaTotals::has_due(double now) const {
    return had_due_ || is_due(first_due_.load(std::memory_order_relaxed), now);
}

Agenda::Agenda(AgendaTotals& totals) : first_due_(never), totals_(&totals) {
    due_.fill(never);
}

Agenda::~Agenda() {
    for (std::size_t row = 0; row < script_group_size; ++row) clear(row);
}

std::optional<GroupRows> Agenda::due_rows(const GroupRows& running, double now) {
    if (!is_due(first_due_, now)) {
        totals_->note_due(first_due_);
        return std::nullopt;
    }
    // Several minima at once, since each must otherwise wait for the last. A row that is taken is left out of them: it
    // notes its next time when it has had its turn.
    GroupRows rows{};
    std::array<double, 4> firsts{never, never, never, never};
    for (std::size_t block = 0; block < script_group_size; block += firsts.size()) {
        for (std::size_t part = 0; part < firsts.size(); ++part) {
            const std::size_t row = block + part;
            if (is_due(due_[row], now) && running[row] != 0) [[unlikely]] {
                rows[row] = 1;
                __builtin_prefetch(&rows_[row]);
                __builtin_prefetch(&rows_[row].halted_at);
            } else {
                firsts[part] = std::min(firsts[part], due_[row]);
            }
        }
    }
    first_due_ = std::ranges::min(firsts);
    totals_->note_due(first_due_);
    vm::for_each_row(rows, [this](std::size_t row) {
        __builtin_prefetch(rows_[row].timers.data());
        __builtin_prefetch(rows_[row].finished.data());
        __builtin_prefetch(rows_[row].waits.data());
    });
    return vm::count_rows(rows) != 0 ? std::optional{rows} : std::nullopt;
}

void Agenda::note_due(std::size_t row, double due) {
    due_[row] = std::min(due_[row], due);
    first_due_ = std::min(first_due_, due);
    totals_->note_due(due);
}

void Agenda::start_timer(std::size_t row, std::string_view name, double now, double seconds, bool repeats) {
    stop_timer(row, name);
    const double length = length_of(seconds);
    const Timer& timer =
        rows_[row].timers.emplace_back(std::string{name}, now + length, repeats ? std::optional{length} : std::nullopt);
    totals_->timer_bytes.fetch_add(bytes_of(timer), std::memory_order_relaxed);
    note_due(row, timer.due);
}

void Agenda::stop_timer(std::size_t row, std::string_view name) {
    std::vector<Timer>& timers = rows_[row].timers;
    const auto found = std::ranges::find(timers, name, &Timer::name);
    if (found == timers.end()) return;
    totals_->timer_bytes.fetch_sub(bytes_of(*found), std::memory_order_relaxed);
    timers.erase(found);
}

void Agenda::finish_timers(std::size_t row, double now, std::uint64_t frame) {
    if (std::exchange(finished_in_, frame) != frame) has_finished_.fill(0);
    auto& [timers, waits, finished, halted_at] = rows_[row];
    finished.clear();
    const auto has_run_out = [now](const Timer& timer) { return is_due(timer.due, now); };
    if (std::ranges::count_if(timers, has_run_out) == 1) {
        finished.push_back(std::ranges::find_if(timers, has_run_out)->name);
    } else {
        std::vector<const Timer*> run_out;
        for (const Timer& timer : timers) {
            if (has_run_out(timer)) run_out.push_back(&timer);
        }
        std::ranges::sort(run_out, {}, [](const Timer* timer) { return std::pair{timer->due, timer}; });
        for (const Timer* timer : run_out) finished.push_back(timer->name);
    }
    has_finished_[row] = finished.empty() ? 0 : 1;
    std::erase_if(timers, [&](const Timer& timer) {
        const bool is_over = !timer.period && is_due(timer.due, now);
        if (is_over) totals_->timer_bytes.fetch_sub(bytes_of(timer), std::memory_order_relaxed);
        return is_over;
    });

    due_[row] = never;
    for (Timer& timer : timers) {
        if (timer.period && is_due(timer.due, now)) timer.due = next_tick(timer.due, *timer.period, now);
        note_due(row, timer.due);
    }
    for (const Wait& wait : waits) note_due(row, wait.due);
}

std::span<const std::string> Agenda::finished(std::size_t row, std::uint64_t frame) const {
    if (finished_in_ != frame || has_finished_[row] == 0) return {};
    return rows_[row].finished;
}

void Agenda::add_wait(std::size_t row, const Wait& wait) {
    rows_[row].waits.push_back(wait);
    mark_suspended(row, wait.hook, 1);
    note_due(row, wait.due);
}

std::optional<Agenda::Wait> Agenda::take_due_wait(std::size_t row, double now, std::uint64_t frame) {
    std::vector<Wait>& waits = rows_[row].waits;
    const auto due_time = [frame](const Wait& wait) { return wait.frame < frame ? wait.due : never; };
    const auto first = std::ranges::min_element(waits, {}, due_time);
    if (first == waits.end() || !is_due(due_time(*first), now)) return std::nullopt;
    const Wait wait = *first;
    waits.erase(first);
    mark_suspended(row, wait.hook, 0);
    return wait;
}

void Agenda::mark_suspended(std::size_t row, ScriptHook hook, std::uint8_t suspended) {
    if (hook == ScriptHook::Update) in_update_[row] = suspended;
    if (hook == ScriptHook::FixedUpdate) in_fixed_update_[row] = suspended;
}

void Agenda::exclude_suspended(ScriptHook hook, GroupRows& rows) const {
    const GroupRows& suspended = hook == ScriptHook::Update ? in_update_ : in_fixed_update_;
    for (std::size_t row = 0; row < script_group_size; ++row) rows[row] &= suspended[row] ^ 1U;
}

void Agenda::drop_waits(std::size_t row) {
    rows_[row].waits = {};
    in_update_[row] = 0;
    in_fixed_update_[row] = 0;
}

void Agenda::set_halted(std::size_t row, bool halted, double now) {
    auto& [timers, waits, finished, halted_at] = rows_[row];
    if (halted == halted_at.has_value()) return;
    if (halted) {
        halted_at = now;
        due_[row] = never;
        return;
    }
    const double delay = now - *std::exchange(halted_at, std::nullopt);
    for (Timer& timer : timers) note_due(row, timer.due += delay);
    for (Wait& wait : waits) note_due(row, wait.due += delay);
}

void Agenda::clear(std::size_t row) {
    for (const Timer& timer : rows_[row].timers)
        totals_->timer_bytes.fetch_sub(bytes_of(timer), std::memory_order_relaxed);
    drop_waits(row);
    rows_[row] = {};
    has_finished_[row] = 0;
    due_[row] = never;
}

} // namespace troupe::script
