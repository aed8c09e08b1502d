#include "troupe/api/point_tree.hpp"

#include "troupe/base/space.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <utility>

namespace troupe::api {
namespace {

constexpr std::size_t leaf_size = 24;

Vec3 least(Vec3 a, Vec3 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

Vec3 greatest(Vec3 a, Vec3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

} // namespace

PointTree::Box::Box(std::span<Point> contents) : points(contents) {
    Vec3 from = contents.front().position;
    Vec3 to = from;
    for (const Point& point : contents) {
        from = least(from, point.position);
        to = greatest(to, point.position);
    }
    low = from;
    high = to;
}

bool PointTree::Box::is_leaf() const {
    return points.size() <= leaf_size || low == high;
}

void PointTree::fill(const Scene& scene) {
    points_.clear();
    boxes_.clear();
    points_.reserve(scene.size());
    // By depth: the space that a transform there is in. One is worked out only for an entity that has children.
    std::vector<Space> spaces(1);
    Transform previous;
    scene.walk([&](Handle handle, std::size_t depth, const Transform& local) {
        if (depth == spaces.size()) spaces.push_back(spaces.back().child(previous));
        spaces.resize(depth + 1);
        previous = local;
        const Vec3 position = depth == 0 ? local.translation : spaces.back().to_world(local.translation);
        if (is_finite(position)) points_.push_back({position, handle});
    });
    root_ = points_.empty() ? nullptr : &boxes_.emplace_back(points_);
}

PointTree::Box& PointTree::halve(Box& box) {
    const std::scoped_lock lock{halving_};
    if (Box* first = box.first.load(std::memory_order_relaxed)) return *first;

    const Vec3 size = box.high - box.low;
    float Vec3::* axis = size.x >= size.y ? &Vec3::x : &Vec3::y;
    if (size.z > size.*axis) axis = &Vec3::z;
    // As a double it lies strictly between the two, so neither half is empty; and a float's range can be halved only a
    // few hundred times, which bounds the depth.
    const double middle = (static_cast<double>(box.low.*axis) + box.high.*axis) / 2;
    // With no branch on the side, which would be guessed wrongly half of the time.
    std::size_t below = 0;
    for (Point& point : box.points) {
        const bool is_below = point.position.*axis < middle;
        std::swap(point, box.points[below]);
        below += is_below ? 1 : 0;
    }

    Box& first = boxes_.emplace_back(box.points.first(below));
    box.second = &boxes_.emplace_back(box.points.subspan(below));
    box.first.store(&first, std::memory_order_release);
    return first;
}

std::size_t PointTree::search(Vec3 centre, float radius, std::vector<Handle>& found) {
    return root_ != nullptr ? search(*root_, centre, radius, found) : 0;
}

std::size_t PointTree::search(Box& box, Vec3 centre, float radius, std::vector<Handle>& found) {
    // As scripts' `distance` has it. Rounding keeps order, so no point in a box is nearer than the box.
    const auto is_near = [&](Vec3 position) { return length(position - centre) <= radius; };
    if (!is_near(least(greatest(centre, box.low), box.high))) return 1;
    if (box.is_leaf()) {
        for (const Point& point : box.points) {
            if (is_near(point.position)) found.push_back(point.handle);
        }
        return 1 + box.points.size();
    }
    Box* first = box.first.load(std::memory_order_acquire);
    const std::size_t tried = search(first != nullptr ? *first : halve(box), centre, radius, found);
    return 1 + tried + search(*box.second, centre, radius, found);
}

} // namespace troupe::api
