#include "troupe/physics/geometry.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btScaledBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

#include <algorithm>
#include <cmath>

namespace troupe::physics {
namespace {

constexpr int most_sweep_steps = 32;
constexpr double sweep_tolerance = 1e-6;
/// A ray starts this far back, so that one from the very surface of a convex shape is not inside it.
constexpr double run_up = 1e-5;

/// The exact gap, with no search, where the nearest point of a box is in the middle of a face: on most floors.
std::optional<Gap> gap_to_face(const Solid& convex, const Solid& obstacle) {
    if (obstacle.shape->getShapeType() != BOX_SHAPE_PROXYTYPE) return std::nullopt;
    const auto& box = *static_cast<const btBoxShape*>(obstacle.shape);
    const btVector3& flat = box.getHalfExtentsWithoutMargin();
    const btTransform relative = obstacle.pose.inverseTimes(convex.pose);
    const int axis = (relative.getOrigin().absolute() - flat).maxAxis();
    btVector3 normal = zero();
    normal[axis] = relative.getOrigin()[axis] < 0 ? -1 : 1;
    const auto& shape = *static_cast<const btConvexShape*>(convex.shape);
    const btVector3 nearest = relative * shape.localGetSupportVertexNonVirtual(-normal * relative.getBasis());
    const auto is_over_face = [&](int other) { return std::abs(nearest[other % 3]) <= flat[other % 3]; };
    const double height = normal.dot(nearest) - flat[axis];
    if (height <= 0 || !is_over_face(axis + 1) || !is_over_face(axis + 2)) return std::nullopt;
    const double distance = height - box.getMargin();
    return Gap{distance, obstacle.pose.getBasis() * normal, obstacle.pose * (nearest - (normal * distance))};
}

/// Without `depths`, nothing if they overlap by more than their margins.
std::optional<Gap> measure(const Solid& convex, const Solid& obstacle, btConvexPenetrationDepthSolver* depths) {
    if (std::optional<Gap> gap = gap_to_face(convex, obstacle)) return gap;
    btVoronoiSimplexSolver simplex;
    btGjkPairDetector detector{static_cast<const btConvexShape*>(convex.shape),
                               static_cast<const btConvexShape*>(obstacle.shape), &simplex, depths};
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = convex.pose;
    input.m_transformB = obstacle.pose;
    btPointCollector nearest;
    detector.getClosestPoints(input, nearest, nullptr);
    if (!nearest.m_hasResult) return std::nullopt;
    return Gap{nearest.m_distance, nearest.m_normalOnBInWorld, nearest.m_pointInWorld};
}

/// The gap is a convex function of the fraction, so Newton's method closes in on the hit and never passes it.
std::optional<Impact> sweep_convex(const Solid& convex, const btVector3& motion, const Solid& obstacle,
                                   Clearance clearance, double farthest) {
    Impact impact;
    double goal = 0;
    for (int step = 0; step < most_sweep_steps; ++step) {
        const std::optional<Gap> gap = gap_between(convex.moved(motion * impact.fraction), obstacle);
        if (!gap) return step == 0 ? std::nullopt : std::optional{impact};
        if (step == 0) goal = std::min(clearance.distance, gap->distance - clearance.give);
        impact.gap = *gap;
        const double closing = -gap->normal.dot(motion);
        if (closing <= 0) return std::nullopt;
        if (gap->distance <= goal + sweep_tolerance) break;
        impact.fraction += (gap->distance - goal) / closing;
        if (impact.fraction > farthest) return std::nullopt;
    }
    return impact;
}

/// Whether a box that moves meets one that does not.
bool meets(const Bounds& moving, const btVector3& motion, const Bounds& still) {
    double enters = 0;
    double leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = still.min[axis] - moving.max[axis];
        const double high = still.max[axis] - moving.min[axis];
        if (motion[axis] == 0) {
            if (low > 0 || high < 0) return false;
            continue;
        }
        enters = std::max(enters, std::min(low / motion[axis], high / motion[axis]));
        leaves = std::min(leaves, std::max(low / motion[axis], high / motion[axis]));
    }
    return enters <= leaves;
}

class TriangleVisitor final : public btTriangleCallback {
public:
    TriangleVisitor(const btTransform& pose, FunctionRef<void(const Solid&)> visit) : pose_(&pose), visit_(visit) {}

    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        btTriangleShape triangle{corners[0], corners[1], corners[2]};
        triangle.setMargin(0);
        visit_({&triangle, *pose_});
    }

private:
    const btTransform* pose_;
    FunctionRef<void(const Solid&)> visit_;
};

