#include "troupe/editor/viewport/camera/first_view.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/editor/viewport/geometry.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>

namespace troupe::editor::viewport {
namespace {

constexpr float usual_distance = 10;

/// How far ahead the things are that a view shows.
float depth_of_interest(App& app, const View& view) {
    const Ray ahead{view.position, rotated(view.rotation, -world_axes[2])};
    const WorldBox all = bounds_of(app, app.scene().entities()).value_or(WorldBox{});
    const float size = length(all.max - all.min);
    if (const std::optional<Picked> picked = pick(app, ahead)) {
        // What is right before the lens, such as the body that carries it, is not what it looks at.
        return std::max(length(picked->point - view.position), std::min(size / 10, usual_distance));
    }
    const float middle = dot(((all.min + all.max) * 0.5F) - view.position, ahead.direction);
    if (const std::optional<Vec3> ground = meet_plane(ahead, {}, world_axes[1])) {
        if (const float distance = length(*ground - view.position); distance < 4 * middle) return distance;
    }
    return middle > view.lens.near ? middle : usual_distance;
}

} // namespace

SceneCamera first_view(App& app) {
    const Scene& scene = app.scene();
    const Entity active = active_camera(scene);
    const std::optional<Pose> pose = pose_of(scene, active);
    const View view = pose ? View{pose->position, pose->rotation, *scene.get<Camera>(active)} : overview(app);
    SceneCamera camera;
    camera.adopt(view, depth_of_interest(app, view));
    return camera;
}

} // namespace troupe::editor::viewport
