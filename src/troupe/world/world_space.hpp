#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/base/math.hpp"
#include "troupe/base/space.hpp"

#include <cstddef>

namespace troupe {

class Scene;

/// Where an entity's ancestors put it.
struct ParentFrame {
    /// The space that its transform is in.
    Space space;
    /// The product of their rotations, of unit length.
    Quat rotation;
    std::size_t ancestors = 0;

    /// The frame that an entity with this transform gives its children.
    [[nodiscard]] ParentFrame child(const Transform& local) const;
    /// The `rotation` of that frame alone.
    [[nodiscard]] Quat rotation_of(const Transform& local) const;
};

/// The world's own for a root, and for an entity that is not alive. It allocates nothing for those.
[[nodiscard]] ParentFrame parent_frame(const Scene& scene, Entity entity);

} // namespace troupe
