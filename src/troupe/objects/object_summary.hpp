#pragma once

#include "troupe/assets/object_tree.hpp"
#include "troupe/base/math.hpp"
#include "troupe/base/space.hpp"

#include <cstdint>
#include <optional>

namespace troupe {

/// The size of a tree, with hidden nodes and whatever a draw range leaves out. An instanced mesh is one mesh, whose
/// vertices and triangles count once for each instance.
struct ObjectSummary {
    struct Bounds {
        Vec3 min;
        Vec3 max;
    };

    /// Nodes of each kind.
    std::uint64_t meshes = 0;
    std::uint64_t lines = 0;
    std::uint64_t points = 0;
    std::uint64_t lights = 0;
    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
    /// Encloses every vertex; nothing if there is none. Past 20 million vertices it may be wider than it need be.
    std::optional<Bounds> bounds;
};

/// `space` is the entity's.
[[nodiscard]] ObjectSummary summarize(const ObjectTree& tree, const Space& space = {});

} // namespace troupe
