#pragma once

#include "troupe/navigation/components.hpp"
#include "troupe/navigation/geometry.hpp"

#include <compare>

namespace troupe::navigation {

struct TileKey {
    int x = 0;
    int z = 0;

    auto operator<=>(const TileKey&) const = default;
};

/// How the world is cut into tiles, and those into voxels, for agents of one size. Lengths are in metres. Cells are
/// powers of two, so that neighbouring tiles agree on their common edge to the bit.
struct Grid {
    static constexpr int tile_cells = 96;
    /// Nothing farther from the origin is on the navmesh.
    static constexpr float extent = 2e6F;

    /// The numbers must be in range.
    explicit Grid(const NavMesh& size);

    NavMesh agent;
    float cell;
    float cell_height;
    /// The agent's radius, height and step, in cells.
    int radius_cells;
    int height_cells;
    int climb_cells;
    /// Of the unit normal of the steepest ground that can be walked.
    float least_normal_y;

    [[nodiscard]] float tile_width() const { return cell * tile_cells; }
    [[nodiscard]] float climb() const { return cell_height * static_cast<float>(climb_cells); }
    /// A tile is baked with this many cells of its neighbours all round.
    [[nodiscard]] int border_cells() const { return radius_cells + 3; }
    [[nodiscard]] float border() const { return cell * static_cast<float>(border_cells()); }
    /// The X and Z at which tile (0, 0) starts.
    [[nodiscard]] Vec3 origin() const;

    /// `point` must be finite.
    [[nodiscard]] TileKey tile_at(Vec3 point) const;
    /// With no height.
    [[nodiscard]] Bounds area_of(TileKey tile) const;
    [[nodiscard]] bool is_walkable(const Triangle& triangle) const;
};

} // namespace troupe::navigation
