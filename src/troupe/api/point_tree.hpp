#pragma once

#include "troupe/base/math.hpp"
#include "troupe/world/handle.hpp"

#include <atomic>
#include <cstddef>
#include <deque>
#include <mutex>
#include <span>
#include <vector>

namespace troupe {
class Scene;
}

namespace troupe::api {

/// The world positions of a scene's entities, in nested boxes. A box is halved only when a search first enters it, so
/// one search costs about a scan, and a crowd's searches share the rest. The boxes do not depend on who searched first.
class PointTree {
public:
    /// Takes the positions afresh. No search may be running.
    void fill(const Scene& scene);
    /// Appends those within `radius` of `centre`, and returns how many boxes and points it tried. For any thread.
    std::size_t search(Vec3 centre, float radius, std::vector<Handle>& found);

private:
    struct Point {
        Vec3 position;
        Handle handle = Handle::Null;
    };

    struct Box {
        explicit Box(std::span<Point> contents);

        [[nodiscard]] bool is_leaf() const;

        Vec3 low;
        Vec3 high;
        /// Unless it is a leaf, only `halve` may read them.
        std::span<Point> points;
        /// Null until it is halved; `second` is set by then.
        std::atomic<Box*> first = nullptr;
        Box* second = nullptr;
    };

    std::size_t search(Box& box, Vec3 centre, float radius, std::vector<Handle>& found);
    Box& halve(Box& box);

    std::vector<Point> points_;
    std::deque<Box> boxes_;
    Box* root_ = nullptr;
    std::mutex halving_;
};

} // namespace troupe::api
