// Which bodies there are, and when each is looked at. bodies_transfer.cpp has what a look does.

#include "troupe/physics/bodies.hpp"

#include "troupe/colliders/characters.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

namespace troupe::physics {
namespace {

/// How often one that was crowded out tries again.
constexpr std::uint64_t steps_between_tries = 60;

} // namespace

void scramble(std::span<Body*> bodies) {
    std::ranges::sort(bodies, {}, [](const Body* body) { return body->order * 0x9E37'79B9'7F4A'7C15U; });
}

Bodies::Bodies(App& app, WarnOnce& warnings)
    : app_(&app), warnings_(&warnings), rigid_bodies_(app.scene().watch<RigidBody>()),
      colliders_(app.scene().watch<Collider>()) {}

void Bodies::follow_components(FunctionRef<void()> forget_all) {
    const Scene& scene = app_->scene();
    const Changes rigid_bodies = rigid_bodies_.drain();
    const Changes colliders = colliders_.drain();
    for (const Changes::Removal& removal : rigid_bodies.removed) {
        lose_component(removal.entity, [](Body& body) {
            body.settings.reset();
            body.velocity = body.spin = zero();
            body.ground.reset();
        });
    }
    for (const Changes::Removal& removal : colliders.removed) {
        lose_component(removal.entity, [this](Body& body) {
            drop_shape(body);
            body.collider.reset();
        });
    }
    // So a scene that is loaded or restored plays the same, whatever came before it.
    if (bodies_.empty() && !gone_.empty()) {
        forget_all();
        stirred_.clear();
        gone_.clear();
        steps_ = 0;
    }

    std::vector<Body*> edited;
    for (const Changes* changes : {&rigid_bodies, &colliders}) {
        for (const Handle handle : changes->changed) {
            Body& body = find_or_add(scene.entity_of(handle));
            body.is_edited = true;
            edited.push_back(&body);
        }
    }
    refresh_all(std::move(edited));
}

void Bodies::lose_component(Entity entity, FunctionRef<void(Body&)> take) {
    Body* body = find(entity);
    if (body == nullptr) return;
    take(*body);
    body->is_edited = body->needs_new_actor = true;
    stir(*body);
    if (!body->settings && !body->collider) erase(*body);
}

void Bodies::erase(Body& body) {
    drop_shape(body);
    while (!body.parts.empty()) set_host(*body.parts.back(), nullptr);
    body.is_gone = body.needs_new_actor = true;
    body.is_placed = false;
    body.walk.reset();
    if (auto* characters = app_->resource<Characters>()) characters->controllers.erase(body.entity);
    stir(body);
    Scene& scene = app_->scene();
    if (!scene.has<RigidBody>(body.entity) && !scene.has<Collider>(body.entity)) {
        scene.remove<PhysicsReadState>(body.entity);
        scene.remove<CollisionReadState>(body.entity);
    }
    gone_.push_back(bodies_.extract(body.entity));
}

void Bodies::follow_transforms() {
    const Scene& scene = app_->scene();
    const auto* shapes = app_->resource<ColliderShapes>();
    const std::uint64_t revision = shapes != nullptr ? shapes->revision() : 0;
    const bool has_new_models = std::exchange(models_revision_, revision) != revision;
    ++steps_;

    forget_ancestries();
    std::vector<Body*> changed;
    std::vector<Body*> dead;
    riders_.clear();
    for (Body& body : bodies_ | std::views::values) {
        // A controller with neither component is in no watch.
        if (body.walk && !scene.is_alive(body.entity)) {
            dead.push_back(&body);
            continue;
        }
        const bool tries_again = body.is_crowded_out && (body.order + steps_) % steps_between_tries == 0;
        if (has_changed(body) || (has_new_models && body.drawn) || tries_again) {
            changed.push_back(&body);
        } else if (body.above.dynamic) {
            riders_.push_back(&body);
        }
    }
    scramble(dead);
    for (Body* body : dead) erase(*body);
    refresh_all(changed);
    for (Body* body : changed) {
        if (body->above.dynamic) riders_.push_back(body);
    }

    // Only now: a crowd that is spawned at the origin may have spread out before its first step.
    for (Body* body : stirred_) {
        if (!body->is_crowded_out || body->is_gone) continue;
        warnings_->of_entity(
            scene.name_of(body->entity),
            std::format("it is left out of physics while {} dynamic bodies or {} other colliders are in the same place",
                        ColliderIndex::most_dynamic_in_one_place, ColliderIndex::most_in_one_place));
    }
}

void Bodies::note_moves_by_frames() {
    forget_ancestries();
    for (Body* body : stirred_) {
        if (body->is_gone || !body->is_wall() || body->above.dynamic) continue;
        body->is_moved_by_frames = body->is_moved || has_changed(*body);
    }
}

bool Bodies::has_changed(const Body& body) {
    const Scene& scene = app_->scene();
    if (body.is_edited || scene.transform(body.entity) != body.local) return true;
    if (body.collider && std::holds_alternative<Collider::Mesh>(body.collider->shape)) {
        const auto* drawn = scene.get<MeshRenderer>(body.entity);
        if (drawn != nullptr ? body.drawn != *drawn : body.drawn.has_value()) return true;
    }
    const Ancestry& above = ancestry_of(body.entity);
    if (above.frame.ancestors != body.above.frame.ancestors) return true;
    if (above.frame.ancestors == 0) return false;
    const Body* carrier = find(above.carrier);
    const bool is_part = body.shape && !body.is_sensor() && body.carrier() != body.entity;
    return above.frame.space != body.above.frame.space || above.carrier != body.above.carrier ||
           above.dynamic != body.above.dynamic ||
           (is_part && body.host != (carrier != nullptr && carrier->is_dynamic() ? carrier : nullptr));
}

void Bodies::refresh_all(std::vector<Body*> bodies) {
    if (bodies.empty()) return;
    forget_ancestries();
    scramble(bodies);
    bodies.erase(std::ranges::unique(bodies).begin(), bodies.end());
    // All of these first, since a collider's shape depends on the type of the body above it.
    for (Body* body : bodies) read_components(*body);
    for (Body* body : bodies) refresh(*body, Arrival::Put);
}

std::vector<Body*> Bodies::follow_subtree(Entity entity, Arrival arrival) {
    forget_ancestries();
    std::vector<Body*> found;
    for (const Entity member : app_->scene().subtree_of(entity)) {
        Body* body = find(member);
        if (body == nullptr) continue;
        if (has_changed(*body)) refresh(*body, arrival);
        found.push_back(body);
    }
    return found;
}

void Bodies::shift(Body& body, const btVector3& offset) {
    if (offset.isZero()) return;
    const std::optional<Vec3> translation = body.above.frame.space.to_local(to_vec3(body.pose.getOrigin() + offset));
    if (!translation) return;
    app_->scene().set_transform(body.entity, {*translation, body.local.rotation, body.local.scale});
    follow_subtree(body.entity, Arrival::Travelled);
}

void Bodies::write_poses() {
    for (Body* body : stirred_) {
        if (body->is_dynamic() && body->is_moved && !body->above.dynamic) write_pose(*body);
    }
    // From the top down, so that no ancestry is worked out before all that it rests on has been written.
    forget_ancestries();
    std::ranges::sort(riders_, {},
                      [](const Body* body) { return std::pair{body->above.frame.ancestors, body->order}; });
    for (Body* body : riders_) {
        const bool has_been_moved = has_changed(*body);
        if (body->is_dynamic() && (has_been_moved || body->is_moved)) {
            body->above = ancestry_of(body->entity);
            write_pose(*body);
        } else if (has_been_moved) {
            refresh(*body, Arrival::Travelled);
        }
    }
}

void Bodies::end_step(FunctionRef<bool(const Body&)> is_restless) {
    std::erase_if(stirred_, [&](Body* body) {
        body->is_new = body->is_moved = body->is_moved_by_frames = false;
        body->travel = zero();
        body->is_stirred = !body->is_gone && (body->needs_new_actor || is_restless(*body));
        return !body->is_stirred;
    });
    gone_.clear();
}

Body* Bodies::find(Entity entity) {
    const auto found = bodies_.find(entity);
    return found != bodies_.end() ? &found->second : nullptr;
}

Body& Bodies::find_or_add(Entity entity) {
    const auto [found, is_added] = bodies_.try_emplace(entity);
    Body& body = found->second;
    if (!is_added) return body;
    Scene& scene = app_->scene();
    body.entity = entity;
    body.order = scene.creation_number(entity).value_or(0);
    // A snapshot that is restored brings the velocity back.
    const auto* state = scene.get<const PhysicsReadState>(entity);
    const auto* settings = scene.get<const RigidBody>(entity);
    if (state != nullptr && settings != nullptr && settings->body_type == BodyType::Dynamic &&
        is_finite(state->velocity)) {
        body.published = *state;
        body.velocity = to_bullet(state->velocity);
    }
    scene.insert(entity, body.published);
    scene.insert(entity, body.contacts);
    stir(body);
    return body;
}

void Bodies::stir(Body& body) {
    if (!std::exchange(body.is_stirred, true)) stirred_.push_back(&body);
}

const Ancestry& Bodies::ancestry_of(Entity entity) {
    static constexpr Ancestry of_a_root;
    const Scene& scene = app_->scene();
    const Ancestry* known = &of_a_root;
    std::vector<Entity> unknown;
    for (Entity above = scene.parent_of(entity); above; above = scene.parent_of(above)) {
        if (const auto found = ancestries_.find(above); found != ancestries_.end()) {
            known = &found->second;
            break;
        }
        unknown.push_back(above);
    }
    for (const Entity above : unknown | std::views::reverse) {
        Ancestry handed = *known;
        handed.frame = known->frame.child(*scene.transform(above));
        if (const auto* settings = scene.get<RigidBody>(above)) {
            handed.carrier = settings->body_type != BodyType::Static ? above : Entity{};
            if (settings->body_type == BodyType::Dynamic) handed.dynamic = above;
        }
        known = &ancestries_.emplace(above, handed).first->second;
    }
    return *known;
}

void Bodies::forget_ancestries() {
    // Clearing would keep the buckets, and wipe them all on each later call.
    if (!ancestries_.empty()) std::unordered_map<Entity, Ancestry>{}.swap(ancestries_);
}

} // namespace troupe::physics
