#include "troupe/player/frame_times.hpp"

#include "troupe/script/hash.hpp"

#include <algorithm>

namespace troupe::player {

void FrameTimes::add(double milliseconds) {
    ++frames_;
    if (samples_.size() < capacity) {
        samples_.push_back(milliseconds);
        return;
    }
    // Reservoir sampling. Keeping every nth frame instead could miss, or see only, a spike that comes every nth.
    const std::uint64_t place = script::mix(0, frames_) % frames_;
    if (place < capacity) samples_[place] = milliseconds;
}

double FrameTimes::percentile(unsigned percent) const {
    if (samples_.empty()) return 0;
    std::vector<double> sorted = samples_;
    std::ranges::sort(sorted);
    const std::size_t rank = ((sorted.size() * percent) + 99) / 100;
    return sorted[std::max<std::size_t>(rank, 1) - 1];
}

} // namespace troupe::player
