// Carries one entity's components and transform to its body, and back.

#include "troupe/base/rotation.hpp"
#include "troupe/physics/bodies.hpp"
#include "troupe/physics/checked.hpp"

#include <cmath>
#include <format>
#include <utility>

namespace troupe::physics {
namespace {

/// False for NaN.
bool is_in_range(const btVector3& point) {
    const auto is_near = [](double part) { return std::abs(part) <= ColliderShapes::largest; };
    return is_near(point.x()) && is_near(point.y()) && is_near(point.z());
}

/// The rest can be changed on a body that is being simulated.
bool is_built_alike(const std::optional<RigidBody>& a, const std::optional<RigidBody>& b) {
    if (!a || !b) return !a && !b;
    return a->body_type == b->body_type && a->mass == b->mass && a->lock_rotation_x == b->lock_rotation_x &&
           a->lock_rotation_y == b->lock_rotation_y && a->lock_rotation_z == b->lock_rotation_z;
}

} // namespace

void Bodies::refresh(Body& body, Arrival arrival) {
    stir(body);
    read_components(body);
    read_pose(body, arrival);
    read_shape(body);
}

void Bodies::read_components(Body& body) {
    if (!std::exchange(body.is_edited, false)) return;
    const Scene& scene = app_->scene();
    const std::string_view name = scene.name_of(body.entity);

    std::optional<RigidBody> settings;
    if (const auto* given = scene.get<RigidBody>(body.entity)) settings = checked(*given, name, *warnings_);
    if (!is_built_alike(settings, body.settings)) body.needs_new_actor = body.is_moved = true;
    if (settings != body.settings) body.needs_waking = true;
    if (body.settings && (!settings || settings->body_type != body.settings->body_type)) {
        body.velocity = body.spin = body.step_impulse = body.frame_impulse = zero();
        body.ground.reset();
    }
    body.settings = settings;

    std::optional<Collider> collider;
    if (const auto* given = scene.get<Collider>(body.entity)) collider = checked(*given, name, *warnings_);
    if (!collider || collider->sensor != body.is_sensor()) drop_shape(body);
    if (collider != body.collider) body.needs_waking = true;
    body.collider = collider;
}

void Bodies::read_pose(Body& body, Arrival arrival) {
    const Scene& scene = app_->scene();
    const Transform local = scene.transform(body.entity).value_or(Transform{});
    const Ancestry& above = ancestry_of(body.entity);
    const bool is_displaced =
        local.translation != body.local.translation || above.frame.space != body.above.frame.space;
    const bool is_turned = local.rotation != body.local.rotation;
    body.local = local;
    body.above = above;
    // A body's own pose is finer than the transform that was written from it.
    if (body.is_placed && !is_displaced && !is_turned) return;

    const Quat rotation = above.frame.rotation_of(local);
    btTransform pose = to_bullet(above.frame.space.to_world(local.translation), rotation);
    const bool was_placed = std::exchange(body.is_placed, is_in_range(pose.getOrigin()) && is_finite(rotation));
    if (body.is_placed != was_placed) body.needs_new_actor = true;
    if (!body.is_placed) {
        // `ColliderShapes` warns for one that has a collider.
        if (body.collider) return;
        return warnings_->of_entity(scene.name_of(body.entity),
                                    std::format("it is left out of physics: its transform has a NaN or an infinity in "
                                                "it, or is more than {:.0f} m from the origin",
                                                ColliderShapes::largest));
    }

    if (was_placed && !is_displaced) pose.setOrigin(body.pose.getOrigin());
    const btVector3 motion = pose.getOrigin() - body.pose.getOrigin();
    if (arrival == Arrival::Travelled && was_placed) {
        body.travel += motion;
    } else if (is_displaced) {
        const bool is_glide =
            was_placed && !body.is_new && !body.is_dynamic() && motion.length() <= longest_glide_in(app_->time());
        body.travel = is_glide ? body.travel + motion : zero();
        if (!body.is_dynamic()) body.ground.reset();
    }
    body.pose = pose;
    body.is_moved = true;
    body.has_ever_moved = !body.is_new;
}

void Bodies::read_shape(Body& body) {
    const Scene& scene = app_->scene();
    body.drawn.reset();
    if (body.collider && std::holds_alternative<Collider::Mesh>(body.collider->shape)) {
        if (const auto* drawn = scene.get<MeshRenderer>(body.entity)) body.drawn = *drawn;
    }
    auto* colliders = app_->resource<ColliderShapes>();
    const std::optional<PlacedCollider> placed =
        body.collider && colliders != nullptr ? colliders->place(body.entity, body.above.frame) : std::nullopt;
    body.is_crowded_out = false;
    if (!placed || !body.is_placed) return drop_shape(body);

    Body* host = find(body.carrier());
    if (host != nullptr && !host->is_dynamic()) host = nullptr;
    const bool must_be_convex = host != nullptr || body.is_sensor() || body.walk.has_value();
    if (!body.shape || !body.shape->serves_as(placed->shape, must_be_convex)) {
        drop_shape(body);
        body.shape = shapes_.make(placed->shape, must_be_convex);
        body.is_moved = true;
        body.needs_new_actor = body.needs_new_actor || !body.is_sensor();
    }
    if (!index_.place_if_room(body)) {
        drop_shape(body);
        body.is_placed = false;
        body.is_crowded_out = body.needs_new_actor = true;
        return;
    }
    set_host(body, body.is_sensor() ? nullptr : host);
}

void Bodies::drop_shape(Body& body) {
    if (!body.shape) return;
    index_.remove(body);
    set_host(body, nullptr);
    body.shape.reset();
    body.is_moved = true;
    body.needs_new_actor = body.needs_new_actor || !body.is_sensor();
}

void Bodies::set_host(Body& body, Body* host) {
    if (host == body.host) return;
    if (body.host != nullptr) std::erase(body.host->parts, &body);
    if (host != nullptr) host->parts.push_back(&body);
    for (Body* affected : {&body, std::exchange(body.host, host), host}) {
        if (affected == nullptr) continue;
        affected->needs_new_actor = true;
        stir(*affected);
    }
}

void Bodies::write_pose(Body& body) {
    if (!body.is_placed) return;
    const ParentFrame& parent = body.above.frame;
    const Vec3 position = to_vec3(body.pose.getOrigin());
    const Quat rotation = to_quat(body.pose.getRotation());
    const std::optional<Vec3> translation = parent.ancestors == 0 ? position : parent.space.to_local(position);
    if (!translation || !is_finite(position) || !is_finite(rotation)) {
        // It starts again from its transform.
        body.velocity = body.spin = zero();
        body.is_placed = false;
        return refresh(body, Arrival::Put);
    }

    body.local.translation = *translation;
    const Quat turned = parent.ancestors == 0 ? rotation : unit_length(conjugate(parent.rotation) * rotation);
    // A matrix gives either of a rotation's two quaternions, and rounding must not turn what has not turned.
    const Quat before = body.local.rotation;
    const float agreement =
        (turned.x * before.x) + (turned.y * before.y) + (turned.z * before.z) + (turned.w * before.w);
    if (!body.spin.isZero() || body.above.dynamic || std::abs(agreement) < 1 - 1e-6F) {
        body.local.rotation = agreement < 0 ? Quat{0 - turned.x, 0 - turned.y, 0 - turned.z, 0 - turned.w} : turned;
    }
    app_->scene().set_transform(body.entity, body.local);

    if (!is_in_range(body.pose.getOrigin())) {
        body.velocity = body.spin = zero();
        body.is_placed = false;
        body.needs_new_actor = true;
        refresh(body, Arrival::Put);
    } else if (body.shape) {
        index_.place(body);
    }
}

} // namespace troupe::physics
