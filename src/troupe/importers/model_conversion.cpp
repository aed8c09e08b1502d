#include "troupe/importers/model_conversion.hpp"

#include "troupe/importers/gltf_repair.hpp"
#include "troupe/importers/image_loader.hpp"
#include "troupe/importers/model_curves.hpp"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include <set>
#include <span>

namespace troupe::importers {
namespace {

std::array<float, 4> plain_color(const aiColor4D& c) {
    return {c.r, c.g, c.b, c.a};
}

class Converter {
public:
    Converter(const aiScene& scene, ReadBeside read) : scene_(&scene), read_(read) {}

    ModelData convert() && {
        add_nodes();
        for (const aiMaterial* material : std::span{scene_->mMaterials, scene_->mNumMaterials}) add_material(*material);
        for (const aiMesh* mesh : std::span{scene_->mMeshes, scene_->mNumMeshes}) add_part(*mesh);
        for (const aiAnimation* clip : std::span{scene_->mAnimations, scene_->mNumAnimations}) add_clip(*clip);
        return std::move(model_);
    }

private:
    void add_nodes() {
        std::vector<std::pair<const aiNode*, std::optional<std::size_t>>> waiting;
        if (scene_->mRootNode != nullptr) waiting.emplace_back(scene_->mRootNode, std::nullopt);
        while (!waiting.empty()) {
            const auto [node, parent] = waiting.back();
            waiting.pop_back();
            aiVector3D scale;
            aiQuaternion rotation;
            aiVector3D translation;
            node->mTransformation.Decompose(scale, rotation, translation);
            const std::size_t index = model_.nodes.size();
            model_.nodes.push_back({std::string{name_before_repair(node->mName.C_Str())},
                                    parent,
                                    {plain(translation), plain(rotation), plain(scale)},
                                    {node->mMeshes, node->mMeshes + node->mNumMeshes}});
            nodes_by_name_.try_emplace(node->mName.C_Str(), index);
            for (const aiNode* child : std::span{node->mChildren, node->mNumChildren} | std::views::reverse) {
                waiting.emplace_back(child, index);
            }
        }
    }

    void add_material(const aiMaterial& given) {
        ModelMaterial material{.name = given.GetName().C_Str()};
        aiColor4D color{1, 1, 1, 1};
        if (given.Get(AI_MATKEY_BASE_COLOR, color) != AI_SUCCESS) given.Get(AI_MATKEY_COLOR_DIFFUSE, color);
        material.base_color = plain_color(color);
        aiColor3D emissive{0, 0, 0};
        given.Get(AI_MATKEY_COLOR_EMISSIVE, emissive);
        material.emissive = {emissive.r, emissive.g, emissive.b};
        given.Get(AI_MATKEY_METALLIC_FACTOR, material.metallic);
        given.Get(AI_MATKEY_ROUGHNESS_FACTOR, material.roughness);
        given.Get(AI_MATKEY_GLTF_ALPHACUTOFF, material.alpha_cutoff);
        given.Get(AI_MATKEY_TWOSIDED, material.double_sided);

        aiString text;
        if (given.Get(AI_MATKEY_GLTF_ALPHAMODE, text) == AI_SUCCESS) {
            if (text == aiString{"MASK"}) material.alpha = ModelMaterial::Alpha::Mask;
            if (text == aiString{"BLEND"}) material.alpha = ModelMaterial::Alpha::Blend;
        }
        if (given.GetTexture(aiTextureType_DIFFUSE, 0, &text) == AI_SUCCESS) {
            material.base_color_image = image_named(text.C_Str());
        }
        material.emissive_image = map_of(given, aiTextureType_EMISSIVE);
        material.normal_image = map_of(given, aiTextureType_NORMALS);
        material.metallic_roughness_image = map_of(given, aiTextureType_GLTF_METALLIC_ROUGHNESS);
        material.occlusion_image = map_of(given, aiTextureType_LIGHTMAP);
        // Without the map that says where it glows, it would glow all over.
        if (!material.emissive_image && given.GetTextureCount(aiTextureType_EMISSIVE) > 0) material.emissive = {};

        constexpr int nearest_filter = 9728;
        int filter = 0;
        given.Get(AI_MATKEY_GLTF_MAPPINGFILTER_MAG(aiTextureType_DIFFUSE, 0), filter);
        material.is_smooth = filter != nearest_filter;
        model_.materials.push_back(std::move(material));
    }

    /// Nothing for one that is laid out on a second set of texture coordinates, which a mesh does not keep.
    std::optional<std::size_t> map_of(const aiMaterial& given, aiTextureType kind) {
        aiString name;
        unsigned coordinates = 0;
        if (given.GetTexture(kind, 0, &name, nullptr, &coordinates) != AI_SUCCESS || coordinates != 0) return {};
        return image_named(name.C_Str());
    }

