#include "troupe/player/frame_clock.hpp"

#include "troupe/world/app.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace troupe::player {

double FrameClock::tick() {
    const auto now = std::chrono::steady_clock::now();
    const auto before = std::exchange(last_, now);
    return tick(before ? std::chrono::duration<double>{now - *before}.count() : 1.0 / 60);
}

double FrameClock::tick(double elapsed) {
    constexpr double shortest = 1e-4;
    // As a share of a frame: being off by less is jitter, and by more a missed refresh or a new pace.
    constexpr double most_jitter = 0.4;
    constexpr double repaid_a_frame = 0.05;

    elapsed = elapsed > shortest ? std::min(elapsed, Time::max_real_dt) : shortest;
    const auto mean = [this] {
        const std::size_t known = std::min(count_, recent_.size());
        return std::accumulate(recent_.begin(), recent_.begin() + known, 0.0) / static_cast<double>(known);
    };
    if (count_ > 0 && std::abs(elapsed - mean()) > mean() * most_jitter) count_ = 0;
    recent_[count_++ % recent_.size()] = elapsed;

    const double dt = std::clamp(mean() + (owed_ * repaid_a_frame), shortest, Time::max_real_dt);
    owed_ += elapsed - dt;
    return dt;
}

} // namespace troupe::player
