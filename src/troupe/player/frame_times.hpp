#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace troupe::player {

/// How long frames took: all of them up to `capacity`, and from then on an even sample of that size.
class FrameTimes {
public:
    static constexpr std::size_t capacity = 1U << 16U;

    void add(double milliseconds);
    /// The shortest time that `percent` of the frames did not exceed; 0 if there were none.
    [[nodiscard]] double percentile(unsigned percent) const;

private:
    std::vector<double> samples_;
    std::uint64_t frames_ = 0;
};

} // namespace troupe::player
