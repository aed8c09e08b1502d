#pragma once

// What a script object has built, as plain data for a renderer. Every number in it is finite, and every index and
// range is within its buffer. What a `shared_ptr` points to never changes, and objects that share a geometry, material
// or image in JavaScript share it here.

#include "troupe/assets/image_data.hpp"
#include "troupe/base/math.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// Names a buffer or image, so that a renderer uploads it only when it has changed.
struct ObjectRevision {
    /// The same for every version of one buffer, and never that of another in the same system.
    std::uint64_t id = 0;
    /// Starts at 1.
    std::uint64_t version = 0;

    bool operator==(const ObjectRevision&) const = default;
};

/// A vertex or instance attribute. However the script stores it, here it is packed floats.
struct ObjectAttribute {
    ObjectRevision revision;
    /// The floats in one item.
    std::uint32_t width = 1;
    std::vector<float> values;

    [[nodiscard]] std::size_t count() const { return values.size() / width; }
};

struct ObjectIndices {
    ObjectRevision revision;
    std::vector<std::uint32_t> values;
};

/// Each attribute is null, or has an item of 2 to 4 floats for every position.
struct ObjectGeometry {
    std::shared_ptr<const ObjectAttribute> positions;
    std::shared_ptr<const ObjectAttribute> normals;
    std::shared_ptr<const ObjectAttribute> uvs;
    /// Linear, with or without alpha.
    std::shared_ptr<const ObjectAttribute> colors;
    /// Null if the positions are drawn in order.
    std::shared_ptr<const ObjectIndices> indices;

    bool operator==(const ObjectGeometry&) const = default;
};

struct ObjectTexture {
    enum class Wrap : std::uint8_t { Clamp, Repeat, Mirror };

    std::shared_ptr<const ImageData> image;
    /// Of the image.
    ObjectRevision revision;
    /// Two rows of three, which take (u, v, 1) to a place in the image, where (0, 0) is the start of the first row.
    /// It holds the texture's `offset`, `repeat`, `rotation`, `center` and `flipY`.
    std::array<float, 6> uv_transform{1, 0, 0, 0, 1, 0};
    Wrap wrap_u = Wrap::Clamp;
    Wrap wrap_v = Wrap::Clamp;
    bool is_srgb = false;
    /// Whether texels blend when they are enlarged.
    bool is_smooth = true;
    bool has_mipmaps = true;

    bool operator==(const ObjectTexture&) const = default;
};

/// Colours are linear. The fields mean what they do in three.js's `MeshStandardMaterial`.
struct ObjectMaterial {
    enum class Shading : std::uint8_t { Basic, Standard };
    enum class Side : std::uint8_t { Front, Back, Both };
    enum class Blending : std::uint8_t { Opaque, Alpha, Additive, Subtractive, Multiply };
    enum Map : std::uint8_t { Color, Emissive, Normal, Roughness, Metalness, Occlusion, Alpha, MapCount };

    Shading shading = Shading::Basic;
    Side side = Side::Front;
    Blending blending = Blending::Opaque;
    Vec3 color{1, 1, 1};
    /// With its intensity multiplied in.
    Vec3 emissive;
    float opacity = 1;
    float alpha_test = 0;
    float roughness = 1;
    float metalness = 0;
    std::array<float, 2> normal_scale{1, 1};
    /// For points: in metres if `size_attenuation` is set, and otherwise in pixels.
    float point_size = 1;
    bool size_attenuation = true;
    bool visible = true;
    bool vertex_colors = false;
    bool flat_shading = false;
    bool wireframe = false;
    bool depth_test = true;
    bool depth_write = true;
    /// Null where there is none, or its image has not loaded.
    std::array<std::shared_ptr<const ObjectTexture>, MapCount> maps;

    bool operator==(const ObjectMaterial&) const = default;
};

/// A range of a geometry's indices, or of its positions if it has none, with groups and the draw range applied.
struct ObjectDraw {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::shared_ptr<const ObjectMaterial> material;

    bool operator==(const ObjectDraw&) const = default;
};

struct ObjectInstances {
    std::uint32_t count = 0;
    /// Sixteen floats each, column by column, in the node's space.
    std::shared_ptr<const ObjectAttribute> matrices;
    /// Null, or a linear colour for each.
    std::shared_ptr<const ObjectAttribute> colors;

    bool operator==(const ObjectInstances&) const = default;
};

/// It stands at its node's origin. The units are three.js's.
struct ObjectLight {
    enum class Kind : std::uint8_t { Ambient, Hemisphere, Directional, Point, Spot };

    Kind kind = Kind::Ambient;
    Vec3 color{1, 1, 1};
    /// Of a hemisphere light.
    Vec3 ground_color;
    float intensity = 1;
    /// 0 means no end.
    float range = 0;
    float decay = 2;
    /// Of a spot light: from its axis to its edge in radians, and the part of that which fades.
    float angle = 0;
    float penumbra = 0;
    /// Where a directional or spot light points, in the entity's space.
    Vec3 target;

    bool operator==(const ObjectLight&) const = default;
};

struct ObjectNode {
    enum class Kind : std::uint8_t { Group, Mesh, LineStrip, LineLoop, LineSegments, Points, Sprite, Light };

    Kind kind = Kind::Group;
    std::string name;
    /// It comes before its children. Nothing for a child of the entity itself.
    std::optional<std::uint32_t> parent;
    /// From the node's space to the entity's, column by column.
    std::array<float, 16> matrix{};
    /// False if it or a node above it is hidden.
    bool visible = true;
    bool casts_shadow = false;
    bool receives_shadow = false;
    float render_order = 0;

    /// Null for a group or light.
    std::shared_ptr<const ObjectGeometry> geometry;
    std::vector<ObjectDraw> draws;
    std::optional<ObjectInstances> instances;
    std::optional<ObjectLight> light;
};

struct ObjectTree {
    std::vector<ObjectNode> nodes;
    /// Changes whenever anything in the tree does, and when the object is built again.
    std::uint64_t version = 0;
};

} // namespace troupe
