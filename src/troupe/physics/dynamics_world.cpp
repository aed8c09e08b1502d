#include "troupe/physics/dynamics_world.hpp"

#include "troupe/physics/narrow_phase.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <algorithm>

namespace troupe::physics {
namespace {

/// How often the solver goes over an island: this many times shared among its bodies, but no fewer than the least.
constexpr int turns_in_all = 100;
constexpr int least_turns = 10;
constexpr int walls = btBroadphaseProxy::StaticFilter;
constexpr int dynamic_bodies = btBroadphaseProxy::DefaultFilter;

/// An actor that is being removed has no user pointer.
bool is_leaving(const btCollisionObject* object) {
    return object->getUserPointer() == nullptr;
}

/// Bullet walks all pairs twice for each object that it removes. Here `drop_leaving` has been there already.
class PairCache final : public btHashedOverlappingPairCache {
public:
    void cleanProxyFromPairs(btBroadphaseProxy* /*proxy*/, btDispatcher* /*dispatcher*/) override {}
    void removeOverlappingPairsContainingProxy(btBroadphaseProxy* /*proxy*/, btDispatcher* /*dispatcher*/) override {}

    void drop_leaving(btDispatcher& dispatcher) {
        struct Leaving final : btOverlapCallback {
            bool processOverlap(btBroadphasePair& pair) override {
                return is_leaving(static_cast<btCollisionObject*>(pair.m_pProxy0->m_clientObject)) ||
                       is_leaving(static_cast<btCollisionObject*>(pair.m_pProxy1->m_clientObject));
            }
        } leaving;
        processAllOverlappingPairs(&leaving, &dispatcher);
    }
};

/// Works longer on a small island, where an error shows and is cheap to mend. Ten turns leave a box that lands flat
/// with a spin.
class Solver final : public btSequentialImpulseConstraintSolver {
public:
    btScalar solveGroup(btCollisionObject** bodies, int body_count, btPersistentManifold** manifolds,
                        int manifold_count, btTypedConstraint** joints, int joint_count,
                        const btContactSolverInfo& usual, btIDebugDraw* drawer, btDispatcher* dispatcher) override {
        btContactSolverInfo info = usual;
        info.m_numIterations = std::max(turns_in_all / std::max(body_count, 1), least_turns);
        return btSequentialImpulseConstraintSolver::solveGroup(bodies, body_count, manifolds, manifold_count, joints,
                                                               joint_count, info, drawer, dispatcher);
    }
};

class World final : public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

    void solveConstraints(btContactSolverInfo& info) override {
        for (int index = 0; index < m_dispatcher1->getNumManifolds(); ++index) {
            apply_materials(*m_dispatcher1->getManifoldByIndexInternal(index));
        }
        btDiscreteDynamicsWorld::solveConstraints(info);
    }

    void drop_leaving() {
        int kept = 0;
        for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
            if (!is_leaving(m_nonStaticRigidBodies[index]))
                m_nonStaticRigidBodies[kept++] = m_nonStaticRigidBodies[index];
        }
        m_nonStaticRigidBodies.resize(kept);
    }

private:
    // `Simulation` gives walls their velocities, and stops fast bodies.
    void saveKinematicState(btScalar /*seconds*/) override {}
    void createPredictiveContacts(btScalar /*seconds*/) override {}
};

struct Waker final : btBroadphaseAabbCallback {
    bool process(const btBroadphaseProxy* proxy) override {
        static_cast<const btCollisionObject*>(proxy->m_clientObject)->activate();
        return true;
    }
};

} // namespace

struct DynamicsWorld::State {
    btDefaultCollisionConfiguration configuration;
    btGjkEpaPenetrationDepthSolver depths;
    btConvexConvexAlgorithm::CreateFunc flat_contacts{&depths};
    btCollisionDispatcher dispatcher{&configuration};
    PairCache pairs;
    btDbvtBroadphase broadphase{&pairs};
    Solver solver;
    World world{&dispatcher, &broadphase, &solver, &configuration};
};

