#pragma once

#include "troupe/world/components.hpp"
#include "troupe/world/scene.hpp"

namespace troupe {

/// False if the entity or an ancestor is hidden, or the entity has been despawned.
[[nodiscard]] inline bool is_visible_in_tree(const Scene& scene, Entity entity) {
    for (; entity; entity = scene.parent_of(entity)) {
        if (const Node* node = scene.get<Node>(entity); node == nullptr || !node->visible) return false;
    }
    return true;
}

} // namespace troupe
