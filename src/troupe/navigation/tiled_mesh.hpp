#pragma once

#include "troupe/navigation/grid.hpp"
#include "troupe/navigation/obstacles.hpp"
#include "troupe/navigation/tile_surfaces.hpp"

#include <DetourNavMesh.h>

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace troupe::navigation {

/// Why a tile that was asked for was not baked.
enum class Shortage : std::uint8_t { None, Time, Room };

/// A scene's navmesh. A tile is baked when it is first asked for and dropped when a collider in it changes, so the cost
/// follows where agents go and not how large the world is.
class TiledMesh {
public:
    /// `app` must outlive it, and the numbers of `size` must be in range.
    TiledMesh(App& app, const NavMesh& size);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const dtNavMesh& detour() const { return detour_; }
    /// Rises when tiles are dropped, after which a polygon may be gone and a way may have opened.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// How many tiles it has baked in all.
    [[nodiscard]] std::uint64_t bakes() const { return bakes_; }

    /// Catches up with the scene's colliders.
    void refresh();
    /// Drops every tile but these.
    void keep_only(const std::set<TileKey>& kept);

    void bake(const Bounds& area);
    /// Bakes the tiles that a polygon opens on, by that edge or by any. False if there were none to bake.
    bool bake_beyond(dtPolyRef polygon, std::optional<std::size_t> edge = {});
    /// Since the last call.
    [[nodiscard]] Shortage take_shortage();
    [[nodiscard]] bool is_short() const { return shortage_ != Shortage::None; }
    /// For a search that has run out of room of its own.
    void note_no_room() { shortage_ = Shortage::Room; }
    /// Since the last call: the middle of a tile that is empty for being too intricate.
    [[nodiscard]] std::optional<Vec3> take_failure();

    /// `polygon` must be valid.
    [[nodiscard]] TileKey tile_of(dtPolyRef polygon) const;
    /// As in `TileSurfaces`, for the tiles that are baked.
    [[nodiscard]] std::optional<float> ground(Vec3 point, float lowest, float highest) const;
    [[nodiscard]] bool passes_through(Vec3 from, Vec3 to) const;

    /// The walkable triangles of the tiles over an area, to draw. It bakes those tiles with an allowance of its own,
    /// since the clock may be stopped, so a view must not ask the mesh that agents walk on.
    [[nodiscard]] std::vector<Triangle> triangles(const Bounds& area);

private:
    using Tiles = std::map<TileKey, TileSurfaces>;

    /// False if it was there already, or cannot be baked now.
    bool bake(TileKey key);
    Tiles::iterator drop(Tiles::iterator tile);
    /// Until `visit` returns false.
    void visit_tiles(const Bounds& area, FunctionRef<bool(TileKey)> visit) const;

    const App* app_;
    Grid grid_;
    Obstacles obstacles_;
    dtNavMesh detour_;
    /// Those with nothing to walk on too, which Detour does not hear of.
    Tiles tiles_;
    std::uint64_t revision_ = 0;
    std::uint64_t bakes_ = 0;
    std::uint64_t frame_ = 0;
    int voxelised_in_frame_ = 0;
    Shortage shortage_ = Shortage::None;
    std::optional<Vec3> failure_;
};

} // namespace troupe::navigation
