#include "troupe/navigation/tile_baker.hpp"

#include "troupe/navigation/tile_surfaces.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <vector>

namespace troupe::navigation {
namespace {

/// In cells: how far an outline may stray from the voxels, the regions that join their neighbours, and the spacing and
/// error of height samples.
constexpr float outline_error = 1.1F;
constexpr int merged_region_area = 400;
constexpr float sample_spacing = 8;
constexpr float sample_error = 2;

constexpr unsigned short walkable_flag = 1;

std::array<Vec3, 4> corners_of(const Bounds& area) {
    return {area.min, {area.min.x, 0, area.max.z}, area.max, {area.max.x, 0, area.min.z}};
}

/// Whether all of the area is the level top of one solid.
bool is_bare_floor(const Bounds& area, std::span<const Solid> solids) {
    if (solids.size() != 1 || !solids.front().is_convex) return false;
    return std::ranges::all_of(corners_of(area), [&floor = solids.front()](Vec3 corner) {
        return std::ranges::any_of(floor.triangles, [&](const Triangle& triangle) {
            const auto [y, is_inside] = height_over(triangle, corner);
            return is_inside && y >= floor.bounds.max.y - 1e-3F;
        });
    });
}

/// The area, with the heights between which it can be walked; nothing if it cannot.
std::optional<Bounds> walkable_volume(const Grid& grid, Bounds area, std::span<const Solid> solids) {
    float lowest = Bounds::far;
    float highest = -Bounds::far;
    for (const Solid& solid : solids) {
        for (const Triangle& triangle : solid.triangles) {
            if (!grid.is_walkable(triangle)) continue;
            const Bounds own = bounds_of(triangle);
            for (const Vec3 corner : corners_of(area)) {
                const float y = std::clamp(height_over(triangle, corner).y, own.min.y, own.max.y);
                lowest = std::min(lowest, y);
                highest = std::max(highest, y);
            }
        }
    }
    if (lowest > highest) return std::nullopt;

    // Recast counts heights in 13 bits. Of more than that, keep what is nearest to y = 0.
    const float headroom = 2 * grid.cell_height * static_cast<float>(grid.height_cells);
    const float range = (grid.cell_height * RC_SPAN_MAX_HEIGHT) - (2 * headroom);
    lowest = std::max(lowest, std::min(-range / 2, highest - range));
    // The undersides of solids must be drawn too, for their columns to be filled.
    for (const Solid& solid : solids) lowest = std::min(lowest, std::max(solid.bounds.min.y, highest - range));
    // Half a cell off the round heights, so that rounding does not make a level floor rough.
    area.min.y = (std::floor(lowest / grid.cell_height) - 1.5F) * grid.cell_height;
    area.max.y = std::min(highest, lowest + range) + headroom;
    return area;
}

/// `params` has the polygons, and the tile's volume.
void pack(BakedTile& tile, const Grid& grid, TileKey key, dtNavMeshCreateParams params) {
    const std::vector<unsigned short> flags(static_cast<std::size_t>(params.polyCount), walkable_flag);
    const std::vector<unsigned char> areas(flags.size(), RC_WALKABLE_AREA);
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.tileX = key.x;
    params.tileY = key.z;
    params.walkableHeight = grid.agent.agent_height;
    params.walkableRadius = grid.agent.agent_radius;
    params.walkableClimb = grid.climb();
    params.cs = grid.cell;
    params.ch = grid.cell_height;
    unsigned char* data = nullptr;
    tile.has_failed = params.polyCount > most_polygons_in_a_tile || !dtCreateNavMeshData(&params, &data, &tile.size);
    tile.data.reset(data);
}

BakedTile bare_floor(const Grid& grid, TileKey key, float height) {
    constexpr unsigned short side = Grid::tile_cells;
    constexpr std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    // Its corners, then for each edge the side of the tile that it opens on.
    constexpr std::array<unsigned short, 8> square{
        0, 1, 2, 3, DT_EXT_LINK | 0U, DT_EXT_LINK | 1U, DT_EXT_LINK | 2U, DT_EXT_LINK | 3U};
    const Bounds area = grid.area_of(key);
    BakedTile tile;
    pack(tile, grid, key,
         {.verts = corners.data(),
          .vertCount = 4,
          .polys = square.data(),
          .polyCount = 1,
          .nvp = 4,
          .bmin = {area.min.x, height, area.min.z},
          .bmax = {area.max.x, height + grid.cell_height, area.max.z}});
    return tile;
}

/// Recast's steps, from triangles to polygons. Each is false if it fails.
class Oven {
public:
    Oven(const Grid& grid, const Bounds& volume) : grid_(&grid), volume_(volume) {}

