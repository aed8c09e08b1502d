#include "troupe/baked/model_faults.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace troupe::baked {
namespace {

/// A few nodes can each place one large part, and what merges or draws them pays for every copy.
constexpr std::size_t most_triangles = 20'000'000;

template <class T>
bool all_finite(const T& value) {
    if constexpr (std::ranges::range<T>) {
        return std::ranges::all_of(value, [](const auto& item) { return all_finite(item); });
    } else if constexpr (std::floating_point<T>) {
        return std::isfinite(value);
    } else {
        return is_finite(value);
    }
}

template <class Indices>
bool all_below(const Indices& indices, std::size_t count) {
    return std::ranges::all_of(indices, [&](std::size_t index) { return index < count; });
}

bool is_sound(const ModelPart& part, const ModelData& model) {
    const auto& [positions, normals, uvs, colors, joints, weights, indices] = part.mesh;
    const auto fits = [&](const auto& list) { return list.empty() || list.size() == positions.size(); };
    const auto is_joint = [&](const ModelJoint& joint) {
        return joint.node < model.nodes.size() && all_finite(joint.inverse_bind);
    };
    return fits(normals) && fits(uvs) && fits(colors) && fits(joints) && fits(weights) && all_finite(positions) &&
           all_finite(normals) && all_finite(uvs) && all_finite(colors) && all_finite(weights) &&
           indices.size() % 3 == 0 && all_below(indices, positions.size()) && part.material < model.materials.size() &&
           all_below(joints | std::views::join, part.joints.size()) && std::ranges::all_of(part.joints, is_joint);
}

bool is_sound(const ModelMaterial& material, const ModelData& model) {
    const std::array images{material.base_color_image, material.emissive_image, material.normal_image,
                            material.metallic_roughness_image, material.occlusion_image};
    return all_finite(material.base_color) && all_finite(material.emissive) &&
           all_finite(std::array{material.metallic, material.roughness, material.alpha_cutoff}) &&
           std::ranges::all_of(images, [&](const auto& image) { return !image || *image < model.images.size(); });
}

bool is_sound(const ModelClip& clip, const ModelData& model) {
    const auto is_curve = [](const auto& curve) {
        return curve.times.size() == curve.values.size() && all_finite(curve.times) && all_finite(curve.values) &&
               std::ranges::is_sorted(curve.times);
    };
    return all_finite(clip.seconds) && clip.seconds >= 0 && std::ranges::all_of(clip.tracks, [&](const auto& track) {
               return track.node < model.nodes.size() && is_curve(track.translation) && is_curve(track.rotation) &&
                      is_curve(track.scale);
           });
}

} // namespace

bool is_whole(const ImageData& image) {
    return image.rgba.size() % 4 == 0 && image.rgba.size() / 4 == std::uint64_t{image.width} * image.height;
}

std::optional<std::string> fault_in(const ModelData& model) {
    constexpr std::string_view damage = "has a NaN, an infinity or an index out of range";
    std::uint64_t triangles = 0;
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        const bool follows_parent = !node.parent || *node.parent < index;
        if (!follows_parent || !is_finite(node.transform) || !all_below(node.parts, model.parts.size())) {
            return std::format("the node `{}` {}", node.name, damage);
        }
        for (const std::size_t part : node.parts) {
            const MeshData& mesh = model.parts[part].mesh;
            triangles += std::max(mesh.indices.size(), mesh.positions.size()) / 3;
        }
    }
    if (triangles > most_triangles)
        return std::format("it has {} triangles, and the limit is {}", triangles, most_triangles);
    for (std::size_t index = 0; index < model.parts.size(); ++index) {
        if (!is_sound(model.parts[index], model)) return std::format("mesh {} {}", index, damage);
    }
    for (const ModelMaterial& material : model.materials) {
        if (!is_sound(material, model)) return std::format("the material `{}` {}", material.name, damage);
    }
    for (const ImageData& image : model.images) {
        if (!is_whole(image)) return "a texture is cut short";
    }
    for (const ModelClip& clip : model.clips) {
        if (!is_sound(clip, model)) {
            return std::format("the clip `{}` has a NaN, an infinity or keys out of order", clip.name);
        }
    }
    return std::nullopt;
}

} // namespace troupe::baked
