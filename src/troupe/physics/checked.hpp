#pragma once

// Each gives the component with numbers that are safe to simulate, and warns of any that it had to change.

#include "troupe/colliders/collider.hpp"
#include "troupe/colliders/rigid_body.hpp"

#include <string_view>

namespace troupe {
class App;
class WarnOnce;
} // namespace troupe

namespace troupe::physics {

[[nodiscard]] RigidBody checked(RigidBody body, std::string_view entity, WarnOnce& warnings);
/// Its shape is left to `ColliderShapes`.
[[nodiscard]] Collider checked(Collider collider, std::string_view entity, WarnOnce& warnings);

/// Has a check find such numbers where they are written.
void add_component_checks(App& app);

} // namespace troupe::physics