DynamicsWorld::DynamicsWorld() : state_(std::make_unique<State>()) {
    // But for two boxes Bullet finds one contact a step, so a flat face would land on a point and tip over.
    state_->flat_contacts.m_numPerturbationIterations = 4;
    state_->flat_contacts.m_minimumPointsPerturbationThreshold = 4;
    for (const int a : {BOX_SHAPE_PROXYTYPE, CONVEX_HULL_SHAPE_PROXYTYPE}) {
        for (const int b : {BOX_SHAPE_PROXYTYPE, CONVEX_HULL_SHAPE_PROXYTYPE, TRIANGLE_SHAPE_PROXYTYPE}) {
            if (a == BOX_SHAPE_PROXYTYPE && b == BOX_SHAPE_PROXYTYPE) continue;
            state_->dispatcher.registerCollisionCreateFunc(a, b, &state_->flat_contacts);
        }
    }
    state_->dispatcher.setNearCallback(find_contacts);

    World& world = state_->world;
    world.setForceUpdateAllAabbs(false);
    world.getDispatchInfo().m_useContinuous = false;
    btContactSolverInfo& solving = world.getSolverInfo();
    solving.m_minimumSolverBatchSize = 1;
    solving.m_leastSquaresResidualThreshold = 1e-12;
    // With less than the whole of the last step's impulses, a stack sways until it falls.
    solving.m_warmstartingFactor = 1;
    // Overlaps are undone without adding speed, so that nothing hops on landing.
    solving.m_splitImpulsePenetrationThreshold = 0;
    solving.m_splitImpulseTurnErp = 1;
    solving.m_restitutionVelocityThreshold = 0;
}

DynamicsWorld::~DynamicsWorld() {
    btCollisionObjectArray& objects = state_->world.getCollisionObjectArray();
    for (int index = 0; index < objects.size(); ++index) objects[index]->setUserPointer(nullptr);
    state_->pairs.drop_leaving(state_->dispatcher);
}

void DynamicsWorld::add(Actor& actor) {
    btRigidBody& rigid = *actor.rigid;
    if (rigid.isStaticObject()) {
        rigid.forceActivationState(ISLAND_SLEEPING);
        state_->world.addCollisionObject(&rigid, walls, dynamic_bodies);
        wake_around(actor);
    } else {
        state_->world.addRigidBody(&rigid, dynamic_bodies, actor.parts.empty() ? 0 : walls | dynamic_bodies);
    }
}

void DynamicsWorld::remove(std::span<Actor* const> actors) {
    if (actors.empty()) return;
    for (Actor* actor : actors) actor->rigid->setUserPointer(nullptr);
    state_->pairs.drop_leaving(state_->dispatcher);
    state_->world.drop_leaving();
    for (Actor* actor : actors) {
        wake_around(*actor);
        state_->world.btCollisionWorld::removeCollisionObject(&*actor->rigid);
    }
}

void DynamicsWorld::move(Actor& actor, const btTransform& centre) {
    wake_around(actor);
    actor.rigid->setCenterOfMassTransform(centre);
    state_->world.updateSingleAabb(&*actor.rigid);
    wake_around(actor);
}

void DynamicsWorld::wake_around(const Actor& actor) {
    if (actor.parts.empty() || state_->world.getNonStaticRigidBodies().size() == 0) return;
    const btBroadphaseProxy& proxy = *actor.rigid->getBroadphaseHandle();
    Waker waker;
    state_->broadphase.aabbTest(proxy.m_aabbMin, proxy.m_aabbMax, waker);
}

void DynamicsWorld::step() {
    if (state_->world.getNonStaticRigidBodies().size() != 0) state_->world.stepSimulation(step_seconds, 0);
}

void DynamicsWorld::for_each_contact(FunctionRef<void(const ContactPoint&)> visit) {
    for (int each = 0; each < state_->dispatcher.getNumManifolds(); ++each) {
        const btPersistentManifold& manifold = *state_->dispatcher.getManifoldByIndexInternal(each);
        if (manifold.getNumContacts() == 0) continue;
        const Actor& a = Actor::of(manifold.getBody0());
        const Actor& b = Actor::of(manifold.getBody1());
        if (!a.owner->is_moved && !b.owner->is_moved) continue;
        for (int index = 0; index < manifold.getNumContacts(); ++index) {
            const btManifoldPoint& point = manifold.getContactPoint(index);
            if (point.getDistance() > touching_distance && point.getAppliedImpulse() <= 0) continue;
            visit({{&a, &b},
                   {a.parts[point.m_partId0].body, b.parts[point.m_partId1].body},
                   point.m_normalWorldOnB,
                   point.m_positionWorldOnB});
        }
    }
}

} // namespace troupe::physics
