#pragma once

#include "troupe/base/math.hpp"

#include <variant>

namespace troupe {
namespace detail {

/// Not nested: inside `Collider`, Clang cannot yet see its default, and takes the variant to have none.
struct ColliderBox {
    Vec3 half_extents{0.5F, 0.5F, 0.5F};

    bool operator==(const ColliderBox&) const = default;
};

} // namespace detail

/// A shape about the entity's origin, which its transform and its ancestors' move, turn and scale.
struct Collider {
    using Box = detail::ColliderBox;
    struct Sphere {
        float radius = 0.5F;

        bool operator==(const Sphere&) const = default;
    };
    /// Along Y.
    struct Capsule {
        float radius = 0.5F;
        /// From tip to tip. It is a sphere if this is no more than its width.
        float height = 2;

        bool operator==(const Capsule&) const = default;
    };
    /// What the entity's `MeshRenderer` draws.
    struct Mesh {
        bool operator==(const Mesh&) const = default;
    };

    std::variant<Box, Sphere, Capsule, Mesh> shape;
    /// It reports overlaps, and stops nothing.
    bool sensor = false;
    float friction = 0.5F;
    float restitution = 0;

    bool operator==(const Collider&) const = default;
};

} // namespace troupe
