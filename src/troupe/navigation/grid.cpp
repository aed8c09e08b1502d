#include "troupe/navigation/grid.hpp"

#include "troupe/base/trig.hpp"

#include <numbers>

namespace troupe::navigation {
namespace {

constexpr float finest_cell = 1.0F / 32;
constexpr float finest_cell_height = 1.0F / 128;
constexpr float steepest = 89;

/// The greatest power of two that is no more than `size`.
float power_of_two(float size) {
    return std::ldexp(1.0F, std::ilogb(size));
}

int cells_in(float size, float cell) {
    return std::max(static_cast<int>(std::ceil(size / cell)), 1);
}

} // namespace

Grid::Grid(const NavMesh& size)
    : agent(size), cell(power_of_two(std::max(size.agent_radius / 3, finest_cell))),
      cell_height(power_of_two(std::max(size.agent_height / 32, finest_cell_height))),
      // A wall fills each cell that it touches, which widens it by half of one on average.
      radius_cells(cells_in(size.agent_radius - (cell / 4), cell)),
      height_cells(std::max(cells_in(size.agent_height, cell_height) - 1, 3)) {
    // A little over, so that a ramp of just that slope is walkable however it was rounded.
    const double slope = std::min(size.max_slope, steepest) + 0.05;
    const auto [sin, cos] = sin_cos(slope * std::numbers::pi / 180);
    least_normal_y = static_cast<float>(cos);
    // To voxels, a slope is a flight of steps.
    const float rise = cell * static_cast<float>(std::min(sin / cos, 8.0));
    climb_cells = std::min(cells_in(std::max(size.step_height, rise), cell_height), height_cells - 1);
}

Vec3 Grid::origin() const {
    // Off the round numbers where authors put things, so that walls and paths seldom lie along an edge.
    return Vec3{-45.5F, 0, -50.5F} * cell;
}

TileKey Grid::tile_at(Vec3 point) const {
    const auto index = [&](float at, double start) {
        return static_cast<int>(std::floor((std::clamp(at, -extent, extent) - start) / tile_width()));
    };
    return {index(point.x, origin().x), index(point.z, origin().z)};
}

Bounds Grid::area_of(TileKey tile) const {
    const auto corner = [&](int x, int z) {
        return origin() + (Vec3{static_cast<float>(x), 0, static_cast<float>(z)} * tile_width());
    };
    return {corner(tile.x, tile.z), corner(tile.x + 1, tile.z + 1)};
}

bool Grid::is_walkable(const Triangle& triangle) const {
    return normalize(normal_of(triangle)).y >= least_normal_y;
}

} // namespace troupe::navigation
