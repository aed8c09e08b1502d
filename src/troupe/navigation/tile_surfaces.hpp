#pragma once

#include "troupe/navigation/geometry.hpp"
#include "troupe/navigation/obstacles.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace troupe::navigation {

/// The height of a triangle's plane over a point, and whether the triangle itself is. It must face upwards.
struct PlaneHeight {
    float y = 0;
    bool is_inside = false;
};
[[nodiscard]] PlaneHeight height_over(const Triangle& triangle, Vec3 point);

/// The colliders' own triangles in one tile. A navmesh is only as true as its voxels; these answer exactly.
class TileSurfaces {
public:
    TileSurfaces(const Bounds& area, std::span<const Solid> solids);

    /// The highest surface that faces up, over or under `point`, from `lowest` to `highest`.
    [[nodiscard]] std::optional<float> ground(Vec3 point, float lowest, float highest) const;
    /// Whether a level line comes out of a solid on its way. One that only goes into a solid does not.
    [[nodiscard]] bool passes_through(Vec3 from, Vec3 to) const;

private:
    /// The column and row of the square that is nearest to the point.
    [[nodiscard]] std::array<std::size_t, 2> square_at(Vec3 point) const;
    void visit_squares(const Bounds& bounds, FunctionRef<void(std::size_t)> visit) const;

    Bounds area_;
    std::vector<Triangle> triangles_;
    /// The area is cut into `side_` × `side_` squares, each with the indices of the triangles that may touch it.
    std::size_t side_ = 1;
    std::vector<std::vector<std::uint32_t>> squares_;
};

} // namespace troupe::navigation
