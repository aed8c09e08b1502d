#pragma once

#include "troupe/base/entity.hpp"

#include <unordered_set>

namespace troupe {

/// What physics and navigation, which do not know each other, must know of each other's entities. A resource of
/// `ColliderModule`.
struct Characters {
    /// Those that have a `NavAgent`. They do not push controllers.
    std::unordered_set<Entity> agents;
    /// Those that `move_controller` has moved. The colliders under them are not baked.
    std::unordered_set<Entity> controllers;
};

} // namespace troupe
