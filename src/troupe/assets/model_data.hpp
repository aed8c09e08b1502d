#pragma once

// A model file as plain data. Every index in it is in range, and every number finite.

#include "troupe/assets/image_data.hpp"
#include "troupe/assets/mesh_data.hpp"
#include "troupe/base/math.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

struct ModelMaterial {
    enum class Alpha : std::uint8_t { Opaque, Mask, Blend };

    std::string name;
    /// Linear, as is `emissive`.
    std::array<float, 4> base_color{1, 1, 1, 1};
    Vec3 emissive;
    float metallic = 0;
    float roughness = 1;
    /// An index into `ModelData::images`.
    std::optional<std::size_t> base_color_image;
    Alpha alpha = Alpha::Opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    /// More indices, for maps as glTF defines them. Only the first is in sRGB.
    std::optional<std::size_t> emissive_image;
    std::optional<std::size_t> normal_image;
    std::optional<std::size_t> metallic_roughness_image;
    std::optional<std::size_t> occlusion_image;
    /// Whether the texels of its images blend when they are enlarged.
    bool is_smooth = true;
};

struct ModelJoint {
    std::size_t node = 0;
    /// From the mesh's space to the joint's, column by column.
    std::array<float, 16> inverse_bind{};
};

/// Triangles that share a material.
struct ModelPart {
    MeshData mesh;
    std::size_t material = 0;
    /// Empty unless it is skinned.
    std::vector<ModelJoint> joints;
};

struct ModelNode {
    std::string name;
    /// It comes before its children.
    std::optional<std::size_t> parent;
    Transform transform;
    std::vector<std::size_t> parts;
};

/// One value over time. It has no keys if the clip leaves that value alone.
template <class T>
struct ModelCurve {
    /// In seconds; none is before the one ahead of it.
    std::vector<float> times;
    std::vector<T> values;
    /// Each value holds until the next key, instead of blending into it.
    bool steps = false;
};

struct ModelTrack {
    std::size_t node = 0;
    ModelCurve<Vec3> translation;
    ModelCurve<Quat> rotation;
    ModelCurve<Vec3> scale;
};

struct ModelClip {
    /// Never empty, and not that of another clip of the model.
    std::string name;
    float seconds = 0;
    std::vector<ModelTrack> tracks;
};

struct ModelData {
    std::vector<ModelNode> nodes;
    std::vector<ModelPart> parts;
    std::vector<ModelMaterial> materials;
    std::vector<ImageData> images;
    std::vector<ModelClip> clips;
    /// What could not be read but did not spoil the rest, such as a texture: for whoever draws the model to report.
    std::vector<std::string> warnings;
};

/// The positions and indices of all its parts as one mesh, where its nodes put them at rest.
[[nodiscard]] MeshData merged_triangles(const ModelData& model);

} // namespace troupe
