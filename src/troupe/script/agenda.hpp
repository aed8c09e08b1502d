#pragma once

#include "troupe/script/script_backend.hpp"

#include <array>
#include <atomic>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace troupe::script {

/// What the agendas of all of one script's groups share. Any worker may write to it.
class AgendaTotals {
public:
    /// What their timers hold.
    std::atomic<std::uint64_t> timer_bytes = 0;

    void note_due(double due);
    /// Before a frame's updates, which must then visit every running group if `has_due`.
    void begin_updates(double now);
    /// False only if no running row has anything due, so that a crowd whose timers are far off costs nothing.
    [[nodiscard]] bool has_due(double now) const;

private:
    /// At or before all that has been noted since the updates last began with something due.
    std::atomic<double> first_due_ = std::numeric_limits<double>::infinity();
    bool had_due_ = false;
};

/// The timers and suspended calls of one group. Times are on the game's clock, and are put off by as long as a row was
/// halted.
class Agenda {
public:
    struct Wait {
        double due = 0;
        /// It never resumes in the frame in which it began.
        std::uint64_t frame = 0;
        std::int64_t token = 0;
        /// The hook whose call it is.
        ScriptHook hook = ScriptHook::Init;
    };

    /// `totals` must outlive it.
    explicit Agenda(AgendaTotals& totals);
    ~Agenda();
    Agenda(const Agenda&) = delete;
    Agenda& operator=(const Agenda&) = delete;

    /// Negative and NaN lengths count as 0.
    [[nodiscard]] static double length_of(double seconds) { return seconds > 0 ? seconds : 0; }
    /// The running rows that may have something due, if there are any.
    [[nodiscard]] std::optional<GroupRows> due_rows(const GroupRows& running, double now);

    void start_timer(std::size_t row, std::string_view name, double now, double seconds, bool repeats);
    void stop_timer(std::size_t row, std::string_view name);
    [[nodiscard]] std::size_t timer_count(std::size_t row) const { return rows_[row].timers.size(); }
    /// Decides which of the row's timers run out in this frame.
    void finish_timers(std::size_t row, double now, std::uint64_t frame);
    [[nodiscard]] std::span<const std::string> finished(std::size_t row, std::uint64_t frame) const;

    void add_wait(std::size_t row, const Wait& wait);
    [[nodiscard]] std::size_t wait_count(std::size_t row) const { return rows_[row].waits.size(); }
    /// The first by due time, then by age.
    [[nodiscard]] std::optional<Wait> take_due_wait(std::size_t row, double now, std::uint64_t frame);
    /// Takes out the rows whose last call of `Update` or `FixedUpdate` has not returned.
    void exclude_suspended(ScriptHook hook, GroupRows& rows) const;
    void drop_waits(std::size_t row);

    void set_halted(std::size_t row, bool halted, double now);
    void clear(std::size_t row);

private:
    struct Timer {
        std::string name;
        double due = 0;
        /// Nothing for one that runs out once.
        std::optional<double> period;
    };

    struct Row {
        /// Both oldest first.
        std::vector<Timer> timers;
        std::vector<Wait> waits;
        std::vector<std::string> finished;
        std::optional<double> halted_at;
    };

    [[nodiscard]] static std::uint64_t bytes_of(const Timer& timer) { return sizeof(Timer) + timer.name.size(); }
    void note_due(std::size_t row, double due);
    void mark_suspended(std::size_t row, ScriptHook hook, std::uint8_t suspended);

    // What every frame reads comes first. Each time is at or before the earliest that it stands for.
    double first_due_;
    AgendaTotals* totals_;
    std::uint64_t finished_in_ = 0;
    GroupRows has_finished_{};
    GroupRows in_update_{};
    GroupRows in_fixed_update_{};
    std::array<double, script_group_size> due_;
    std::array<Row, script_group_size> rows_;
};

} // namespace troupe::script
