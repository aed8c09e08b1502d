#pragma once

// For the programs that step a game in their own process.

#include "troupe/world/app.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

namespace troupe::bench {

inline double step_ms(App& app) {
    const auto start = std::chrono::steady_clock::now();
    app.step(Time::fixed_dt);
    return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count();
}

inline double median(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

} // namespace troupe::bench
