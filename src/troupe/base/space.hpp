#pragma once

#include "troupe/base/math.hpp"

#include <array>
#include <optional>

namespace troupe {

/// An entity's own space, as seen from the world. It is kept as axes, since a turn under an uneven scale is no
/// `Transform`. The default is the world's own.
class Space {
public:
    /// That of an entity which has this space as its parent's.
    [[nodiscard]] Space child(const Transform& local) const;

    [[nodiscard]] Vec3 to_world(Vec3 point) const;
    /// Turns and scales, but does not move.
    [[nodiscard]] Vec3 offset_to_world(Vec3 offset) const;
    /// Nothing if the space is flat, or a part would not be finite.
    [[nodiscard]] std::optional<Vec3> to_local(Vec3 point) const;

    [[nodiscard]] Vec3 origin() const;
    /// The lengths of its axes.
    [[nodiscard]] Vec3 scale() const;
    /// Whether it turns triangles inside out.
    [[nodiscard]] bool is_mirrored() const;

    bool operator==(const Space&) const = default;

private:
    using Column = std::array<double, 3>;

    [[nodiscard]] Column turned(const Column& offset) const;

    std::array<Column, 3> axes_{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Column origin_{};
};

} // namespace troupe
