#include "troupe/physics/shapes.hpp"

#include "troupe/base/trig.hpp"
#include "troupe/physics/bullet_math.hpp"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btScaledBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

namespace troupe::physics {

/// What all colliders of one mesh have in common, whatever their scale. Each part is made when it is first needed.
struct SharedMesh {
    std::shared_ptr<const MeshData> data;
    std::vector<Vec3> hull;
    btTriangleIndexVertexArray arrays;
    std::unique_ptr<btBvhTriangleMeshShape> tree;
};

namespace {

/// Bullet rounds a box's edges by its margin, and pads a hull with it. Its default of 4 cm would show.
constexpr double box_margin = 0.01;
constexpr double hull_margin = 0.001;
constexpr std::size_t most_hull_points = 256;
/// Bullet's compact tree has room for no more.
constexpr int most_compact_triangles = 1 << 21;

bool is_near(Vec3 a, Vec3 b) {
    const auto is_close = [](float x, float y) { return std::abs(x - y) <= std::abs(x) * 1e-5F; };
    return is_close(a.x, b.x) && is_close(a.y, b.y) && is_close(a.z, b.z);
}

Vec3 measures_of(const PlacedShape& shape) {
    if (const auto* box = std::get_if<Collider::Box>(&shape)) return box->half_extents;
    if (const auto* sphere = std::get_if<Collider::Sphere>(&shape)) return {sphere->radius, 0, 0};
    if (const auto* capsule = std::get_if<Collider::Capsule>(&shape)) return {capsule->radius, capsule->height, 0};
    return std::get<PlacedCollider::Mesh>(shape).scale;
}

std::vector<Vec3> distinct(std::vector<Vec3> points) {
    std::ranges::sort(points, {}, [](Vec3 point) { return std::tuple{point.x, point.y, point.z}; });
    points.erase(std::ranges::unique(points).begin(), points.end());
    return points;
}

/// All of a few points; of many, the farthest along each axis and in directions spread evenly over the sphere.
std::vector<Vec3> hull_points(const MeshData& mesh) {
    std::vector<Vec3> points = distinct(mesh.positions);
    if (points.size() <= most_hull_points) return points;

    std::vector<Vec3> directions{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    constexpr float golden_angle = 2.3999632F;
    const std::size_t spread = most_hull_points - directions.size();
    for (std::size_t index = 0; index < spread; ++index) {
        const float height = 1 - (static_cast<float>((2 * index) + 1) / static_cast<float>(spread));
        const float radius = std::sqrt(1 - (height * height));
        const SinCos<float> turn = sin_cos(golden_angle * static_cast<float>(index));
        directions.push_back({radius * turn.cos, height, radius * turn.sin});
    }
    for (Vec3& each : directions) each = std::ranges::max(points, {}, [&](Vec3 point) { return dot(point, each); });
    return distinct(std::move(directions));
}

std::shared_ptr<btCollisionShape> make_hull(SharedMesh& mesh, Vec3 scale) {
    if (mesh.hull.empty()) mesh.hull = hull_points(*mesh.data);
    auto hull = std::make_shared<btConvexHullShape>();
    hull->setMargin(hull_margin);
    for (const Vec3 point : mesh.hull) hull->addPoint(to_bullet(point * scale), false);
    hull->recalcLocalAabb();
    return hull;
}

std::shared_ptr<btCollisionShape> make_triangles(SharedMesh& mesh, Vec3 scale) {
    if (!mesh.tree) {
        btIndexedMesh part;
        part.m_numTriangles = static_cast<int>(mesh.data->indices.size() / 3);
        part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(mesh.data->indices.data());
        part.m_triangleIndexStride = 3 * sizeof(std::uint32_t);
        part.m_numVertices = static_cast<int>(mesh.data->positions.size());
        part.m_vertexBase = reinterpret_cast<const unsigned char*>(mesh.data->positions.data());
        part.m_vertexStride = sizeof(Vec3);
        part.m_vertexType = PHY_FLOAT;
        mesh.arrays.addIndexedMesh(part, PHY_INTEGER);
        mesh.tree =
            std::make_unique<btBvhTriangleMeshShape>(&mesh.arrays, part.m_numTriangles < most_compact_triangles);
    }
    return std::make_shared<btScaledBvhTriangleMeshShape>(mesh.tree.get(), to_bullet(scale));
}

} // namespace

bool Shape::serves_as(const PlacedShape& wanted, bool must_be_convex) const {
    if (wanted.index() != source.index() || !is_near(measures_of(wanted), measures_of(source))) return false;
    const auto* drawn = std::get_if<PlacedCollider::Mesh>(&wanted);
    return drawn == nullptr || (drawn->triangles == mesh->data && must_be_convex == is_convex);
}

Shape ShapeMaker::make(const PlacedShape& source, bool must_be_convex) {
    Shape shape{.source = source};
    const btVector3 size = to_bullet(measures_of(source));
    if (const auto* drawn = std::get_if<PlacedCollider::Mesh>(&source)) {
        shape.mesh = share(drawn->triangles);
        shape.is_convex = must_be_convex;
        shape.bullet =
            must_be_convex ? make_hull(*shape.mesh, drawn->scale) : make_triangles(*shape.mesh, drawn->scale);
    } else if (std::holds_alternative<Collider::Box>(source)) {
        shape.bullet = std::make_shared<btBoxShape>(size);
        shape.bullet->setMargin(std::min(box_margin, size[size.minAxis()] / 4));
    } else if (const double shaft = size.y() - (2 * size.x()); shaft > 0) {
        shape.bullet = std::make_shared<btCapsuleShape>(size.x(), shaft);
    } else {
        shape.bullet = std::make_shared<btSphereShape>(size.x());
    }
    Bounds bounds;
    shape.bullet->getAabb(btTransform::getIdentity(), bounds.min, bounds.max);
    const btVector3 half = (bounds.max - bounds.min) / 2;
    shape.inner_radius = half[half.minAxis()];
    return shape;
}

std::shared_ptr<SharedMesh> ShapeMaker::share(const std::shared_ptr<const MeshData>& triangles) {
    if (const auto known = meshes_.find(triangles.get()); known != meshes_.end()) {
        if (std::shared_ptr<SharedMesh> mesh = known->second.lock()) return mesh;
    }
    std::erase_if(meshes_, [](const auto& entry) { return entry.second.expired(); });
    auto mesh = std::make_shared<SharedMesh>();
    mesh->data = triangles;
    meshes_[triangles.get()] = mesh;
    return mesh;
}

} // namespace troupe::physics
