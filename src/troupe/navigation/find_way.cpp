// Detour measures a corridor between the middles of its edges, so among large polygons it picks one that bends where
// there is nothing to walk round. Straight lines are tried across each bend to take those out.

#include "troupe/navigation/find_way.hpp"

#include <unordered_map>
#include <utility>

namespace troupe::navigation {
namespace {

constexpr int most_rounds = 4;
/// A round that shortens the way by less than this part is the last.
constexpr float least_gain = 0.002F;

float length_of(std::span<const Spot> way) {
    float sum = 0;
    for (std::size_t at = 1; at < way.size(); ++at) sum += level_distance(way[at - 1].point, way[at].point);
    return sum;
}

/// The first spot after `from` where the way turns, or its last.
std::size_t next_bend(std::span<const Spot> way, std::size_t from) {
    std::size_t at = from + 1;
    for (; at + 1 < way.size(); ++at) {
        const Vec3 before = way[at].point - way[from].point;
        const Vec3 after = way[at + 1].point - way[at].point;
        if (std::abs(cross(before, after).y) > 1e-3F * length(before) * length(after)) break;
    }
    return at;
}

struct Shortcut {
    std::size_t end = 0;
    Corridor corridor;
};

/// To a spot far beyond the bend that can be seen from `from`; with no corridor, if the very next cannot.
Shortcut cut_across(MeshQuery& query, std::span<const Spot> way, std::size_t from, std::size_t bend) {
    const Spot eye = query.inset(way[from]);
    Shortcut best{bend, {}};
    std::size_t hidden = way.size();
    for (std::size_t stride = 1; best.end + 1 < hidden; stride *= 2) {
        const std::size_t tried = std::min(best.end + stride, (best.end + hidden) / 2);
        if (std::optional<Corridor> seen = query.line(eye, query.inset(way[tried]))) {
            best = {tried, std::move(*seen)};
        } else {
            hidden = tried;
        }
    }
    return best;
}

/// Where it comes back to a polygon, what lay between is left out.
Corridor without_loops(const Corridor& corridor) {
    std::unordered_map<dtPolyRef, std::size_t> last_visit;
    for (std::size_t at = 0; at < corridor.size(); ++at) last_visit[corridor[at]] = at;
    Corridor direct;
    for (std::size_t at = 0; at < corridor.size(); at = last_visit[corridor[at]] + 1) direct.push_back(corridor[at]);
    return direct;
}

/// The corridor that `way` runs along, with shortcuts in place of its bends; nothing if there are none.
std::optional<Corridor> straightened(MeshQuery& query, const Corridor& corridor, std::span<const Spot> way) {
    Corridor result;
    auto copied = corridor.begin();
    for (std::size_t from = 0; from + 2 < way.size();) {
        const Shortcut shortcut = cut_across(query, way, from, next_bend(way, from));
        if (!shortcut.corridor.empty()) {
            const auto start = std::find(copied, corridor.end(), shortcut.corridor.front());
            const auto end = std::find(start, corridor.end(), shortcut.corridor.back());
            if (end == corridor.end()) return std::nullopt;
            result.insert(result.end(), copied, start);
            result.insert(result.end(), shortcut.corridor.begin(), shortcut.corridor.end() - 1);
            copied = end;
        }
        from = shortcut.end;
    }
    if (result.empty()) return std::nullopt;
    result.insert(result.end(), copied, corridor.end());
    return result != corridor ? std::optional{without_loops(result)} : std::nullopt;
}

} // namespace

std::vector<Spot> find_way(MeshQuery& query, const Spot& from, const Spot& to) {
    if (const auto direct = query.line(query.inset(from), query.inset(to))) return query.pull_tight(from, to, *direct);
    std::optional<Corridor> corridor = query.search(from, to);
    if (!corridor) return {};
    std::vector<Spot> way = query.pull_tight(from, to, *corridor);
    for (int round = 0; round < most_rounds; ++round) {
        corridor = straightened(query, *corridor, way);
        if (!corridor) break;
        std::vector<Spot> other = query.pull_tight(from, to, *corridor);
        const float gain = 1 - (length_of(other) / length_of(way));
        if (gain > 0) way = std::move(other);
        if (!(gain > least_gain)) break;
    }
    return way;
}

} // namespace troupe::navigation
