#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace troupe::vm {

/// Fetches runs of memory a few lines at a time. Lanes are bound by memory, and asking for a whole chunk at once would
/// stall on the processor's few outstanding misses, so each step asks for a slice and then computes while it arrives.
class Prefetcher {
public:
    static constexpr std::size_t line = 64;

    void reset() { first_ = count_ = 0; }
    /// Runs past the first few are ignored.
    void add(std::span<const std::byte> bytes) {
        if (!bytes.empty() && count_ < runs_.size()) runs_[count_++] = bytes;
    }
    [[nodiscard]] bool is_done() const { return first_ == count_; }

    void fetch(std::size_t lines) {
        while (lines != 0 && !is_done()) {
            std::span<const std::byte>& run = runs_[first_];
            std::size_t at = 0;
            for (; lines != 0 && at < run.size(); --lines, at += line) __builtin_prefetch(&run[at], 0, 2);
            if (at < run.size()) {
                run = run.subspan(at);
            } else {
                ++first_;
            }
        }
    }

private:
    std::array<std::span<const std::byte>, 32> runs_;
    std::size_t first_ = 0;
    std::size_t count_ = 0;
};

} // namespace troupe::vm
