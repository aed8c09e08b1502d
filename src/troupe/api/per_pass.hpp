#pragma once

#include "troupe/script/script_context.hpp"

#include <atomic>
#include <cstdint>
#include <mutex>

namespace troupe::api {

/// What is worked out from the world at most once in a pass, by the first thread that asks. Charge nothing for that
/// work: which call pays would depend on the threads.
template <class T>
class PerPass {
public:
    /// `renew(T&)` is given the value of an earlier pass, whose memory it may use again. Null in `props`.
    template <class Renew>
    [[nodiscard]] T* get(const WorldContext& world, const Renew& renew) {
        const std::uint64_t stamp = world.pass_stamp();
        if (stamp == 0) return nullptr;
        if (stamp_.load(std::memory_order_acquire) == stamp) return &value_;
        const std::scoped_lock lock{renewing_};
        if (stamp_.load(std::memory_order_relaxed) != stamp) {
            renew(value_);
            stamp_.store(stamp, std::memory_order_release);
        }
        return &value_;
    }

private:
    std::atomic<std::uint64_t> stamp_ = 0;
    std::mutex renewing_;
    T value_{};
};

} // namespace troupe::api
