#pragma once

// What is changed in the contacts that Bullet finds, before it solves them.

class btCollisionDispatcher;
class btPersistentManifold;
struct btBroadphasePair;
struct btDispatcherInfo;

namespace troupe::physics {

/// Bullet's near callback. It keeps bodies from tripping on the seams of a floor, and gives each contact point, as its
/// part ids, the places of the two colliders among their actors' parts.
void find_contacts(btBroadphasePair& pair, btCollisionDispatcher& dispatcher, const btDispatcherInfo& info);

/// Sets friction and restitution from the colliders. Bullet would multiply them, so that no ball bounced on a plain
/// floor.
void apply_materials(btPersistentManifold& manifold);

} // namespace troupe::physics
