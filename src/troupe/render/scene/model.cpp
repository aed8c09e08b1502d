#include "troupe/render/scene/model.hpp"

#include <algorithm>
#include <numeric>

namespace troupe::rendering {
namespace {

/// One for each image, which a material copies and says how to read.
using ModelTextures = std::vector<ObjectTexture>;

ModelTextures textures_of(const std::shared_ptr<const ModelData>& model, RevisionSource& revisions) {
    ModelTextures textures;
    for (const ImageData& image : model->images) {
        // An owner of its own, since the asset server keeps the model after the last entity has let it go.
        const auto owner = std::make_shared<std::shared_ptr<const ModelData>>(model);
        textures.push_back({.image = {owner, &image},
                            .revision = revisions.next(),
                            .wrap_u = ObjectTexture::Wrap::Repeat,
                            .wrap_v = ObjectTexture::Wrap::Repeat});
    }
    return textures;
}

std::shared_ptr<const ObjectMaterial> material_of(const ModelMaterial& given, const ModelTextures& textures) {
    using Alpha = ModelMaterial::Alpha;
    ObjectMaterial material{
        .shading = ObjectMaterial::Shading::Standard,
        .side = given.double_sided ? ObjectMaterial::Side::Both : ObjectMaterial::Side::Front,
        .blending = given.alpha == Alpha::Blend ? ObjectMaterial::Blending::Alpha : ObjectMaterial::Blending::Opaque,
        .color = {given.base_color[0], given.base_color[1], given.base_color[2]},
        .emissive = given.emissive,
        .opacity = given.alpha == Alpha::Opaque ? 1 : given.base_color[3],
        .alpha_test = given.alpha == Alpha::Mask ? given.alpha_cutoff : 0,
        .roughness = given.roughness,
        .metalness = given.metallic,
        // A normal map's green points up the image, and v runs down it.
        .normal_scale = {1, -1},
        .vertex_colors = true,
        .depth_write = given.alpha != Alpha::Blend,
    };
    for (const auto& [map, image] : {std::pair{ObjectMaterial::Color, given.base_color_image},
                                     {ObjectMaterial::Emissive, given.emissive_image},
                                     {ObjectMaterial::Normal, given.normal_image},
                                     {ObjectMaterial::Roughness, given.metallic_roughness_image},
                                     {ObjectMaterial::Metalness, given.metallic_roughness_image},
                                     {ObjectMaterial::Occlusion, given.occlusion_image}}) {
        if (!image) continue;
        ObjectTexture texture = textures[*image];
        texture.is_srgb = map == ObjectMaterial::Color || map == ObjectMaterial::Emissive;
        texture.is_smooth = given.is_smooth;
        material.maps[map] = std::make_shared<const ObjectTexture>(std::move(texture));
    }
    return std::make_shared<const ObjectMaterial>(std::move(material));
}

} // namespace

Model::Model(std::shared_ptr<const ModelData> data, RevisionSource& revisions) : data_(std::move(data)) {
    const ModelTextures textures = textures_of(data_, revisions);
    std::vector<std::shared_ptr<const ObjectMaterial>> materials;
    materials.reserve(data_->materials.size());
    for (const ModelMaterial& material : data_->materials) materials.push_back(material_of(material, textures));
    for (const ModelPart& given : data_->parts) {
        Part& part = parts_.emplace_back(Mesh{given.mesh, materials[given.material], revisions});
        if (!given.joints.empty() && !given.mesh.joints.empty()) add_skin(part, given, revisions);
    }
    place_nodes({}, resting_);
}

void Model::add_skin(Part& part, const ModelPart& given, RevisionSource& revisions) {
    const std::size_t still = given.joints.size();
    part.joint_bounds.resize(still + 1);
    std::vector<float> joints;
    std::vector<float> weights;
    for (std::size_t vertex = 0; vertex < given.mesh.positions.size(); ++vertex) {
        std::array<float, 4> shares = given.mesh.weights[vertex];
        for (float& share : shares) share = std::clamp(share, 0.0F, farthest);
        const float total = std::reduce(shares.begin(), shares.end());
        for (std::size_t slot = 0; slot < shares.size(); ++slot) {
            const std::size_t joint = total > 0 ? given.mesh.joints[vertex][slot] : still;
            const float weight = total > 0 ? shares[slot] / total : 0.25F;
            joints.push_back(static_cast<float>(joint));
            weights.push_back(weight);
            if (weight > 0) part.joint_bounds[joint].add(to_glm(given.mesh.positions[vertex]));
        }
    }
    part.skin = {std::make_shared<const ObjectAttribute>(revisions.next(), 4, std::move(joints)),
                 std::make_shared<const ObjectAttribute>(revisions.next(), 4, std::move(weights))};
}

void Model::place_nodes(std::span<const Transform> pose, std::vector<Affine>& spaces) const {
    spaces.clear();
    for (const ModelNode& node : data_->nodes) {
        const Affine local = affine_of(pose.empty() ? node.transform : pose[spaces.size()]);
        spaces.push_back(node.parent ? composed(spaces[*node.parent], local) : local);
    }
}

bool Model::bend(Piece& piece, std::size_t index, std::span<const Affine> spaces) {
    joints_.clear();
    for (const ModelJoint& joint : data_->parts[index].joints) {
        joints_.push_back(composed(spaces[joint.node], affine_of(joint.inverse_bind.data())));
        if (!is_drawable(joints_.back())) return false;
    }
    joints_.emplace_back(1.0F);

    const Part& part = parts_[index];
    piece.skin = &part.skin;
    piece.pose = joints_;
    piece.bounds = {};
    for (std::size_t joint = 0; joint < joints_.size(); ++joint) {
        if (!part.joint_bounds[joint].is_empty()) piece.bounds.add(part.joint_bounds[joint].in(joints_[joint]));
    }
    return true;
}

bool Model::each_piece(std::span<const Transform> pose, FunctionRef<void(const Piece&, const Affine&)> visit) {
    const bool is_posed = pose.size() == data_->nodes.size();
    if (is_posed) place_nodes(pose, posed_);
    const std::span<const Affine> spaces = is_posed ? posed_ : resting_;
    bool is_whole = true;
    for (std::size_t node = 0; node < spaces.size(); ++node) {
        for (const std::size_t index : data_->nodes[node].parts) {
            Piece piece = parts_[index].mesh.piece();
            if (piece.draw->count == 0) continue;
            if (!parts_[index].skin.joints) {
                visit(piece, spaces[node]);
            } else if (bend(piece, index, spaces)) {
                // Its joints alone place a skinned part.
                visit(piece, Affine{1});
            } else {
                is_whole = false;
            }
        }
    }
    return is_whole;
}

} // namespace troupe::rendering
