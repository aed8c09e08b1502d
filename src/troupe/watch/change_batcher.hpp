#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

namespace troupe {

/// Holds changed files until they are quiet, and lets those that changed together go together.
class ChangeBatcher {
public:
    using Clock = std::chrono::steady_clock;

    /// Records a change. The file has settled once `quiet` passes without another.
    void note(const std::string& path, Clock::time_point now, Clock::duration quiet);

    [[nodiscard]] bool has_batch(Clock::time_point now) const;

    /// The settled files in order of path, or none if they should wait for others.
    [[nodiscard]] std::vector<std::string> take_batch(Clock::time_point now);

private:
    struct Change {
        Clock::time_point first_seen;
        Clock::time_point last_seen;
        Clock::time_point settles_at;
    };

    std::map<std::string, Change> pending_;
};

} // namespace troupe
