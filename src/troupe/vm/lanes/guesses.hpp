#pragma once

#include "troupe/vm/cells.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

namespace troupe::vm {

class Column;

/// What the runs of one hook have shown about values whose type cannot be told in advance. Such a value is boxed and
/// watched at first, then typed as it was seen, and boxed for good once it has had a second type. Threads share it.
class Guesses {
public:
    /// Names one value in a hook.
    using Path = std::vector<std::uintptr_t>;
    /// The `bit_of` each layout that it has had.
    using Site = std::atomic<std::uint32_t>;

    struct Guess {
        Layout layout = Layout::Boxed;
        /// It is boxed only because it has been both an Int and a Float.
        bool is_number = false;
        /// What to tell of a value that goes against the guess, or of all while there is none. Null if it is settled.
        Site* site = nullptr;
    };

    [[nodiscard]] static constexpr std::uint32_t bit_of(Layout layout) { return 1U << std::to_underlying(layout); }

    /// Unless it is boxed, `hint` spares a new site its first run.
    [[nodiscard]] Guess at(const Path& path, Layout hint);
    void saw(Site& site, std::uint32_t layouts);

    /// Whether a program may take the column's one value as a constant. Once it has shown a second, none may.
    [[nodiscard]] bool may_pin(const Path& path, const Column& column);

    /// Guesses nothing more.
    void abandon();

    /// Changes when the programs that were made from earlier guesses should be made again.
    [[nodiscard]] std::uint64_t edition() const { return edition_.load(std::memory_order_relaxed); }

private:
    std::mutex mutex_;
    std::map<Path, Site> sites_;
    /// Nothing for those that have varied.
    std::map<Path, std::optional<Value>> pins_;
    std::size_t broken_pins_ = 0;
    bool is_abandoned_ = false;
    std::atomic<std::uint64_t> edition_ = 0;
};

} // namespace troupe::vm