    bool bake(std::span<const Solid> solids) {
        return create(voxels_) && std::ranges::all_of(solids, [&](const Solid& solid) { return add(solid); }) &&
               outline();
    }

    [[nodiscard]] dtNavMeshCreateParams result() const {
        return {.verts = polygons_.verts,
                .vertCount = polygons_.nverts,
                .polys = polygons_.polys,
                .polyCount = polygons_.npolys,
                .nvp = polygons_.nvp,
                .detailMeshes = detail_->meshes,
                .detailVerts = detail_->verts,
                .detailVertsCount = detail_->nverts,
                .detailTris = detail_->tris,
                .detailTriCount = detail_->ntris,
                .bmin = {polygons_.bmin[0], polygons_.bmin[1], polygons_.bmin[2]},
                .bmax = {polygons_.bmax[0], polygons_.bmax[1], polygons_.bmax[2]}};
    }

private:
    bool create(rcHeightfield& field) {
        const int side = Grid::tile_cells + (2 * grid_->border_cells());
        return rcCreateHeightfield(&context_, field, side, side, floats_of(volume_.min).data(),
                                   floats_of(volume_.max).data(), grid_->cell, grid_->cell_height);
    }

    bool draw(const Solid& solid, rcHeightfield& field) {
        return std::ranges::all_of(solid.triangles, [&](const Triangle& triangle) {
            return rcRasterizeTriangle(
                &context_, floats_of(triangle[0]).data(), floats_of(triangle[1]).data(), floats_of(triangle[2]).data(),
                grid_->is_walkable(triangle) ? RC_WALKABLE_AREA : RC_NULL_AREA, field, grid_->climb_cells);
        });
    }

    /// Recast draws only surfaces, and would find a room inside a tall solid. So its columns are filled.
    bool add(const Solid& solid) {
        const float height = solid.bounds.max.y - solid.bounds.min.y;
        if (!solid.is_convex || height < grid_->agent.agent_height) return draw(solid, voxels_);
        rcHeightfield shell;
        if (!create(shell) || !draw(solid, shell)) return false;
        for (int column = 0; column < shell.width * shell.height; ++column) {
            const rcSpan* first = shell.spans[column];
            if (first == nullptr) continue;
            const rcSpan* last = first;
            while (last->next != nullptr) last = last->next;
            if (!rcAddSpan(&context_, voxels_, column % shell.width, column / shell.width, first->smin, last->smax,
                           last->area, grid_->climb_cells)) {
                return false;
            }
        }
        return true;
    }

    bool outline() {
        rcFilterLowHangingWalkableObstacles(&context_, grid_->climb_cells, voxels_);
        rcFilterWalkableLowHeightSpans(&context_, grid_->height_cells, voxels_);
        rcCompactHeightfield open;
        rcContourSet outlines;
        return rcBuildCompactHeightfield(&context_, grid_->height_cells, grid_->climb_cells, voxels_, open) &&
               rcErodeWalkableArea(&context_, grid_->radius_cells, open) && rcBuildDistanceField(&context_, open) &&
               rcBuildRegions(&context_, open, grid_->border_cells(), 0, merged_region_area) &&
               rcBuildContours(&context_, open, outline_error, 0, outlines) &&
               rcBuildPolyMesh(&context_, outlines, DT_VERTS_PER_POLYGON, polygons_) &&
               rcBuildPolyMeshDetail(&context_, polygons_, open, sample_spacing * grid_->cell,
                                     sample_error * grid_->cell_height, *detail_);
    }

    const Grid* grid_;
    Bounds volume_;
    rcContext context_{false};
    rcHeightfield voxels_;
    rcPolyMesh polygons_;
    std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail_{rcAllocPolyMeshDetail(),
                                                                               rcFreePolyMeshDetail};
};

} // namespace

BakedTile bake_tile(const Grid& grid, TileKey key, std::span<const Solid> solids) {
    const Bounds area = grid.area_of(key).widened(grid.border());
    if (is_bare_floor(area, solids)) return bare_floor(grid, key, solids.front().bounds.max.y);
    const std::optional<Bounds> volume = walkable_volume(grid, area, solids);
    if (!volume) return {};

    Oven oven{grid, *volume};
    BakedTile tile{.was_voxelised = true, .has_failed = !oven.bake(solids)};
    if (!tile.has_failed && oven.result().polyCount > 0) pack(tile, grid, key, oven.result());
    return tile;
}

} // namespace troupe::navigation
