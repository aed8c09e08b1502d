#pragma once

#include "troupe/navigation/tiled_mesh.hpp"

#include <DetourNavMeshQuery.h>

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

namespace troupe::navigation {

/// A point of the navmesh.
struct Spot {
    Vec3 point;
    dtPolyRef polygon = 0;
};

/// Polygons, each next to the one before.
using Corridor = std::vector<dtPolyRef>;

/// Detour's queries, on a mesh whose tiles are baked as the queries reach them. What one gives while the mesh is short
/// (`TiledMesh::is_short`) may be for want of a tile.
class MeshQuery {
public:
    /// How far above the ground a point may be, and still stand for it.
    static constexpr float vertical_reach = 20;

    explicit MeshQuery(TiledMesh& mesh);

    /// While this is set, a search that does not end soon gives up, as if for want of room.
    void keep_brief(bool is_brief) { is_brief_ = is_brief; }

    /// The place that a point stands for: as a rule the ground below it. It may be `aside` away in XZ if no wall is
    /// between, and `overhead` above it. Of places that are about as near, it is the one on the side of `viewer`.
    [[nodiscard]] std::optional<Spot> locate(Vec3 point, float aside, float overhead, Vec3 viewer);
    /// The height of the collider under a spot.
    [[nodiscard]] float ground_at(const Spot& spot) const;
    /// A point a hair inside the spot's polygon, since a line through a corner belongs to none.
    [[nodiscard]] Spot inset(const Spot& spot) const;

    /// Those under the straight line, if it can be walked.
    [[nodiscard]] std::optional<Corridor> line(const Spot& from, const Spot& to);
    [[nodiscard]] std::optional<Corridor> search(const Spot& from, const Spot& to);
    /// The shortest way along a corridor, with a spot wherever it enters a polygon.
    [[nodiscard]] std::vector<Spot> pull_tight(const Spot& from, const Spot& to, std::span<const dtPolyRef> corridor);

private:
    enum class Outcome : std::uint8_t { Found, Enclosed, Undecided };

    Outcome explore(const Spot& from, const Spot& to, int most_steps, float greed);
    [[nodiscard]] bool are_apart(dtPolyRef a, dtPolyRef b);

    TiledMesh* mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    bool is_brief_ = false;
    /// Room for the longest result.
    Corridor polygons_;
    /// For each polygon that a search has found to be enclosed, the polygon that it started from.
    std::unordered_map<dtPolyRef, dtPolyRef> islands_;
    std::uint64_t islands_revision_ = 0;
};

} // namespace troupe::navigation
