#include "troupe/editor/viewport/picking.hpp"

#include "troupe/editor/viewport/geometry.hpp"
#include "troupe/editor/viewport/guides/markers.hpp"
#include "troupe/render/scene_query.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>

namespace troupe::editor::viewport {
namespace {

/// In heights of the picture at the focus.
constexpr float farthest_ground = 20;

} // namespace

Entity selectable(SceneEdits& edits, Entity entity) {
    const Entity instance = entity ? edits.provenance_of(entity).instance : Entity{};
    return instance ? instance : entity;
}

std::vector<Entity> entities_in_box(SceneEdits& edits, const Picture& picture, ImVec2 min, ImVec2 max) {
    struct Level {
        Space space;
        bool is_visible = true;
    };
    const Scene& scene = edits.app().scene();
    std::vector<Level> levels(1);
    std::vector<Entity> found;
    scene.walk([&](Handle handle, std::size_t depth, const Transform& local) {
        levels.resize(depth + 1);
        const auto* node = scene.get<Node>(handle);
        const Level level{levels.back().space.child(local), levels.back().is_visible && (!node || node->visible)};
        levels.push_back(level);
        const std::optional<ImVec2> place = picture.project(level.space.origin());
        if (!level.is_visible || !place || !is_between(*place, min, max)) return;

        const Entity entity = scene.entity_of(handle);
        if (const auto* drawn = scene.get<MeshRenderer>(handle)) {
            const auto [x, y, z] = level.space.scale();
            const float pixels = std::max({x, y, z}) / picture.metres_per_pixel(level.space.origin());
            if (!drawn->mesh && pixels > 1.5F * size_of(max - min)) return;
        } else if (!scene.children_of(entity).empty() && !Markers::stands_for(scene, entity)) {
            return;
        }
        found.push_back(selectable(edits, entity));
    });
    return found;
}

Spot spot_under(App& app, const Picture& picture, ImVec2 pointer, Vec3 focus) {
    const Ray ray = picture.ray_through(pointer);
    Spot spot{.point = meet_plane(ray, focus, picture.forward()).value_or(focus)};
    const float reach = farthest_ground * height_in_sight(picture.view.lens, picture.depth_of(focus));
    if (const std::optional<Picked> picked = pick(app, ray)) {
        spot = {picked->point, picked->entity};
    } else if (const std::optional<Vec3> ground = meet_plane(ray, {}, world_axes[1])) {
        if (length(*ground - focus) < reach) spot.point = {ground->x, 0, ground->z};
    }
    const double grain = decade_of(2 * picture.metres_per_pixel(spot.point));
    for (const auto part : parts) spot.point.*part = round_to(spot.point.*part, grain);
    return spot;
}

} // namespace troupe::editor::viewport
