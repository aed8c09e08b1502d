#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/base/math.hpp"

#include <array>

namespace troupe {
class WorldContext;
}

namespace troupe::api {

/// An entity's own space, as seen from the world. It is kept as axes, since a turn under an uneven scale is no
/// `Transform`. The default is the world's own.
class Space {
public:
    /// That of an entity which has this space as its parent's.
    [[nodiscard]] Space child(const Transform& local) const;
    [[nodiscard]] Vec3 to_world(Vec3 point) const;

private:
    using Column = std::array<double, 3>;

    [[nodiscard]] Column turned(const Column& offset) const;

    std::array<Column, 3> axes_{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Column origin_{};
};

/// The space that the entity's transform is in. Charges for each ancestor.
[[nodiscard]] Space parent_space(const WorldContext& world, Entity entity);

} // namespace troupe::api
