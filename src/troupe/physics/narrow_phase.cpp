#include "troupe/physics/narrow_phase.hpp"

#include "troupe/physics/actor.hpp"

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include <algorithm>
#include <cmath>

namespace troupe::physics {
namespace {

/// A body that dips less than this below a face of a wall is on that face, and not against its edge.
constexpr double seam_depth = 0.008;
/// In metres a second. A slower hit does not bounce.
constexpr double least_bounce = 0.2;

struct Face {
    btVector3 normal;
    /// How far the other shape is in front of its plane.
    double clearance = 0;
};

int part_of(const btCollisionObjectWrapper& wrapper) {
    return wrapper.getCollisionObject()->isStaticObject() ? 0 : wrapper.getCollisionShape()->getUserIndex();
}

/// The face of a box or triangle that a convex shape lies on. Of several, it is the one that is least in its way, and
/// at rest the top.
std::optional<Face> face_under(const btCollisionObjectWrapper& convex, const btCollisionObjectWrapper& wall) {
    const btTransform relative = wall.getWorldTransform().inverseTimes(convex.getWorldTransform());
    const auto& shape = *static_cast<const btConvexShape*>(convex.getCollisionShape());
    const Actor& mover = Actor::of(convex.getCollisionObject());
    const btVector3 velocity =
        mover.rigid->getLinearVelocity() - Actor::of(wall.getCollisionObject()).rigid->getLinearVelocity();
    const double deepest = std::min(seam_depth, mover.parts[part_of(convex)].shape.inner_radius);
    std::optional<Face> best;
    double best_room = 0;
    const auto consider = [&](const btVector3& normal, double height) {
        const btVector3 lowest = relative * shape.localGetSupportingVertex(-normal * relative.getBasis());
        const Face face{wall.getWorldTransform().getBasis() * normal, normal.dot(lowest) - height};
        const double room =
            face.clearance + std::min(face.normal.dot(velocity) * step_seconds, 0.0) + (face.normal.y() * deepest);
        if (face.clearance < -deepest || (best && room <= best_room)) return;
        best = face;
        best_room = room;
    };
    if (wall.getCollisionShape()->getShapeType() == TRIANGLE_SHAPE_PROXYTYPE) {
        const btVector3* corners = static_cast<const btTriangleShape*>(wall.getCollisionShape())->m_vertices1;
        const btVector3 across = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        if (across.length2() == 0) return best;
        const btVector3 normal = across.normalized();
        consider(normal, normal.dot(corners[0]));
        consider(-normal, -normal.dot(corners[0]));
    } else {
        const btVector3 half = static_cast<const btBoxShape*>(wall.getCollisionShape())->getHalfExtentsWithMargin();
        for (int axis = 0; axis < 3; ++axis) {
            consider(btMatrix3x3::getIdentity()[axis], half[axis]);
            consider(-btMatrix3x3::getIdentity()[axis], half[axis]);
        }
    }
    return best;
}

bool may_have_seams(const btCollisionObjectWrapper& wall, const btCollisionObjectWrapper& other) {
    const int type = wall.getCollisionShape()->getShapeType();
    return wall.getCollisionObject()->isStaticObject() && other.getCollisionShape()->isConvex() &&
           (type == TRIANGLE_SHAPE_PROXYTYPE || type == BOX_SHAPE_PROXYTYPE);
}

class ContactCollector final : public btManifoldResult {
public:
    using btManifoldResult::btManifoldResult;

