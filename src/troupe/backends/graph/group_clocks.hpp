#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/graph/run/timeline.hpp"
#include "troupe/script/script_backend.hpp"

#include <array>
#include <atomic>
#include <limits>
#include <memory>
#include <span>

namespace troupe::graph {

/// The clocks and timelines of one group's instances. A row's clock is the group's, less the time for which the row was
/// not running, so a frame in which nothing is due costs nothing per row.
class GroupClocks {
public:
    /// `delayed_bytes` counts what the Delays of all a graph's groups hold.
    explicit GroupClocks(std::atomic<std::uint64_t>& delayed_bytes) : delayed_bytes_(&delayed_bytes) {}
    ~GroupClocks() { *delayed_bytes_ -= counted_; }
    GroupClocks(const GroupClocks&) = delete;
    GroupClocks& operator=(const GroupClocks&) = delete;

    /// Sets the row's clock to 0.
    void start(std::size_t row);
    /// Ends its Delays and timers.
    void drop_timeline(std::size_t row);
    void release(std::size_t row);

    /// Moves on the clocks of the `running` rows.
    void advance(double dt, const GroupRows& running);
    /// Asks for the memory that `advance` reads.
    void prefetch() const {
        for (const std::size_t row : {0UZ, script_group_size / 2, script_group_size - 1})
            __builtin_prefetch(&started_[row]);
    }
    void end_frame() { ++frame_; }
    /// `ahead` is the part of this frame that `advance` is yet to be given.
    [[nodiscard]] Moment now(std::size_t row, double ahead = 0) const {
        return {clock_ + ahead - origins_[row], frame_};
    }

    [[nodiscard]] Timeline& assure_timeline(std::size_t row);
    /// To be called when the row's timeline, or the timers, have changed.
    void schedule(std::size_t row, std::span<const Timer> timers);
    /// Visits the rows that may have something due. One that has run it is to be scheduled again.
    void for_each_due(FunctionRef<void(std::size_t row)> visit);
    /// Moves to another version of the graph. Each row is then to be scheduled.
    void carry_delays(Timeline::Carry carry, std::atomic<std::uint64_t>& delayed_bytes);

private:
    static constexpr double never = std::numeric_limits<double>::infinity();

    struct Pending {
        /// On the row's clock.
        double due = never;
        /// Its part of `counted_`.
        std::size_t counted = 0;
        Timeline timeline{0};
    };

    void recount(Pending& pending);

    // What every frame reads comes first.
    double clock_ = 0;
    std::uint64_t frame_ = 0;
    /// On the group's clock. It may be too early.
    double first_due_ = never;
    GroupRows started_{};
    std::atomic<std::uint64_t>* delayed_bytes_;
    std::uint64_t counted_ = 0;
    /// Null until a row needs one.
    std::unique_ptr<std::array<Pending, script_group_size>> pending_;
    std::array<double, script_group_size> origins_{};
};

} // namespace troupe::graph
