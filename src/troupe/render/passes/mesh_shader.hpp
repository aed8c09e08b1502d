#pragma once

#include "troupe/assets/object_tree.hpp"
#include "troupe/render/gl/shaders.hpp"

#include <cstdint>

namespace troupe::rendering::mesh_shader {

/// The bits of a variant. The lowest say which of `ObjectMaterial::maps` it reads.
enum Option : std::uint32_t {
    HasUvs = 1U << ObjectMaterial::MapCount,
    HasColors = HasUvs << 1U,
    Skinned = HasUvs << 2U,
    Sprite = HasUvs << 3U,
    Points = HasUvs << 4U,
    Cutout = HasUvs << 5U,
    /// Only where it is matters: for a shadow or an outline.
    Silhouette = HasUvs << 6U,
    Lit = HasUvs << 7U,
    /// It takes its normals from its triangles.
    Flat = HasUvs << 8U,
    Shadowed = HasUvs << 9U,
    Lamps = HasUvs << 10U,
    Foggy = HasUvs << 11U,
};

enum Attribute : std::uint8_t {
    Position,
    Normal,
    Uv,
    Color,
    Joints,
    Weights,
    Space,
    InstanceTint = Space + 3,
    FirstJoint
};

/// The maps have the units below these.
enum Unit : std::uint8_t { JointUnit = ObjectMaterial::MapCount, ShadowUnit };

/// Each takes three texels.
inline constexpr std::size_t joints_per_row = 512;

[[nodiscard]] const ShaderSource& source();

} // namespace troupe::rendering::mesh_shader