    void addContactPoint(const btVector3& normal, const btVector3& point, btScalar distance) override {
        setShapeIdentifiersA(part_of(*m_body0Wrap), 0);
        setShapeIdentifiersB(part_of(*m_body1Wrap), 0);
        // The normal and the point are of the manifold's second body, which may be either of these.
        const bool is_swapped = m_manifoldPtr->getBody0() != m_body0Wrap->getCollisionObject();
        const btCollisionObjectWrapper& first = is_swapped ? *m_body1Wrap : *m_body0Wrap;
        const btCollisionObjectWrapper& second = is_swapped ? *m_body0Wrap : *m_body1Wrap;
        const bool is_wall_second = may_have_seams(second, first);
        if (is_wall_second || may_have_seams(first, second)) {
            if (const auto face = is_wall_second ? face_under(first, second) : face_under(second, first)) {
                const btVector3 flat = is_wall_second ? face->normal : -face->normal;
                if (flat.dot(normal) < 1 - 1e-9) {
                    // The point on the body stays where it is.
                    const double apart = std::max(distance, face->clearance);
                    const btVector3 moved = is_wall_second ? point + (normal * distance) - (flat * apart) : point;
                    return btManifoldResult::addContactPoint(flat, moved, apart);
                }
            }
        }
        btManifoldResult::addContactPoint(normal, point, distance);
    }
};

/// What makes the solver send them apart with `restitution` times the speed at which they meet.
double bounce_at(const btManifoldPoint& point, const btRigidBody& a, const btRigidBody& b, double restitution) {
    const auto velocity = [](const btRigidBody& body, const btVector3& at) {
        return body.getVelocityInLocalPoint(at - body.getCenterOfMassPosition());
    };
    const btVector3& normal = point.m_normalWorldOnB;
    const double speed = normal.dot(velocity(b, point.m_positionWorldOnB) - velocity(a, point.m_positionWorldOnA));
    const double to_close = std::max(point.getDistance(), 0.0) / step_seconds;
    if (speed < std::max(to_close, least_bounce)) return 0;
    // The step of a bounce is one without gravity, which would make each a little higher than the last.
    const double to_gravity = normal.dot(b.getGravity() - a.getGravity()) * step_seconds;
    const double parting = (restitution * speed) - std::max(to_gravity, 0.0);
    return parting > 0 ? (parting + to_close) / speed : 0;
}

} // namespace

void find_contacts(btBroadphasePair& pair, btCollisionDispatcher& dispatcher, const btDispatcherInfo& info) {
    const auto* a = static_cast<const btCollisionObject*>(pair.m_pProxy0->m_clientObject);
    const auto* b = static_cast<const btCollisionObject*>(pair.m_pProxy1->m_clientObject);
    if (!dispatcher.needsCollision(a, b)) return;
    if (a->isStaticObject() || b->isStaticObject()) {
        const Body& wall = *Actor::of(a->isStaticObject() ? a : b).owner;
        if (rides_on(wall, *Actor::of(a->isStaticObject() ? b : a).owner)) return;
    }

    const btCollisionObjectWrapper first{nullptr, a->getCollisionShape(), a, a->getWorldTransform(), -1, -1};
    const btCollisionObjectWrapper second{nullptr, b->getCollisionShape(), b, b->getWorldTransform(), -1, -1};
    if (pair.m_algorithm == nullptr) {
        pair.m_algorithm = dispatcher.findAlgorithm(&first, &second, nullptr, BT_CONTACT_POINT_ALGORITHMS);
    }
    ContactCollector collector{&first, &second};
    pair.m_algorithm->processCollision(&first, &second, info, &collector);
}

void apply_materials(btPersistentManifold& manifold) {
    if (manifold.getNumContacts() == 0) return;
    const Actor& a = Actor::of(manifold.getBody0());
    const Actor& b = Actor::of(manifold.getBody1());
    if (!a.rigid->isActive() && !b.rigid->isActive()) return;
    // Each pair of parts has a manifold of its own.
    const Collider& first = *a.parts[manifold.getContactPoint(0).m_partId0].body->collider;
    const Collider& second = *b.parts[manifold.getContactPoint(0).m_partId1].body->collider;
    const double friction = std::sqrt(double{first.friction} * second.friction);
    const double restitution = std::max(first.restitution, second.restitution);
    for (int index = 0; index < manifold.getNumContacts(); ++index) {
        btManifoldPoint& point = manifold.getContactPoint(index);
        point.m_combinedFriction = friction;
        point.m_combinedRestitution = restitution > 0 ? bounce_at(point, *a.rigid, *b.rigid, restitution) : 0;
    }
}

} // namespace troupe::physics
