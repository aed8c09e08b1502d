#pragma once

#include "troupe/vm/cells.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

namespace troupe::vm {

struct Node;

/// What the runs of one hook have shown about results whose type cannot be told in advance. Such a result is boxed and
/// watched at first, then typed as it was seen; one that proves fickle is boxed for good. Threads share it.
class Guesses {
public:
    /// The inlined calls that lead to a node, and the node.
    using Path = std::vector<const Node*>;

    class Site {
        friend class Guesses;

        /// Nothing while it is watched.
        std::optional<Layout> layout_;
        int misses_ = 0;
    };
    struct Guess {
        Layout layout = Layout::Boxed;
        /// What to tell of the results: all of them if `layout` is boxed, and otherwise a misfit. Null if it is
        /// settled.
        Site* site = nullptr;
    };

    [[nodiscard]] Guess at(const Path& path);
    /// `layout` is boxed if the lanes differed.
    void saw(Site& site, Layout layout);
    void missed(Site& site, Layout expected);
    /// Boxes every result from now on.
    void abandon();

    /// Changes when the programs that were made from earlier guesses should be made again.
    [[nodiscard]] std::uint64_t edition() const { return edition_.load(std::memory_order_relaxed); }

private:
    std::mutex mutex_;
    std::map<Path, Site> sites_;
    bool is_abandoned_ = false;
    std::atomic<std::uint64_t> edition_ = 0;
};

} // namespace troupe::vm
