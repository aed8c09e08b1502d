#include "troupe/editor/viewport/gizmo/dragged_entity.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/world_space.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::editor::viewport {
namespace {

/// A tenth of a millimetre, unless the user is close enough to see that.
constexpr double finest_metres = 1e-4;
constexpr double finest_rotation = 1e-6;

/// The directions in the world of the axes of an entity with that rotation.
Axes own_axes(const Axes& parent, Quat rotation) {
    Axes axes = world_axes;
    for (Vec3& axis : axes) axis = normalize(combine(parent, rotated(unit_length(rotation), axis)));
    return axes;
}

} // namespace

std::optional<GizmoFrame> frame_for(const Scene& scene, std::span<const Entity> entities, bool local) {
    GizmoFrame frame;
    Entity last;
    float count = 0;
    for (const Entity entity : entities) {
        const std::optional<Pose> pose = pose_of(scene, entity);
        if (!pose) continue;
        frame.origin = frame.origin + ((pose->position - frame.origin) * (1 / ++count));
        last = entity;
    }
    if (!last) return std::nullopt;
    if (local) {
        const Axes axes = own_axes(axes_of(parent_frame(scene, last).space), scene.transform(last)->rotation);
        if (std::abs(volume_of(axes)) > 1e-3F) frame.axes = axes;
    }
    return frame;
}

DraggedEntity::DraggedEntity(const Scene& scene, Entity entity) : entity_(entity), start_(*scene.transform(entity)) {
    const Space parent = parent_frame(scene, entity).space;
    parent_ = axes_of(parent);
    origin_ = parent.to_world(start_.translation);
}

Transform DraggedEntity::after(const GizmoDrag& drag, Transform now) const {
    const Gizmo& gizmo = drag.gizmo();
    const Change& change = drag.change();
    const Axes& axes = gizmo.frame().axes;
    // Zero for an entity that is dragged alone.
    const Vec3 arm = origin_ - gizmo.frame().origin;

    Transform result = now;
    if (gizmo.tool() == Tool::Move) {
        result.translation = shifted(combine(axes, change.offset), gizmo);
    } else if (gizmo.tool() == Tool::Rotate) {
        const Vec3 normal = gizmo.normal_of(drag.grip());
        const Vec3 swung = rotated(turn_about(normal, change.degrees * degree), arm);
        result.rotation = turned(normal, change.degrees);
        if (arm != Vec3{}) result.translation = shifted(swung - arm, gizmo);
    } else {
        const Vec3 growth = split(axes, arm).value_or(Vec3{}) * (change.factors - Vec3{1, 1, 1});
        result.scale = stretched(drag);
        if (arm != Vec3{}) result.translation = shifted(combine(axes, growth), gizmo);
    }
    return is_finite(result) ? result : now;
}

Vec3 DraggedEntity::shifted(Vec3 offset, const Gizmo& gizmo) const {
    Vec3 translation = start_.translation;
    const std::optional<Vec3> amounts = split(parent_, offset);
    if (!amounts) return translation;
    const double finest = std::min<double>(finest_metres, gizmo.picture().metres_per_pixel(gizmo.frame().origin));
    for (std::size_t axis = 0; axis < parts.size(); ++axis) {
        const float unit = length(parent_[axis]);
        const double amount = (*amounts).*parts[axis];
        // Less than this is the error of the sums above, and the number in the file must stay as it is.
        if (std::abs(amount) * unit <= std::max(finest / 2, length(offset) * 1e-5)) continue;
        translation.*parts[axis] = round_to(translation.*parts[axis] + amount, decade_of(1.01 * finest / unit));
    }
    return translation;
}

Quat DraggedEntity::turned(Vec3 normal, float degrees) const {
    // The normal of the same plane in the parent's space. A mirror reverses the way round.
    const Vec3 axis = normalize({dot(parent_[0], normal), dot(parent_[1], normal), dot(parent_[2], normal)});
    if (degrees == 0 || axis == Vec3{}) return start_.rotation;
    const float radians = (volume_of(parent_) < 0 ? -degrees : degrees) * degree;
    const Quat turn = unit_length(turn_about(axis, radians) * unit_length(start_.rotation));
    const auto tidy = [&](float part) { return round_to(turn.w < 0 ? -part : part, finest_rotation); };
    return {tidy(turn.x), tidy(turn.y), tidy(turn.z), tidy(turn.w)};
}

Vec3 DraggedEntity::stretched(const GizmoDrag& drag) const {
    const float factor = drag.change().factors.*parts[drag.grip().axis];
    if (factor == 1) return start_.scale;
    // It can stretch only along its own axes, so of several entities each takes the one nearest to the gizmo's.
    const Axes own = own_axes(parent_, start_.rotation);
    const Vec3 along = drag.gizmo().frame().axes[drag.grip().axis];
    const auto nearest = std::ranges::max_element(own, {}, [&](Vec3 axis) { return std::abs(dot(axis, along)); });

    Vec3 scale = start_.scale;
    for (std::size_t axis = 0; axis < parts.size(); ++axis) {
        if (drag.grip().kind != Grip::Kind::Centre && &own[axis] != &*nearest) continue;
        const double grown = static_cast<double>(scale.*parts[axis]) * factor;
        scale.*parts[axis] = round_to(grown, decade_of(std::abs(grown)) * 1e-4);
    }
    return scale;
}

} // namespace troupe::editor::viewport
