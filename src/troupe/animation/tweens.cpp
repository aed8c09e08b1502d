#include "troupe/animation/tweens.hpp"

#include "troupe/animation/slerp.hpp"
#include "troupe/script/rotations.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::animation {
namespace {

using Tween = TweenReadState::Tween;

std::pair<bool&, Tween&> part_of(TweenReadState& tweens, TweenKind kind) {
    if (kind == TweenKind::Position) return {tweens.position, tweens.moving};
    if (kind == TweenKind::Rotation) return {tweens.rotation, tweens.turning};
    return {tweens.scale, tweens.scaling};
}

Vec3 between(Vec3 from, Vec3 to, double share) {
    const auto part = [share](double a, double b) { return static_cast<float>(std::lerp(a, b, share)); };
    return {part(from.x, to.x), part(from.y, to.y), part(from.z, to.z)};
}

/// The name for `angle` from which to set out for `target`: within the first turn on the target's side of 0 if that is
/// beyond half a turn, and otherwise the nearest.
float start_for(float angle, float target) {
    if (std::abs(target) <= 180) return target + std::remainder(angle - target, 360.0F);
    // So that a rounding error does not make a full turn of none.
    constexpr float noise = 0.01F;
    const float side = std::copysign(1.0F, target);
    return side * (std::fmod((side * angle) + 720 + noise, 360.0F) - noise);
}

/// Angles of up to half a turn name an orientation, which is reached the short way. A larger one is a turn to be made.
Quat turned(Quat from, Vec3 target, double share) {
    if (share == 1) return from_euler(target);
    if (std::max({std::abs(target.x), std::abs(target.y), std::abs(target.z)}) <= 180) {
        return slerp(unit_length(from), from_euler(target), share);
    }
    const auto start = [&](Vec3 angles) {
        return Vec3{start_for(angles.x, target.x), start_for(angles.y, target.y), start_for(angles.z, target.z)};
    };
    // Every orientation has two sets of angles.
    const Vec3 angles = euler_degrees_of(from);
    const Vec3 upright = start(angles);
    const Vec3 flipped = start({180 - angles.x, angles.y + 180, angles.z + 180});
    const auto detour = [&](Vec3 first) {
        const auto aside = [](float a, float b) { return std::abs(b) <= 180 ? std::abs(a - b) : 0; };
        return aside(first.x, target.x) + aside(first.y, target.y) + aside(first.z, target.z);
    };
    return from_euler(between(detour(flipped) + 1 < detour(upright) ? flipped : upright, target, share));
}

void apply(const Tween& tween, TweenKind kind, double share, Transform& transform) {
    const Vec3 target = tween.goal.target;
    switch (kind) {
    case TweenKind::Position: transform.translation = between(tween.from.translation, target, share); break;
    case TweenKind::Rotation: transform.rotation = turned(tween.from.rotation, target, share); break;
    case TweenKind::Scale: transform.scale = between(tween.from.scale, target, share); break;
    }
}

bool is_over(const TweenReadState& tweens) {
    return !tweens.position && !tweens.rotation && !tweens.scale;
}

} // namespace

void start_tween(Scene& scene, Entity entity, TweenKind kind, const TweenGoal& goal) {
    std::optional<Transform> transform = scene.transform(entity);
    if (!transform) return;
    if (!scene.has<TweenReadState>(entity)) scene.insert<TweenReadState>(entity);
    TweenReadState& tweens = *scene.get<TweenReadState>(entity);
    const auto [is_running, tween] = part_of(tweens, kind);
    // Sent in every frame, it would otherwise never get under way.
    if (is_running && tween.goal == goal) return;
    tween = {goal, *transform};
    is_running = goal.duration > 0;
    if (is_running) return;
    apply(tween, kind, 1, *transform);
    if (is_over(tweens)) scene.remove<TweenReadState>(entity);
    if (is_finite(*transform)) scene.set_transform(entity, *transform);
}

void advance_tweens(Scene& scene, double dt, FunctionRef<void(Entity)> overflow) {
    for (const Entity entity : scene.entities_with(typeid(TweenReadState))) {
        auto* tweens = scene.get<TweenReadState>(entity);
        if (tweens == nullptr) continue;
        Transform transform = *scene.transform(entity);
        for (const TweenKind kind : {TweenKind::Position, TweenKind::Rotation, TweenKind::Scale}) {
            const auto [is_running, tween] = part_of(*tweens, kind);
            if (!is_running) continue;
            tween.elapsed += dt;
            is_running = tween.elapsed + Time::slack < tween.goal.duration;
            apply(tween, kind, is_running ? tween.goal.easing(tween.elapsed / tween.goal.duration) : 1, transform);
        }
        if (is_over(*tweens)) scene.remove<TweenReadState>(entity);
        if (is_finite(transform)) {
            scene.set_transform(entity, transform);
        } else {
            overflow(entity);
        }
    }
}

} // namespace troupe::animation
