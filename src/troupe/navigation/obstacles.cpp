#include "troupe/navigation/obstacles.hpp"

#include "troupe/colliders/characters.hpp"
#include "troupe/colliders/rigid_body.hpp"
#include "troupe/navigation/components.hpp"
#include "troupe/script/script.hpp"
#include "troupe/world/app.hpp"

#include <ranges>
#include <utility>

namespace troupe::navigation {
namespace {

/// A mesh with more is kept in world space, and is not tested for convexity.
constexpr std::size_t few_triangles = 1'024;

bool moves(const Scene& scene, Handle handle) {
    const auto* body = scene.get<RigidBody>(handle);
    return (body != nullptr && body->body_type != BodyType::Static) || scene.get<NavAgent>(handle) != nullptr;
}

bool has_script(const Scene& scene, Handle handle) {
    const auto has_source = [](const Script& script) { return !script.source.empty(); };
    const auto* first = scene.get<Script>(handle);
    if (first != nullptr && has_source(*first)) return true;
    const auto* further = scene.get<Scripts>(handle);
    return further != nullptr && std::ranges::any_of(further->list, has_source);
}

std::size_t triangle_count(const MeshData& mesh) {
    return mesh.indices.size() / 3;
}

Triangle triangle_of(const MeshData& mesh, std::size_t index) {
    const auto corner = [&](std::size_t which) { return mesh.positions[mesh.indices[(3 * index) + which]]; };
    return {corner(0), corner(1), corner(2)};
}

bool is_convex(const PlacedCollider& collider) {
    const auto* shape = std::get_if<PlacedCollider::Mesh>(&collider.shape);
    if (shape == nullptr) return true;
    const MeshData& mesh = *shape->triangles;
    if (triangle_count(mesh) > few_triangles) return false;
    const Bounds bounds = bounds_of(mesh.positions);
    const float slack = length(bounds.max - bounds.min) * 1e-4F;
    for (std::size_t index = 0; index < triangle_count(mesh); ++index) {
        const Triangle face = triangle_of(mesh, index);
        const Vec3 outward = normalize(normal_of(face));
        if (std::ranges::any_of(mesh.positions, [&](Vec3 point) { return dot(point - face[0], outward) > slack; })) {
            return false;
        }
    }
    return true;
}

} // namespace

Obstacles::Obstacles(App& app) : app_(&app), warnings_(app, "navigation"), colliders_(app.scene().watch<Collider>()) {}

std::vector<Bounds> Obstacles::refresh() {
    const Scene& scene = app_->scene();
    const auto forget = [&](Entity entity) {
        if (auto gone = obstacles_.extract(entity)) replace(gone.mapped(), std::nullopt);
    };
    const Changes changes = colliders_.drain();
    for (const Changes::Removal& removal : changes.removed) forget(removal.entity);
    for (const Handle handle : changes.changed) {
        const auto* collider = scene.get<Collider>(handle);
        if (collider->sensor) {
            forget(scene.entity_of(handle));
            continue;
        }
        Obstacle& obstacle = obstacles_[scene.entity_of(handle)];
        obstacle.handle = handle;
        obstacle.local.reset();
        obstacle.is_mesh = std::holds_alternative<Collider::Mesh>(collider->shape);
    }

    ancestries_ = {{Entity{}, Ancestry{}}};
    for (auto& [entity, obstacle] : obstacles_) follow(entity, obstacle);
    return std::exchange(changed_, {});
}

void Obstacles::follow(Entity entity, Obstacle& obstacle) {
    const Scene& scene = app_->scene();
    const Ancestry& above = ancestry_of(scene.parent_of(entity));
    const bool is_carried = above.moves || moves(scene, obstacle.handle);
    if (is_carried || has_script(scene, obstacle.handle)) {
        if (!is_carried && scene.get<RigidBody>(obstacle.handle) != nullptr &&
            !std::exchange(obstacle.is_warned_of, true)) {
            warnings_.of_entity(scene.name_of(entity), "agents take no notice of this Static body, since it has a "
                                                       "script; to bake it, put the script on a parent or a child");
        }
        obstacle.local.reset();
        replace(obstacle, std::nullopt);
        return;
    }
    const std::optional<Transform> local = scene.transform(entity);
    // A mesh also changes with its `MeshRenderer` and its model.
    if (local == obstacle.local && above.space == obstacle.parent && !obstacle.is_mesh) return;
    obstacle.local = local;
    obstacle.parent = above.space;
    auto* shapes = app_->resource<ColliderShapes>();
    replace(obstacle, shapes != nullptr ? shapes->place(entity) : std::nullopt);
}

void Obstacles::replace(Obstacle& obstacle, std::optional<PlacedCollider> placed) {
    if (placed == obstacle.placed) return;
    if (obstacle.placed) changed_.push_back(obstacle.bounds);
    obstacle.placed = std::move(placed);
    obstacle.bounds = {};
    obstacle.triangles = {};
    if (!obstacle.placed) return;

    MeshData mesh = obstacle.placed->triangles();
    obstacle.bounds = bounds_of(mesh.positions);
    obstacle.is_convex = is_convex(*obstacle.placed);
    if (triangle_count(mesh) > few_triangles) obstacle.triangles = std::move(mesh);
    changed_.push_back(obstacle.bounds);
}

const Obstacles::Ancestry& Obstacles::ancestry_of(Entity entity) {
    const Scene& scene = app_->scene();
    std::vector<Entity> unknown;
    auto known = ancestries_.find(entity);
    for (; known == ancestries_.end(); known = ancestries_.find(entity)) {
        unknown.push_back(std::exchange(entity, scene.parent_of(entity)));
    }
    for (const Entity below : unknown | std::views::reverse) {
        const auto* characters = app_->resource<Characters>();
        const bool is_controller = characters != nullptr && characters->controllers.contains(below);
        const Ancestry handed{known->second.space.child(*scene.transform(below)),
                              known->second.moves || is_controller || moves(scene, scene.handle_of(below))};
        known = ancestries_.emplace(below, handed).first;
    }
    return known->second;
}

std::vector<Solid> Obstacles::over(const Bounds& area) const {
    std::vector<Solid> solids;
    for (const Obstacle& obstacle : obstacles_ | std::views::values) {
        if (!obstacle.bounds.overlaps(area)) continue;
        const bool is_kept = !obstacle.triangles.indices.empty();
        const MeshData made = is_kept ? MeshData{} : obstacle.placed->triangles();
        const MeshData& mesh = is_kept ? obstacle.triangles : made;
        Solid solid{.bounds = obstacle.bounds, .is_convex = obstacle.is_convex};
        for (std::size_t index = 0; index < triangle_count(mesh); ++index) {
            const Triangle triangle = triangle_of(mesh, index);
            if (bounds_of(triangle).overlaps(area)) solid.triangles.push_back(triangle);
        }
        if (!solid.triangles.empty()) solids.push_back(std::move(solid));
    }
    return solids;
}

} // namespace troupe::navigation
