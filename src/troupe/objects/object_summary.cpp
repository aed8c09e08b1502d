#include "troupe/objects/object_summary.hpp"

#include "troupe/objects/matrix.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace troupe {
namespace {

using objects::Matrix;
using objects::Point;

/// Instances multiply, so a small script can have more vertices than could ever be visited.
constexpr std::uint64_t most_visited = 20'000'000;

class Box {
public:
    void add(const Point& point) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low_[axis] = std::min(low_[axis], point[axis]);
            high_[axis] = std::max(high_[axis], point[axis]);
        }
    }

    void add(const ObjectAttribute& positions, const Matrix& matrix) {
        for (std::size_t at = 0; at < positions.values.size(); at += positions.width) {
            const float* item = &positions.values[at];
            add(matrix * Point{item[0], item[1], positions.width > 2 ? item[2] : 0});
        }
    }

    void add(const Box& box, const Matrix& matrix) {
        if (box.is_empty()) return;
        for (const double x : {box.low_[0], box.high_[0]}) {
            for (const double y : {box.low_[1], box.high_[1]}) {
                for (const double z : {box.low_[2], box.high_[2]}) add(matrix * Point{x, y, z});
            }
        }
    }

    [[nodiscard]] std::optional<ObjectSummary::Bounds> bounds() const {
        if (is_empty()) return std::nullopt;
        return ObjectSummary::Bounds{narrow(low_), narrow(high_)};
    }

private:
    static constexpr double far = std::numeric_limits<double>::infinity();

    [[nodiscard]] bool is_empty() const { return low_[0] > high_[0]; }

    static Vec3 narrow(const Point& point) {
        constexpr double largest = std::numeric_limits<float>::max();
        const auto part = [&](std::size_t axis) {
            return static_cast<float>(std::clamp(point[axis], -largest, largest));
        };
        return {part(0), part(1), part(2)};
    }

    Point low_{far, far, far};
    Point high_{-far, -far, -far};
};

class Enclosure {
public:
    void add(const ObjectNode& node, const Matrix& matrix, std::uint64_t vertices) {
        const ObjectAttribute& positions = *node.geometry->positions;
        if (visited_ + vertices > most_visited) return whole.add(rough_box(node), matrix);
        visited_ += vertices;
        if (!node.instances) return whole.add(positions, matrix);
        for (std::size_t index = 0; index < node.instances->count; ++index) {
            whole.add(positions, matrix * Matrix::of(&node.instances->matrices->values[index * 16]));
        }
    }

    Box whole;

private:
    Box rough_box(const ObjectNode& node) {
        const auto [known, is_new] = boxes_.try_emplace(node.geometry->positions.get());
        if (is_new) known->second.add(*known->first, {});
        if (!node.instances) return known->second;
        Box crowd;
        for (std::size_t index = 0; index < node.instances->count; ++index) {
            crowd.add(known->second, Matrix::of(&node.instances->matrices->values[index * 16]));
        }
        return crowd;
    }

    std::uint64_t visited_ = 0;
    std::map<const ObjectAttribute*, Box> boxes_;
};

} // namespace

ObjectSummary summarize(const ObjectTree& tree, const Space& space) {
    using enum ObjectNode::Kind;
    const Matrix to_world = Matrix::of(space);
    ObjectSummary summary;
    Enclosure enclosure;
    for (const ObjectNode& node : tree.nodes) {
        summary.meshes += node.kind == Mesh ? 1 : 0;
        summary.lines += node.kind == LineStrip || node.kind == LineLoop || node.kind == LineSegments ? 1 : 0;
        summary.points += node.kind == Points ? 1 : 0;
        summary.lights += node.kind == Light ? 1 : 0;
        if (!node.geometry || !node.geometry->positions) continue;

        const std::uint64_t copies = node.instances ? node.instances->count : 1;
        const std::uint64_t vertices = node.geometry->positions->count() * copies;
        summary.vertices += vertices;
        if (node.kind == Mesh) {
            const auto& indices = node.geometry->indices;
            summary.triangles += (indices ? indices->values.size() : node.geometry->positions->count()) / 3 * copies;
        }
        if (vertices > 0) enclosure.add(node, to_world * Matrix::of(node.matrix.data()), vertices);
    }
    summary.bounds = enclosure.whole.bounds();
    return summary;
}

} // namespace troupe
