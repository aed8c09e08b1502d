#include "troupe/render/scene_query.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/base/trig.hpp"
#include "troupe/render/scene/lens.hpp"
#include "troupe/render/scene/ray_cast.hpp"
#include "troupe/render/scene/scenery.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/view_effects.hpp"
#include "troupe/world/world_space.hpp"

namespace troupe {
namespace rendering {
namespace {

/// The view of a scene that has no camera. A resource.
struct HeldOverview {
    View view;
    /// The scene's first entity when it was taken. Another scene needs another view.
    Entity witness;
};

Box box_of_entity(Scenery& scenery, const Placed& placed) {
    Box box;
    if (placed.look.is_hidden) return box;
    scenery.each_piece(placed, [&](const Piece& piece, const Affine& world, Tint) { box.add(piece.bounds.in(world)); });
    return box;
}

Box box_of_scene(App& app) {
    Scenery& scenery = Scenery::of(app);
    Box box;
    scenery.each({}, [&](const Placed& placed) { box.add(box_of_entity(scenery, placed)); });
    return box;
}

View view_over(Box box) {
    if (box.is_empty()) box = {glm::vec3{-2}, glm::vec3{2}};
    // 25 degrees to the right of +Z, and 25 above the ground.
    constexpr float sin = 0.21644F;
    constexpr float cos = 0.97630F;
    View view{.rotation = unit_length(Quat{0, sin, 0, cos} * Quat{-sin, 0, 0, cos})};

    // Far enough for each corner to fit a square picture, with a margin.
    const float slope = half_height(view.lens) * 0.95F;
    float distance = 0;
    for (unsigned index = 0; index < 8; ++index) {
        const Vec3 corner = rotated(conjugate(view.rotation), to_plain(box.corner(index) - box.centre()));
        distance = std::max(distance, corner.z + (std::max(std::abs(corner.x), std::abs(corner.y)) / slope));
    }
    const float radius = glm::length(box.half());
    distance = radius > 0 ? std::max(distance, std::min(radius * 4, 4.0F)) : 4;
    view.position = to_plain(box.centre()) + rotated(view.rotation, {0, 0, distance});
    view.lens.near = distance < 1 ? distance / 10 : std::max(view.lens.near, distance / 1000);
    view.lens.far = std::max(view.lens.far, (distance + radius) * 2);
    return usable(view);
}

View held_overview(App& app) {
    const auto* held = app.resource<HeldOverview>();
    if (held != nullptr && app.scene().is_alive(held->witness)) return held->view;
    const Box box = box_of_scene(app);
    // Scripts may be about to fill an empty scene.
    if (box.is_empty()) return view_over(box);
    return app.insert_resource<HeldOverview>(view_over(box), app.scene().entities(1).front()).view;
}

View view_from(App& app, Entity camera) {
    const Scene& scene = app.scene();
    const ParentFrame parent = parent_frame(scene, camera);
    const Transform local = *scene.transform(camera);
    Mender mender;
    const View view =
        usable({parent.space.to_world(local.translation), parent.rotation * local.rotation, *scene.get<Camera>(camera)},
               mender);
    if (mender.has_mended()) {
        Scenery::of(app).warn(
            scene.handle_of(camera),
            "its Camera or transform has a value that is not finite or is out of range, so a usable one stands in");
    }
    return view;
}

/// In the view's own space, and no longer than the amplitude. It depends on the game's clock alone.
Vec3 shake_offset(App& app) {
    const auto* effects = app.resource<ViewEffects>();
    if (effects == nullptr) return {};
    const double now = app.time().elapsed;
    Mender mender;
    const float amplitude = mender.held(effects->shake.amplitude(now), -1e6F, 1e6F, 0);
    if (mender.has_mended()) Scenery::of(app).warn("the screen shake is not finite or is beyond 1e6 metres");
    // Rates with no common beat, so that it never looks like a circle.
    const auto wave = [now](double fast, double slow) {
        return static_cast<float>((0.42 * sin_cos(now * fast).sin) + (0.28 * sin_cos(now * slow).cos));
    };
    return Vec3{wave(71, 43), wave(89, 37), 0} * amplitude;
}

} // namespace
} // namespace rendering

std::optional<Picked> pick(App& app, const Ray& ray) {
    using namespace rendering;
    const Ray unit{ray.origin, normalize(ray.direction)};
    if (!is_finite(unit.origin) || !is_finite(unit.direction) || unit.direction == Vec3{}) return std::nullopt;
    Scenery& scenery = Scenery::of(app);
    Handle found = Handle::Null;
    float nearest = std::numeric_limits<float>::infinity();
    scenery.each({}, [&](const Placed& placed) {
        if (placed.look.is_hidden) return;
        scenery.each_piece(placed, [&](const Piece& piece, const Affine& world, Tint) {
            if (const std::optional<float> distance = cast(unit, piece, world, nearest)) {
                nearest = *distance;
                found = placed.handle;
            }
        });
    });
    if (found == Handle::Null) return std::nullopt;
    return Picked{app.scene().entity_of(found), unit.origin + (unit.direction * nearest)};
}

std::optional<WorldBox> bounds_of(App& app, std::span<const Entity> entities) {
    using namespace rendering;
    if (entities.empty()) return std::nullopt;
    Scenery& scenery = Scenery::of(app);
    Box all;
    scenery.each(entities, [&](const Placed& placed) {
        if (!placed.look.is_chosen) return;
        const Box own = box_of_entity(scenery, placed);
        all.add(own.is_empty() ? Box{placed.world[3], placed.world[3]} : own);
    });
    if (all.is_empty()) return std::nullopt;
    return WorldBox{to_plain(all.min), to_plain(all.max)};
}

View overview(App& app) {
    return rendering::view_over(rendering::box_of_scene(app));
}

View game_view(App& app) {
    const Entity camera = active_camera(app.scene());
    View view = camera ? rendering::view_from(app, camera) : rendering::held_overview(app);
    view.position = view.position + rotated(view.rotation, rendering::shake_offset(app));
    return view;
}

} // namespace troupe
