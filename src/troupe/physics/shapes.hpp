#pragma once

#include "troupe/colliders/collider_shapes.hpp"

#include <map>
#include <memory>

class btCollisionShape;

namespace troupe::physics {

using PlacedShape = decltype(PlacedCollider::shape);
struct SharedMesh;

/// One collider's shape in Bullet, at its size in the world.
struct Shape {
    PlacedShape source;
    /// What `bullet` rests on, if it is made from a mesh.
    std::shared_ptr<SharedMesh> mesh;
    std::shared_ptr<btCollisionShape> bullet;
    /// Only a mesh can be concave.
    bool is_convex = true;
    /// Half of its least width. A move of less than this cannot take it through anything.
    double inner_radius = 0;

    /// Whether `make` would give the same, but for the rounding that turning an entity puts into its scale.
    [[nodiscard]] bool serves_as(const PlacedShape& wanted, bool must_be_convex) const;
};

class ShapeMaker {
public:
    /// A mesh that must be convex becomes its hull.
    [[nodiscard]] Shape make(const PlacedShape& source, bool must_be_convex);

private:
    [[nodiscard]] std::shared_ptr<SharedMesh> share(const std::shared_ptr<const MeshData>& triangles);

    std::map<const MeshData*, std::weak_ptr<SharedMesh>> meshes_;
};

} // namespace troupe::physics
