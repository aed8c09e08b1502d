#pragma once

#include "troupe/navigation/grid.hpp"
#include "troupe/navigation/obstacles.hpp"

#include <DetourAlloc.h>

#include <memory>
#include <span>

namespace troupe::navigation {

/// Detour has 22 bits to name a tile and a polygon in it.
inline constexpr int most_tiles = 1 << 13;
inline constexpr int most_polygons_in_a_tile = 1 << 9;

struct BakedTile {
    /// For `dtNavMesh::addTile`; null if nothing can be walked there.
    std::unique_ptr<unsigned char, decltype(&dtFree)> data{nullptr, dtFree};
    int size = 0;
    /// Whether it took Recast, and so milliseconds. Bare level floor does not.
    bool was_voxelised = false;
    /// Whether it is empty only for being too intricate.
    bool has_failed = false;
};

/// `solids` are those over the tile and its border.
[[nodiscard]] BakedTile bake_tile(const Grid& grid, TileKey key, std::span<const Solid> solids);

} // namespace troupe::navigation
