#include "troupe/watch/change_batcher.hpp"

namespace troupe {
namespace {

using namespace std::chrono_literals;

/// No save takes this long. A file that keeps changing, as a log does, waits alone.
constexpr auto longest_save = 250ms;
/// Ever new files could otherwise keep a batch open for good.
constexpr auto longest_wait = 1s;

} // namespace

void ChangeBatcher::note(const std::string& path, Clock::time_point now, Clock::duration quiet) {
    Change& change = pending_.try_emplace(path, Change{.first_seen = now}).first->second;
    change.last_seen = now;
    change.settles_at = now + quiet;
}

bool ChangeBatcher::has_batch(Clock::time_point now) const {
    bool any_settled = false;
    bool any_being_saved = false;
    for (const auto& [path, change] : pending_) {
        if (change.settles_at + longest_wait <= now) return true;
        if (change.settles_at <= now) {
            any_settled = true;
        } else if (change.last_seen - change.first_seen <= longest_save) {
            any_being_saved = true;
        }
    }
    return any_settled && !any_being_saved;
}

std::vector<std::string> ChangeBatcher::take_batch(Clock::time_point now) {
    if (!has_batch(now)) return {};
    std::vector<std::string> batch;
    for (const auto& [path, change] : pending_) {
        if (change.settles_at <= now) batch.push_back(path);
    }
    for (const std::string& path : batch) pending_.erase(path);
    return batch;
}

} // namespace troupe
