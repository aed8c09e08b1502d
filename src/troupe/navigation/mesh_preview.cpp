#include "troupe/navigation/mesh_preview.hpp"

#include "troupe/colliders/collider_shapes.hpp"
#include "troupe/navigation/checked.hpp"
#include "troupe/navigation/tiled_mesh.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/warn_once.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace troupe::navigation {
namespace {

/// In tiles each way: about 100 m, for agents of the usual size.
constexpr int preview_reach = 8;
constexpr std::uint64_t most_bakes_in_an_update = 6;
/// Catching up looks at every collider, so in a scene of more entities than this it is not done in every update.
constexpr std::size_t entities_in_an_update = 5'000;

std::vector<TileKey> tiles_around(TileKey middle) {
    std::vector<TileKey> keys;
    for (int x = -preview_reach; x <= preview_reach; ++x) {
        for (int z = -preview_reach; z <= preview_reach; ++z) keys.push_back({middle.x + x, middle.z + z});
    }
    std::ranges::stable_sort(keys, {}, [&](TileKey key) { return std::hypot(key.x - middle.x, key.z - middle.z); });
    return keys;
}

} // namespace

struct MeshPreview::State {
    void catch_up();
    void bake_some();

    App* app;
    WarnOnce warnings;
    std::optional<TiledMesh> mesh;
    std::size_t updates_to_skip = 0;
    TileKey middle;
    std::map<TileKey, std::vector<Triangle>> tiles;
    std::vector<Triangle> triangles;
    bool is_complete = false;
};

void MeshPreview::State::catch_up() {
    if (const NavMesh size = checked_size(app->scene(), warnings); !mesh || mesh->grid().agent != size) {
        mesh.emplace(*app, size);
        tiles.clear();
        updates_to_skip = 0;
        is_complete = false;
    }
    if (updates_to_skip > 0) {
        --updates_to_skip;
        return;
    }
    updates_to_skip = app->scene().size() / entities_in_an_update;
    const std::uint64_t revision = mesh->revision();
    mesh->refresh();
    if (mesh->revision() != revision) is_complete = false;
}

void MeshPreview::State::bake_some() {
    const std::vector<TileKey> wanted = tiles_around(middle);
    const std::set<TileKey> kept(wanted.begin(), wanted.end());
    mesh->keep_only(kept);
    std::erase_if(tiles, [&](const auto& tile) { return !kept.contains(tile.first); });

    const std::uint64_t last_bake = mesh->bakes() + most_bakes_in_an_update;
    is_complete = std::ranges::all_of(wanted, [&](TileKey key) {
        if (mesh->bakes() == last_bake) return false;
        const Bounds area = mesh->grid().area_of(key);
        const Vec3 inside = (area.min + area.max) * 0.5F;
        tiles[key] = mesh->triangles({inside, inside});
        return true;
    });
    triangles.clear();
    for (const std::vector<Triangle>& tile : tiles | std::views::values) triangles.append_range(tile);
}

MeshPreview::MeshPreview(App& app) : state_(std::make_unique<State>(&app, WarnOnce{app, "navigation"})) {}

MeshPreview::~MeshPreview() = default;

std::span<const Triangle> MeshPreview::update(Vec3 centre) {
    State& state = *state_;
    if (state.app->resource<ColliderShapes>() == nullptr) {
        state.is_complete = true;
        return {};
    }
    state.catch_up();
    const TileKey middle = state.mesh->grid().tile_at(centre);
    if (std::exchange(state.middle, middle) != middle || !state.is_complete) state.bake_some();
    return state.triangles;
}

bool MeshPreview::is_complete() const {
    return state_->is_complete;
}

} // namespace troupe::navigation
