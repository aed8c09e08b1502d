#pragma once

#include "troupe/physics/actor.hpp"
#include "troupe/physics/collider_index.hpp"

#include <span>

namespace troupe::physics {

/// Corrects where Bullet's step has put the dynamic bodies that are awake. One in free flight is put on its true arc,
/// and any is stopped at the first thing in its way, so that it neither sinks in nor passes through. The next step then
/// finds that contact. Bullet's own continuous collision sweeps only a sphere, and loses the bounce.
///
/// `index` must have them where they were before the step.
void finish_flights(std::span<Actor* const> awake, ColliderIndex& index);

} // namespace troupe::physics
