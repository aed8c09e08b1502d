#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <optional>

namespace troupe::player {

/// The `dt` of frames that are shown as they are made. A display shows them evenly, but the program wakes a little
/// early or late for each, and motion scaled by those raw times would shiver. So jitter is averaged out, while the sum
/// of all `dt` keeps up with the clock. A real change of pace is followed at once.
class FrameClock {
public:
    /// Call it once a frame. In seconds: above 0, and at most `Time::max_real_dt`. The first is 1/60.
    double tick();
    /// The same for a frame that took `elapsed` seconds by some other clock.
    double tick(double elapsed);
    /// Leaves out the time until the next `tick`, as for a pause.
    void restart() { last_.reset(); }

private:
    std::optional<std::chrono::steady_clock::time_point> last_;
    /// The latest raw times, as a ring.
    std::array<double, 8> recent_{};
    std::size_t count_ = 0;
    /// How far the game is behind the clock.
    double owed_ = 0;
};

} // namespace troupe::player