struct NearestRayHit final : btCollisionWorld::RayResultCallback {
    btScalar addSingleResult(btCollisionWorld::LocalRayResult& hit, bool /*is_in_world_space*/) override {
        normal = hit.m_hitNormalLocal;
        m_closestHitFraction = hit.m_hitFraction;
        return m_closestHitFraction;
    }

    std::optional<btVector3> normal;
};

} // namespace

Bounds Solid::bounds() const {
    Bounds bounds;
    shape->getAabb(pose, bounds.min, bounds.max);
    return bounds;
}

void for_each_convex(const Solid& solid, const Bounds& area, FunctionRef<void(const Solid&)> visit) {
    if (solid.shape->isConvex()) return visit(solid);
    Bounds local;
    btTransformAabb(area.min, area.max, 0, solid.pose.inverse(), local.min, local.max);
    TriangleVisitor visitor{solid.pose, visit};
    static_cast<const btConcaveShape*>(solid.shape)->processAllTriangles(&visitor, local.min, local.max);
}

std::optional<Gap> gap_between(const Solid& convex, const Solid& obstacle) {
    btGjkEpaPenetrationDepthSolver depths;
    return measure(convex, obstacle, &depths);
}

bool is_within(const Solid& a, const Solid& b, double distance) {
    if (!a.shape->isConvex()) return b.shape->isConvex() && is_within(b, a, distance);
    const Bounds area = a.bounds().grown(std::max(distance, 0.0));
    bool is_found = false;
    for_each_convex(b, area, [&](const Solid& piece) {
        if (is_found || !area.overlaps(piece.bounds())) return;
        const std::optional<Gap> gap = measure(a, piece, nullptr);
        is_found = !gap || gap->distance < distance;
    });
    return is_found;
}

std::optional<Impact> sweep(const Solid& convex, const btVector3& motion, const Solid& obstacle, Clearance clearance) {
    const Bounds start = convex.bounds().grown(std::max(clearance.distance, 0.0));
    std::optional<Impact> first;
    for_each_convex(obstacle, start.swept(motion), [&](const Solid& piece) {
        const double farthest = first ? first->fraction : 1;
        if (!meets(start, motion * farthest, piece.bounds())) return;
        if (auto impact = sweep_convex(convex, motion, piece, clearance, farthest)) first = impact;
    });
    return first;
}

std::optional<Impact> cast_ray(const btVector3& from, const btVector3& motion, const Solid& obstacle) {
    const double reach = motion.length();
    if (reach == 0 || !meets({from, from}, motion, obstacle.bounds().grown(run_up))) return std::nullopt;
    // Bullet follows a ray through the tree of a plain mesh, but tries all of a scaled one's triangles in its bounds.
    const btCollisionShape* shape = obstacle.shape;
    btVector3 scale{1, 1, 1};
    if (!shape->isConvex()) {
        scale = shape->getLocalScaling();
        shape = static_cast<const btScaledBvhTriangleMeshShape*>(shape)->getChildShape();
    }
    const auto end_at = [&](const btVector3& point) {
        return btTransform{btMatrix3x3::getIdentity(), obstacle.pose.invXform(point) / scale};
    };
    const double before = shape->isConvex() ? run_up / reach : 0;
    NearestRayHit hit;
    btCollisionWorld::rayTestSingle(end_at(from - (motion * before)), end_at(from + motion), nullptr, shape,
                                    btTransform::getIdentity(), hit);
    if (!hit.normal) return std::nullopt;

    const double fraction = std::max((hit.m_closestHitFraction * (1 + before)) - before, 0.0);
    Gap gap{.normal = (obstacle.pose.getBasis() * (*hit.normal / scale)).normalized(),
            .point = from + (motion * fraction)};
    // On a curve, Bullet's normal is that of its last guess.
    if (shape->isConvex() && !shape->isPolyhedral()) {
        const btSphereShape dot{0};
        gap.normal = gap_between({&dot, shifted(btTransform::getIdentity(), gap.point)}, obstacle).value_or(gap).normal;
    }
    return Impact{fraction, gap};
}

} // namespace troupe::physics
