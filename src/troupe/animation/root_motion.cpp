#include "troupe/animation/root_motion.hpp"

#include "troupe/base/rotation.hpp"

namespace troupe::animation {
namespace {

/// 1 where `whole` is 0.
Vec3 ratio(Vec3 part, Vec3 whole) {
    const auto of = [](float a, float b) { return b == 0 ? 1 : a / b; };
    return {of(part.x, whole.x), of(part.y, whole.y), of(part.z, whole.z)};
}

/// What, as the parent of `rest`, gives `node`.
Transform change_between(const Transform& rest, const Transform& node) {
    const Quat undo = conjugate(unit_length(rest.rotation));
    // The node's own axes need not be the entity's.
    const Vec3 growth = ratio(node.scale, rest.scale) - Vec3{1, 1, 1};
    const auto along = [&](Vec3 axis) { return 1 + dot(rotated(undo, axis) * rotated(undo, axis), growth); };
    const Quat rotation = node.rotation == rest.rotation ? Quat{} : unit_length(node.rotation) * undo;
    const Vec3 scale{along({1, 0, 0}), along({0, 1, 0}), along({0, 0, 1})};
    return {node.translation - rotated(rotation, rest.translation * scale), rotation, scale};
}

} // namespace

Transform RootMotion::follow(const Transform& entity, const Transform& rest, const Transform& node) {
    if (!last_) last_ = placement_ = entity;
    // What others have done to the entity since counts as done to its placement.
    placement_.translation = placement_.translation + (entity.translation - last_->translation);
    if (entity.rotation != last_->rotation) {
        placement_.rotation = unit_length(entity.rotation * conjugate(last_->rotation) * placement_.rotation);
    }
    placement_.scale = placement_.scale * ratio(entity.scale, last_->scale);
    if (placement_.scale * placement_.scale == Vec3{}) placement_.scale = entity.scale;

    const Transform change = change_between(rest, node);
    const Quat turn = unit_length(placement_.rotation);
    const Transform next{placement_.translation + rotated(turn, placement_.scale * change.translation),
                         turn * change.rotation, placement_.scale * change.scale};
    last_ = is_finite(next) ? std::optional{next} : std::nullopt;
    return next;
}

} // namespace troupe::animation
