#pragma once

#include "troupe/base/math.hpp"
#include "troupe/world/components.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace troupe {

/// Triangles, anticlockwise as seen from outside. Each list but `indices` is empty or has an item for each position.
struct MeshData {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    /// (0, 0) is the top left of an image, as in glTF.
    std::vector<std::array<float, 2>> uvs;
    /// Linear red, green, blue and alpha.
    std::vector<std::array<float, 4>> colors;
    /// Indices into `ModelPart::joints`, and how much each counts.
    std::vector<std::array<std::uint16_t, 4>> joints;
    std::vector<std::array<float, 4>> weights;
    /// Three for each triangle.
    std::vector<std::uint32_t> indices;

    bool operator==(const MeshData&) const = default;
};

inline constexpr std::uint32_t usual_segments = 24;

/// A built-in shape, about the origin with +Y up. Each fills a cube of one metre, but the plane has no height, the
/// capsule is two metres tall, and the torus a quarter of one. A circle has `segments` sides: a multiple of 4.
[[nodiscard]] MeshData shape_mesh(Shape shape, std::uint32_t segments = usual_segments);

/// A capsule along Y, `height` from tip to tip. It is a sphere if that is no more than its width.
[[nodiscard]] MeshData capsule_mesh(float radius, float height, std::uint32_t segments = usual_segments);

} // namespace troupe
