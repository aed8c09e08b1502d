#include "troupe/navigation/tiled_mesh.hpp"

#include "troupe/navigation/tile_baker.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/progress.hpp"

#include <new>
#include <tuple>
#include <utility>

namespace troupe::navigation {
namespace {

/// About a second's work. It is a count, since a clock would make runs differ.
constexpr int most_voxelised_in_a_frame = 256;

/// Detour numbers a tile's sides from +X, in eighths of a turn towards +Z.
TileKey neighbour(TileKey key, unsigned side) {
    return {key.x + (side == 0 ? 1 : 0) - (side == 4 ? 1 : 0), key.z + (side == 2 ? 1 : 0) - (side == 6 ? 1 : 0)};
}

void add_triangles(std::vector<Triangle>& triangles, const dtMeshTile& tile) {
    for (int index = 0; index < tile.header->polyCount; ++index) {
        const dtPoly& polygon = tile.polys[index];
        const dtPolyDetail& detail = tile.detailMeshes[index];
        const auto corner = [&](std::size_t which) {
            return which < polygon.vertCount
                       ? point_at(tile.verts + (std::size_t{3} * polygon.verts[which]))
                       : point_at(tile.detailVerts + (3 * (detail.vertBase + which - polygon.vertCount)));
        };
        for (std::size_t part = 0; part < detail.triCount; ++part) {
            const unsigned char* corners = tile.detailTris + (4 * (detail.triBase + part));
            triangles.push_back({corner(corners[0]), corner(corners[1]), corner(corners[2])});
        }
    }
}

} // namespace

TiledMesh::TiledMesh(App& app, const NavMesh& size) : app_(&app), grid_(size), obstacles_(app) {
    const dtNavMeshParams params{.orig = {grid_.origin().x, 0, grid_.origin().z},
                                 .tileWidth = grid_.tile_width(),
                                 .tileHeight = grid_.tile_width(),
                                 .maxTiles = most_tiles,
                                 .maxPolys = most_polygons_in_a_tile};
    if (dtStatusFailed(detour_.init(&params))) throw std::bad_alloc{};
}

void TiledMesh::refresh() {
    for (const Bounds& changed : obstacles_.refresh()) {
        const Bounds felt = changed.widened(grid_.border());
        const TileKey first = grid_.tile_at(felt.min);
        const TileKey last = grid_.tile_at(felt.max);
        for (auto tile = tiles_.lower_bound(first); tile != tiles_.end() && tile->first.x <= last.x;) {
            tile = tile->first.z >= first.z && tile->first.z <= last.z ? drop(tile) : std::next(tile);
        }
    }
}

void TiledMesh::keep_only(const std::set<TileKey>& kept) {
    for (auto tile = tiles_.begin(); tile != tiles_.end();) {
        tile = kept.contains(tile->first) ? std::next(tile) : drop(tile);
    }
}

TiledMesh::Tiles::iterator TiledMesh::drop(Tiles::iterator tile) {
    ++revision_;
    if (const dtTileRef known = detour_.getTileRefAt(tile->first.x, tile->first.z, 0); known != 0) {
        detour_.removeTile(known, nullptr, nullptr);
    }
    return tiles_.erase(tile);
}

void TiledMesh::bake(const Bounds& area) {
    visit_tiles(area, [&](TileKey key) { return bake(key) || !is_short(); });
}

bool TiledMesh::bake_beyond(dtPolyRef polygon, std::optional<std::size_t> edge) {
    const dtMeshTile* tile = nullptr;
    const dtPoly* shape = nullptr;
    detour_.getTileAndPolyByRefUnsafe(polygon, &tile, &shape);
    bool has_baked = false;
    const std::span<const unsigned short> links{shape->neis, shape->vertCount};
    for (const unsigned link : edge ? links.subspan(*edge, 1) : links) {
        if ((link & DT_EXT_LINK) != 0) has_baked |= bake(neighbour({tile->header->x, tile->header->y}, link & 7U));
    }
    return has_baked;
}

bool TiledMesh::bake(TileKey key) {
    if (tiles_.contains(key)) return false;
    if (std::exchange(frame_, app_->time().frame) != app_->time().frame) voxelised_in_frame_ = 0;
    if (const bool is_full = tiles_.size() >= most_tiles; is_full || voxelised_in_frame_ >= most_voxelised_in_a_frame) {
        shortage_ = is_full ? Shortage::Room : Shortage::Time;
        return false;
    }

    report_progress(*app_, {ProgressStep::Kind::BakeTile});
    const Bounds area = grid_.area_of(key);
    const std::vector<Solid> solids = obstacles_.over(area.widened(grid_.border()));
    BakedTile baked = bake_tile(grid_, key, solids);
    ++bakes_;
    if (baked.was_voxelised) ++voxelised_in_frame_;
    if (baked.has_failed) failure_ = (area.min + area.max) * 0.5F;
    if (baked.data && dtStatusSucceed(detour_.addTile(baked.data.get(), baked.size, DT_TILE_FREE_DATA, 0, nullptr))) {
        std::ignore = baked.data.release();
    }
    tiles_.try_emplace(key, area, solids);
    return true;
}

Shortage TiledMesh::take_shortage() {
    return std::exchange(shortage_, Shortage::None);
}

std::optional<Vec3> TiledMesh::take_failure() {
    return std::exchange(failure_, std::nullopt);
}

TileKey TiledMesh::tile_of(dtPolyRef polygon) const {
    const dtMeshHeader& header = *detour_.getTileByRef(polygon)->header;
    return {header.x, header.y};
}

std::optional<float> TiledMesh::ground(Vec3 point, float lowest, float highest) const {
    const auto tile = tiles_.find(grid_.tile_at(point));
    return tile != tiles_.end() ? tile->second.ground(point, lowest, highest) : std::nullopt;
}

bool TiledMesh::passes_through(Vec3 from, Vec3 to) const {
    bool passes = false;
    visit_tiles(bounds_of(std::array{from, to}), [&](TileKey key) {
        const auto tile = tiles_.find(key);
        passes = tile != tiles_.end() && tile->second.passes_through(from, to);
        return !passes;
    });
    return passes;
}

std::vector<Triangle> TiledMesh::triangles(const Bounds& area) {
    std::vector<Triangle> found;
    shortage_ = Shortage::None;
    voxelised_in_frame_ = 0;
    visit_tiles(area, [&](TileKey key) {
        if (!bake(key) && is_short()) return false;
        if (const dtMeshTile* tile = detour_.getTileAt(key.x, key.z, 0)) add_triangles(found, *tile);
        return true;
    });
    return found;
}

void TiledMesh::visit_tiles(const Bounds& area, FunctionRef<bool(TileKey)> visit) const {
    const TileKey first = grid_.tile_at(area.min);
    const TileKey last = grid_.tile_at(area.max);
    for (int x = first.x; x <= last.x; ++x) {
        for (int z = first.z; z <= last.z; ++z) {
            if (!visit({x, z})) return;
        }
    }
}

} // namespace troupe::navigation
