#include "troupe/colliders/collider_shapes.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/world_space.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace troupe {
namespace {

using PlacedShape = decltype(PlacedCollider::shape);

/// False for NaN.
bool is_size(float size) {
    return size >= ColliderShapes::smallest && size <= ColliderShapes::largest;
}

bool is_size(Vec3 size) {
    return is_size(size.x) && is_size(size.y) && is_size(size.z);
}

bool is_in_range(Vec3 point) {
    return is_finite(point) &&
           std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) <= ColliderShapes::largest;
}

/// What is wrong with the numbers that the author wrote, or nothing.
std::string_view fault_in(const Collider& collider) {
    const auto is_positive = [](float size) { return size > 0 && std::isfinite(size); };
    if (const auto* box = std::get_if<Collider::Box>(&collider.shape)) {
        const auto [x, y, z] = box->half_extents;
        if (!is_positive(x) || !is_positive(y) || !is_positive(z)) return "a half extent of its box";
    } else if (const auto* sphere = std::get_if<Collider::Sphere>(&collider.shape)) {
        if (!is_positive(sphere->radius)) return "the radius of its sphere";
    } else if (const auto* capsule = std::get_if<Collider::Capsule>(&collider.shape)) {
        if (!is_positive(capsule->radius)) return "the radius of its capsule";
        if (!is_positive(capsule->height)) return "the height of its capsule";
    }
    return {};
}

/// Nothing if it comes out too small or too large.
std::optional<PlacedShape> scaled_primitive(const Collider& collider, Vec3 scale) {
    if (const auto* box = std::get_if<Collider::Box>(&collider.shape)) {
        const Collider::Box scaled{box->half_extents * scale};
        return is_size(scaled.half_extents) ? std::optional<PlacedShape>{scaled} : std::nullopt;
    }
    if (const auto* sphere = std::get_if<Collider::Sphere>(&collider.shape)) {
        const Collider::Sphere scaled{sphere->radius * std::max({scale.x, scale.y, scale.z})};
        return is_size(scaled.radius) ? std::optional<PlacedShape>{scaled} : std::nullopt;
    }
    const auto& capsule = std::get<Collider::Capsule>(collider.shape);
    const float radius = capsule.radius * std::max(scale.x, scale.z);
    const Collider::Capsule scaled{radius, std::max(capsule.height * scale.y, 2 * radius)};
    return is_size(scaled.radius) && is_size(scaled.height) ? std::optional<PlacedShape>{scaled} : std::nullopt;
}

/// The lengths of the entity's axes, each negative if it points against the same axis of `rotation`.
Vec3 signed_scale(const Space& space, Quat rotation) {
    const auto sign = [&](Vec3 axis) {
        return dot(space.offset_to_world(axis), rotated(rotation, axis)) < 0 ? -1.0F : 1.0F;
    };
    return space.scale() * Vec3{sign({1, 0, 0}), sign({0, 1, 0}), sign({0, 0, 1})};
}

} // namespace

MeshData PlacedCollider::triangles() const {
    MeshData mesh;
    Transform place{.translation = position, .rotation = rotation};
    if (const auto* box = std::get_if<Collider::Box>(&shape)) {
        mesh = shape_mesh(Shape::Cube);
        place.scale = box->half_extents * 2;
    } else if (const auto* sphere = std::get_if<Collider::Sphere>(&shape)) {
        mesh = capsule_mesh(sphere->radius, 0);
    } else if (const auto* capsule = std::get_if<Collider::Capsule>(&shape)) {
        mesh = capsule_mesh(capsule->radius, capsule->height);
    } else {
        mesh = *std::get<Mesh>(shape).triangles;
        place.scale = std::get<Mesh>(shape).scale;
    }
    return merged_triangles({.nodes = {{.transform = place, .parts = {0}}}, .parts = {{.mesh = std::move(mesh)}}});
}

ColliderShapes::ColliderShapes(App& app)
    : app_(&app), assets_(*app.resource<AssetServer>()), warnings_(app, "colliders") {}

std::optional<PlacedCollider> ColliderShapes::place(Entity entity) {
    return place(entity, parent_frame(app_->scene(), entity));
}

std::optional<PlacedCollider> ColliderShapes::place(Entity entity, const ParentFrame& parent) {
    const Scene& scene = app_->scene();
    const auto* collider = scene.get<Collider>(entity);
    if (collider == nullptr) return std::nullopt;
    const auto refuse = [&](std::string_view why) {
        warnings_.of_entity(scene.name_of(entity), std::format("its Collider is ignored: {}", why));
        return std::nullopt;
    };
    if (const std::string_view fault = fault_in(*collider); !fault.empty()) {
        return refuse(std::format("{} is zero, negative or not a number", fault));
    }

    const ParentFrame own = parent.child(*scene.transform(entity));
    const Space& space = own.space;
    const Quat rotation = own.rotation;
    if (!is_finite(Transform{space.origin(), rotation, space.scale()})) {
        return refuse("its transform has a NaN or an infinity in it");
    }
    if (!is_in_range(space.origin())) return refuse(std::format("it is more than {:.0f} m from the origin", largest));

    std::optional<PlacedShape> shape;
    if (!std::holds_alternative<Collider::Mesh>(collider->shape)) {
        shape = scaled_primitive(*collider, space.scale());
    } else if (std::shared_ptr<const MeshData> triangles = triangles_drawn(entity); triangles == nullptr) {
        return refuse("its shape is `Mesh`, and it has no MeshRenderer");
    } else if (is_size(space.scale())) {
        shape = PlacedCollider::Mesh{std::move(triangles), signed_scale(space, rotation)};
    }
    if (!shape)
        return refuse(
            std::format("with its scale, its size is zero or not from {:.4f} to {:.0f} m", smallest, largest));
    return PlacedCollider{std::move(*shape), space.origin(), rotation};
}

std::shared_ptr<const MeshData> ColliderShapes::triangles_drawn(Entity entity) {
    const auto* renderer = app_->scene().get<const MeshRenderer>(entity);
    if (renderer == nullptr) return nullptr;
    if (renderer->mesh) {
        if (auto triangles = model_triangles(*renderer->mesh, entity)) return triangles;
    }
    std::shared_ptr<const MeshData>& shape = shapes_[renderer->shape];
    if (shape == nullptr) shape = std::make_shared<const MeshData>(shape_mesh(renderer->shape));
    return shape;
}

std::shared_ptr<const MeshData> ColliderShapes::model_triangles(const AssetRef<ModelData>& file, Entity entity) {
    const AssetHandle<ModelData> handle = assets_.load(file);
    Model& model = models_.try_emplace(handle.identity(), Model{handle}).first->second;
    if (model.version == model.handle.version()) return model.triangles;

    model.version = model.handle.version();
    model.triangles = nullptr;
    const std::string_view name = app_->scene().name_of(entity);
    if (!model.handle) {
        warnings_.of_asset(*model.handle.error(), name);
        return nullptr;
    }
    MeshData merged = merged_triangles(*model.handle.get());
    if (merged.indices.empty()) {
        warnings_.of_asset({.message = "the model has no triangles to collide with", .file = handle.path()}, name);
    } else if (!std::ranges::all_of(merged.positions, is_in_range)) {
        warnings_.of_asset({.message = "the model is too large to collide with", .file = handle.path()}, name);
    } else {
        model.triangles = std::make_shared<const MeshData>(std::move(merged));
    }
    return model.triangles;
}

} // namespace troupe
