#pragma once

#include "troupe/base/math.hpp"

#include <optional>

namespace troupe::animation {

/// Moves an entity as a clip moves the root node of its model, from wherever the entity has been put. The model, with
/// that node at rest, then looks as it would have with the node moved.
class RootMotion {
public:
    /// The entity's next transform, given the one that it has. It is not finite if the numbers overflow.
    [[nodiscard]] Transform follow(const Transform& entity, const Transform& rest, const Transform& node);

private:
    /// Where the entity would be with the node at rest. It is kept, since working it out anew would drift.
    Transform placement_;
    std::optional<Transform> last_;
};

} // namespace troupe::animation