    std::optional<std::size_t> image_named(const std::string& name) {
        const auto [known, is_new] = images_by_name_.try_emplace(name);
        if (!is_new) return known->second;
        const aiTexture* embedded = scene_->GetEmbeddedTexture(name.c_str());
        // An embedded texture with no height is a whole file, and its width is its size.
        const bool is_file = embedded != nullptr && embedded->mHeight == 0;
        std::expected<ImageData, std::string> image =
            is_file ? decode_image({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth})
                    : read_(name).and_then(decode_image);
        if (image) {
            known->second = model_.images.size();
            model_.images.push_back(std::move(*image));
        } else {
            model_.warnings.push_back(std::format("the texture `{}` is left out: {}", name, image.error()));
        }
        return known->second;
    }

    void add_part(const aiMesh& given) {
        ModelPart& part = model_.parts.emplace_back();
        part.material = given.mMaterialIndex;
        MeshData& mesh = part.mesh;
        for (std::size_t vertex = 0; vertex < given.mNumVertices; ++vertex) {
            mesh.positions.push_back(plain(given.mVertices[vertex]));
            if (given.HasNormals()) {
                // assimp gives a triangle with no area a normal of NaNs.
                const Vec3 normal = plain(given.mNormals[vertex]);
                mesh.normals.push_back(is_finite(normal) ? normal : Vec3{0, 1, 0});
            }
            if (given.HasVertexColors(0)) mesh.colors.push_back(plain_color(given.mColors[0][vertex]));
            if (given.HasTextureCoords(0)) {
                mesh.uvs.push_back({given.mTextureCoords[0][vertex].x, given.mTextureCoords[0][vertex].y});
            }
        }
        for (const aiFace& face : std::span{given.mFaces, given.mNumFaces}) {
            if (face.mNumIndices == 3) mesh.indices.append_range(std::span{face.mIndices, 3});
        }
        if (!given.HasBones()) return;
        mesh.joints.resize(mesh.positions.size());
        mesh.weights.resize(mesh.positions.size());
        for (const aiBone* bone : std::span{given.mBones, given.mNumBones}) add_joint(part, *bone);
    }

    void add_joint(ModelPart& part, const aiBone& bone) const {
        const auto node = nodes_by_name_.find(bone.mName.C_Str());
        if (node == nodes_by_name_.end()) return;
        const auto index = static_cast<std::uint16_t>(part.joints.size());
        ModelJoint& joint = part.joints.emplace_back(node->second);
        for (unsigned at = 0; at < joint.inverse_bind.size(); ++at) {
            joint.inverse_bind[at] = bone.mOffsetMatrix[at % 4][at / 4];
        }
        for (const aiVertexWeight& given : std::span{bone.mWeights, bone.mNumWeights}) {
            std::array<float, 4>& weights = part.mesh.weights.at(given.mVertexId);
            const auto free = static_cast<std::size_t>(std::ranges::find(weights, 0.0F) - weights.begin());
            if (free == weights.size()) continue;
            weights[free] = given.mWeight;
            part.mesh.joints[given.mVertexId][free] = index;
        }
    }

    void add_clip(const aiAnimation& given) {
        // What assimp's documentation says to assume.
        constexpr double usual_ticks = 25;
        const double ticks = given.mTicksPerSecond > 0 ? given.mTicksPerSecond : usual_ticks;
        ModelClip clip{.name = given.mName.C_Str(), .seconds = static_cast<float>(given.mDuration / ticks)};
        if (clip.name.empty()) clip.name = "clip" + std::to_string(model_.clips.size());
        while (!clip_names_.insert(clip.name).second) clip.name += std::format("_{}", model_.clips.size());

        for (const aiNodeAnim* channel : std::span{given.mChannels, given.mNumChannels}) {
            const auto node = nodes_by_name_.find(channel->mNodeName.C_Str());
            if (node == nodes_by_name_.end()) continue;
            clip.tracks.push_back(convert_track(*channel, ticks, model_.nodes[node->second].transform));
            clip.tracks.back().node = node->second;
        }
        // assimp lists the channels in the order of a hash table.
        std::ranges::stable_sort(clip.tracks, {}, &ModelTrack::node);
        model_.clips.push_back(std::move(clip));
    }

    const aiScene* scene_;
    ReadBeside read_;
    ModelData model_;
    /// assimp names the node of a joint or channel. Outside glTF, of several with one name the first gets them all.
    std::map<std::string, std::size_t> nodes_by_name_;
    std::map<std::string, std::optional<std::size_t>> images_by_name_;
    std::set<std::string> clip_names_;
};

} // namespace

ModelData convert_model(const aiScene& scene, ReadBeside read) {
    return Converter{scene, read}.convert();
}

} // namespace troupe::importers
