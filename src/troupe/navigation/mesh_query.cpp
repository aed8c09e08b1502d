#include "troupe/navigation/mesh_query.hpp"

#include <DetourNode.h>

#include <cfloat>
#include <new>

namespace troupe::navigation {
namespace {

/// The most that Detour can visit in one search.
constexpr int most_nodes = 65'535;

struct Attempt {
    int most_steps;
    /// Above 1 it heads for the target, and visits far fewer polygons for a way that may be a little longer.
    float greed;
};

/// Each is tried from both ends, so that a target in a pen is found out without flooding the world around it.
constexpr std::array<Attempt, 4> attempts{{{24, 1}, {512, 1}, {4'096, 1.25F}, {most_nodes, 1.5F}}};
constexpr std::size_t brief_attempts = 2;

struct Candidate {
    Spot spot;
    float cost;
};

} // namespace

MeshQuery::MeshQuery(TiledMesh& mesh) : mesh_(&mesh), polygons_(most_nodes) {
    if (dtStatusFailed(query_.init(&mesh.detour(), most_nodes))) throw std::bad_alloc{};
}

std::optional<Spot> MeshQuery::locate(Vec3 point, float aside, float overhead, Vec3 viewer) {
    if (std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) > Grid::extent) return std::nullopt;
    mesh_->bake(Bounds{point, point}.widened(aside));
    const Grid& grid = mesh_->grid();
    const Floats centre = floats_of(point);
    int count = 0;
    query_.queryPolygons(centre.data(), Floats{aside, vertical_reach + grid.climb(), aside}.data(), &filter_,
                         polygons_.data(), &count, most_nodes);

    std::vector<Candidate> candidates;
    for (const dtPolyRef polygon : std::span{polygons_}.first(static_cast<std::size_t>(count))) {
        Floats nearest{};
        query_.closestPointOnPoly(polygon, centre.data(), nearest.data(), nullptr);
        const Spot spot{point_at(nearest.data()), polygon};
        const float offset = level_distance(spot.point, point);
        const float rise = spot.point.y - point.y;
        if (offset > aside || rise > overhead) continue;
        // Things stand on floors, so a floor that is a little below is as good as one that is level.
        const float vertical = std::max({3 * (rise - grid.climb()), -rise - (grid.agent.agent_height / 2), 0.0F});
        const float detour = level_distance(spot.point, viewer) - level_distance(point, viewer);
        candidates.push_back({spot, (2 * offset) + (detour / 4) + vertical + (std::abs(rise) * 1e-3F)});
    }
    std::ranges::stable_sort(candidates, {}, &Candidate::cost);

    for (const auto& [spot, cost] : candidates) {
        // It stands on something else, such as a pillar or an upper floor.
        if (mesh_->ground(point, spot.point.y + grid.agent.agent_height, point.y + grid.cell_height)) continue;
        const float knee = spot.point.y + grid.climb();
        const bool is_beside = spot.point.x != point.x || spot.point.z != point.z;
        if (is_beside && mesh_->passes_through({spot.point.x, knee, spot.point.z}, {point.x, knee, point.z})) continue;
        return spot;
    }
    return std::nullopt;
}

float MeshQuery::ground_at(const Spot& spot) const {
    Floats nearest{};
    query_.closestPointOnPoly(spot.polygon, floats_of(spot.point).data(), nearest.data(), nullptr);
    // The mesh is out by far less than this, and the next floor is at least twice as far.
    const float slack = mesh_->grid().agent.agent_height * 0.45F;
    return mesh_->ground(spot.point, nearest[1] - slack, nearest[1] + slack).value_or(nearest[1]);
}

Spot MeshQuery::inset(const Spot& spot) const {
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    mesh_->detour().getTileAndPolyByRefUnsafe(spot.polygon, &tile, &polygon);
    Vec3 inward;
    for (const std::size_t corner : std::span{polygon->verts, polygon->vertCount}) {
        inward = inward + (point_at(tile->verts + (3 * corner)) - spot.point);
    }
    inward = inward * (1.0F / static_cast<float>(polygon->vertCount));
    const float hair = mesh_->grid().cell / 16;
    return {spot.point + (inward * (hair / std::max(length(inward), hair))), spot.polygon};
}

std::optional<Corridor> MeshQuery::line(const Spot& from, const Spot& to) {
    Corridor corridor{from.polygon};
    // Where it stops at a tile that is not baked yet, it goes on from the polygon that it had reached.
    dtRaycastHit hit{.path = polygons_.data(), .maxPath = most_nodes};
    do {
        query_.raycast(corridor.back(), floats_of(from.point).data(), floats_of(to.point).data(), &filter_, 0, &hit);
        if (hit.pathCount == 0) break;
        corridor.insert(corridor.end(), hit.path + 1, hit.path + hit.pathCount);
        if (corridor.back() == to.polygon) return corridor;
        // It has come to the point, but on another floor.
        if (hit.t == FLT_MAX || hit.hitEdgeIndex < 0) break;
    } while (mesh_->bake_beyond(corridor.back(), static_cast<std::size_t>(hit.hitEdgeIndex)));
    return std::nullopt;
}

std::optional<Corridor> MeshQuery::search(const Spot& from, const Spot& to) {
    if (are_apart(from.polygon, to.polygon)) return std::nullopt;
    for (const auto [most_steps, greed] : std::span{attempts}.first(is_brief_ ? brief_attempts : attempts.size())) {
        for (const bool is_backward : {false, true}) {
            const Outcome outcome = explore(is_backward ? to : from, is_backward ? from : to, most_steps, greed);
            if (outcome == Outcome::Enclosed || mesh_->is_short()) return std::nullopt;
            if (outcome == Outcome::Undecided) continue;
            int count = 0;
            query_.finalizeSlicedFindPath(polygons_.data(), &count, most_nodes);
            Corridor corridor(polygons_.begin(), polygons_.begin() + count);
            if (is_backward) std::ranges::reverse(corridor);
            return corridor;
        }
    }
    mesh_->note_no_room();
    return std::nullopt;
}

MeshQuery::Outcome MeshQuery::explore(const Spot& from, const Spot& to, int most_steps, float greed) {
    // Detour's estimate is fixed, so the steps are made cheaper instead.
    for (int area = 0; area < DT_MAX_AREAS; ++area) filter_.setAreaCost(area, 1 / greed);
    dtStatus status = query_.initSlicedFindPath(from.polygon, to.polygon, floats_of(from.point).data(),
                                                floats_of(to.point).data(), &filter_);
    if (from.polygon == to.polygon) return Outcome::Found;
    const dtNodePool& nodes = *query_.getNodePool();
    const auto polygon_of = [&](int node) { return nodes.getNodeAtIdx(static_cast<unsigned>(node) + 1)->id; };
    int ready = 0;
    for (int step = 0; step < most_steps && dtStatusInProgress(status); ++step) {
        for (; ready < nodes.getNodeCount(); ++ready) mesh_->bake_beyond(polygon_of(ready));
        if (mesh_->is_short()) return Outcome::Undecided;
        status = query_.updateSlicedFindPath(1, nullptr);
    }
    if (!dtStatusSucceed(status)) return Outcome::Undecided;
    if (query_.isInClosedList(to.polygon)) return Outcome::Found;
    if (dtStatusDetail(status, DT_OUT_OF_NODES)) return Outcome::Undecided;
    for (int node = 0; node < nodes.getNodeCount(); ++node) islands_[polygon_of(node)] = from.polygon;
    return Outcome::Enclosed;
}

bool MeshQuery::are_apart(dtPolyRef a, dtPolyRef b) {
    if (islands_revision_ != mesh_->revision()) islands_ = {};
    islands_revision_ = mesh_->revision();
    const auto island_of = [&](dtPolyRef polygon) {
        const auto found = islands_.find(polygon);
        return found != islands_.end() ? found->second : 0;
    };
    return island_of(a) != island_of(b);
}

std::vector<Spot> MeshQuery::pull_tight(const Spot& from, const Spot& to, std::span<const dtPolyRef> corridor) {
    // A corner and a crossing for each polygon, at most.
    const std::size_t room = (2 * corridor.size()) + 2;
    std::vector<float> points(3 * room);
    Corridor entered(room);
    int count = 0;
    query_.findStraightPath(floats_of(from.point).data(), floats_of(to.point).data(), corridor.data(),
                            static_cast<int>(corridor.size()), points.data(), nullptr, entered.data(), &count,
                            static_cast<int>(room), DT_STRAIGHTPATH_ALL_CROSSINGS);
    std::vector<Spot> way(static_cast<std::size_t>(count));
    for (std::size_t index = 0; index < way.size(); ++index) {
        way[index] = {point_at(&points[3 * index]), entered[index] != 0 ? entered[index] : to.polygon};
    }
    return way;
}

} // namespace troupe::navigation
