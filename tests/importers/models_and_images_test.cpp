#include "support/gltf.hpp"
#include "support/temp_folder.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/assets/model_data.hpp"
#include "troupe/base/file.hpp"
#include "troupe/importers/child_process.hpp"
#include "troupe/importers/importers_module.hpp"
#include "troupe/importers/model_bytes.hpp"

#include <SDL3/SDL_surface.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <turbojpeg.h>

#include <csignal>
#include <limits>
#include <random>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr std::string_view one_triangle = R"("scenes": [{"nodes": [0]}],
"nodes": [{"name": "Base", "translation": [0, 5, 0], "children": [1]}, {"name": "Sail", "mesh": 0, "scale": [2, 2, 2]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}])";
constexpr std::string_view plain_material = R"(, "materials": [{}])";

class Importers : public ::testing::Test {
public:
    Importers() {
        app.add_module<AssetModule>(folder.path());
        app.add_module<ImportersModule>();
        gltf.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
        gltf.floats("VEC2", {0, 0.25F, 1, 0, 0, 1});
    }

    [[nodiscard]] AssetServer& assets() { return *app.resource<AssetServer>(); }

    template <class T = ModelData>
    AssetHandle<T> load(const std::string& path, std::string_view content) {
        folder.write(path, content);
        return assets().load(AssetRef<T>{path});
    }

    /// The triangle, with more keys.
    AssetHandle<ModelData> load_with(std::string_view more) {
        return load("a.glb", gltf.binary(std::string{one_triangle} + std::string{more}));
    }

    /// Two pixels, red above green.
    std::string png() {
        std::array<std::uint8_t, 8> pixels{255, 0, 0, 255, 0, 255, 0, 128};
        SDL_Surface* surface = SDL_CreateSurfaceFrom(1, 2, SDL_PIXELFORMAT_RGBA32, pixels.data(), 4);
        const std::filesystem::path file = folder.path() / "made.png";
        SDL_SavePNG(surface, file.c_str());
        SDL_DestroySurface(surface);
        return read_file(file, SIZE_MAX).value();
    }

    TempFolder folder;
    App app{{.threads = 1}};
    Gltf gltf;
};

template <class T>
std::string error_of(const AssetHandle<T>& asset) {
    return asset ? "" : asset.error()->message;
}

TEST_F(Importers, AModelKeepsItsTreeItsTrianglesAndItsMaterials) {
    const auto model = load_with(R"(, "materials": [{"name": "Cloth", "doubleSided": true, "alphaMode": "BLEND",
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 0.25], "metallicFactor": 0.75}}])");
    ASSERT_EQ(error_of(model), "");
    ASSERT_EQ(model->nodes.size(), 2);
    EXPECT_EQ(model->nodes[1].name, "Sail");
    EXPECT_EQ(model->nodes[1].parent, 0);
    EXPECT_THAT(merged_triangles(*model.get()).positions, ElementsAre(Vec3{0, 5, 0}, Vec3{2, 5, 0}, Vec3{0, 7, 0}));
    const ModelPart& part = model->parts.at(0);
    EXPECT_EQ(part.mesh.normals.at(0), (Vec3{0, 0, 1}));
    EXPECT_THAT(part.mesh.uvs.at(0), ElementsAre(0, 0.25F));
    const ModelMaterial& material = model->materials.at(part.material);
    EXPECT_THAT(material.base_color, ElementsAre(1, 0.5F, 0, 0.25F));
    EXPECT_EQ(material.metallic, 0.75F);
    EXPECT_EQ(material.alpha, ModelMaterial::Alpha::Blend);
    EXPECT_TRUE(material.double_sided);
}

TEST_F(Importers, AClipHasOnlyTheCurvesThatItsFileGives) {
    gltf.floats("SCALAR", {0, 2});
    gltf.floats("VEC4", {0, 0, 0, 1, 0, 1, 0, 0});
    gltf.floats("VEC3", {1, 1, 1, 3, 3, 3});
    gltf.floats("VEC3", {9, 9, 9, 1, 0, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 9, 9, 9});
    const auto model = load_with(std::string{plain_material} + R"(, "animations": [
        {"name": "turn", "samplers": [{"input": 2, "output": 3}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]},
        {"name": "turn", "samplers": [{"input": 2, "output": 4, "interpolation": "STEP"}],
         "channels": [{"sampler": 0, "target": {"node": 1, "path": "scale"}}]},
        {"samplers": [{"input": 2, "output": 5, "interpolation": "CUBICSPLINE"}],
         "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}])");
    ASSERT_EQ(error_of(model), "");
    ASSERT_EQ(model->clips.size(), 3);
    EXPECT_EQ(model->clips[0].name, "turn");
    EXPECT_EQ(model->clips[0].seconds, 2);
    const ModelTrack& turn = model->clips[0].tracks.at(0);
    EXPECT_THAT(turn.rotation.times, ElementsAre(0, 2));
    EXPECT_THAT(turn.rotation.values, ElementsAre(Quat{}, Quat{0, 1, 0, 0}));
    EXPECT_FALSE(turn.rotation.steps);
    EXPECT_THAT(turn.translation.times, IsEmpty());

    EXPECT_EQ(model->clips[1].name, "turn_1");
    EXPECT_EQ(model->clips[1].tracks.at(0).node, 1);
    EXPECT_TRUE(model->clips[1].tracks.at(0).scale.steps);

    EXPECT_EQ(model->clips[2].name, "clip2");
    const ModelCurve<Vec3>& spline = model->clips[2].tracks.at(0).translation;
    EXPECT_EQ(spline.values.front(), (Vec3{1, 0, 0}));
    EXPECT_EQ(spline.values.back(), (Vec3{5, 0, 0}));
    ASSERT_EQ(spline.times.size(), 33);
    EXPECT_EQ(spline.times[8], 0.5F);
    EXPECT_EQ(spline.values[8], (Vec3{1.625F, 0, 0}));
}

TEST_F(Importers, ASkinNamesItsJointsByNode) {
    gltf.shorts("VEC4", {0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0});
    gltf.floats("VEC4", {0.25F, 0.75F, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    gltf.floats("MAT4",
                {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -3, 0, 1});
    const auto model = load("skin.glb", gltf.binary(R"("scenes": [{"nodes": [0]}],
        "nodes": [{"name": "Body", "mesh": 0, "skin": 0, "children": [1]}, {"name": "Hip", "children": [2]}, {"name": "Knee"}],
        "skins": [{"joints": [1, 2], "inverseBindMatrices": 4}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}}]}])"));
    ASSERT_EQ(error_of(model), "");
    const ModelPart& part = model->parts.at(0);
    ASSERT_EQ(part.joints.size(), 2);
    EXPECT_EQ(model->nodes.at(part.joints[1].node).name, "Knee");
    EXPECT_EQ(part.joints[1].inverse_bind[13], -3);
    EXPECT_THAT(part.mesh.joints.at(0), ElementsAre(0, 1, 0, 0));
    EXPECT_THAT(part.mesh.weights.at(0), ElementsAre(0.25F, 0.75F, 0, 0));
}

TEST_F(Importers, ASkinNeedsNoBindMatrices) {
    gltf.shorts("VEC4", {0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0});
    gltf.floats("VEC4", {0.25F, 0.75F, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    const auto model = load("skin.glb", gltf.binary(R"("scenes": [{"nodes": [0]}], "skins": [{"joints": [1, 2]}],
        "nodes": [{"mesh": 0, "skin": 0, "children": [1]}, {"children": [2]}, {"translation": [0, 3, 0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}}]}])"));
    ASSERT_EQ(error_of(model), "");
    const ModelJoint& joint = model->parts.at(0).joints.at(1);
    EXPECT_EQ(joint.node, 2);
    EXPECT_THAT(joint.inverse_bind, ElementsAre(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1));
}

TEST_F(Importers, IntegersStandForFloatsInKeysAndVertices) {
    gltf.floats("SCALAR", {0, 1});
    gltf.fractions("VEC4", {0, 0, 0, 32'767, 0, -32'768, 0, 0});
    gltf.shorts("VEC3", {0, 0, 0, 7, 0, 0, 0, 9, 0});
    gltf.fractions("VEC2", {32'767, 0, 0, 0, 0, 0});
    constexpr std::string_view rest = R"("scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 4, "TEXCOORD_0": 5}}]}],
        "animations": [{"samplers": [{"input": 2, "output": 3}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}])";
    folder.write("a.bin", gltf.buffer());
    for (const auto& model : {load("a.glb", gltf.binary(rest)), load("a.gltf", gltf.text(rest, "a.bin"))}) {
        ASSERT_EQ(error_of(model), "");
        EXPECT_THAT(model->clips.at(0).tracks.at(0).rotation.values, ElementsAre(Quat{}, Quat{0, -1, 0, 0}));
        EXPECT_THAT(model->parts.at(0).mesh.positions, ElementsAre(Vec3{}, Vec3{7, 0, 0}, Vec3{0, 9, 0}));
        EXPECT_THAT(model->parts.at(0).mesh.uvs.at(0), ElementsAre(1, 0));
    }
}

TEST_F(Importers, AChannelMovesItsOwnNodeOrNone) {
    gltf.floats("SCALAR", {0, 1, 2});
    // There is no scene, names repeat, one is that of the parent of the roots, and a channel is an extension's.
    const auto model = load("a.glb", gltf.binary(R"("nodes": [{"name": "Arm"}, {"name": "Arm"}, {"name": "ROOT"}],
        "animations": [{"samplers": [{"input": 2, "output": 0}],
                        "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}},
                                     {"sampler": 0, "target": {"node": 2, "path": "translation"}},
                                     {"sampler": 0, "target": {"path": "pointer"}}]}])"));
    ASSERT_EQ(error_of(model), "");
    const std::vector<ModelTrack>& tracks = model->clips.at(0).tracks;
    ASSERT_EQ(tracks.size(), 2);
    EXPECT_EQ(tracks[0].node, 2);
    EXPECT_EQ(model->nodes.at(2).name, "Arm");
    EXPECT_EQ(tracks[1].node, 3);
    EXPECT_EQ(model->nodes.at(3).name, "ROOT");
}

TEST_F(Importers, AClipWithTooFewValuesIsRefused) {
    gltf.floats("SCALAR", {0, 1, 2, 3});
    const auto model = load_with(std::string{plain_material} + R"(, "animations": [
        {"name": "walk", "samplers": [{"input": 2, "output": 0}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])");
    EXPECT_THAT(error_of(model), HasSubstr("`a.glb`: the clip `walk` has more times than values"));
}

TEST_F(Importers, AModelFollowsTheFilesThatItNames) {
    const std::string text = gltf.text(std::string{one_triangle} + R"(, "images": [{"uri": "../textures/cloth.png"}],
        "textures": [{"source": 0}], "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])",
                                       "the%20data.bin");
    const auto model = load("modèles/Boat.GLTF", "\xEF\xBB\xBF" + text);
    EXPECT_THAT(error_of(model), AllOf(HasSubstr("modèles/Boat.GLTF"), HasSubstr("modèles/the data.bin")));

    folder.write("modèles/the data.bin", gltf.buffer());
    assets().reload_changed_assets();
    ASSERT_EQ(error_of(model), "");
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("cloth.png")));

    folder.write("textures/cloth.png", png());
    assets().reload_changed_assets();
    EXPECT_THAT(model->warnings, IsEmpty());
    EXPECT_EQ(model->materials.at(0).base_color_image, 0);
    EXPECT_EQ(model->images.at(0).height, 2);
}

TEST_F(Importers, AModelReadsNothingOutsideTheProject) {
    const TempFolder outside;
    outside.write("data.bin", gltf.buffer());
    const std::string rest = std::string{one_triangle} + std::string{plain_material};
    const std::string uri = "../" + outside.path().filename().string() + "/data.bin";
    EXPECT_THAT(error_of(load("a.gltf", gltf.text(rest, uri))), HasSubstr("outside the project"));
    EXPECT_NE(error_of(load("b.gltf", gltf.text(rest, (outside.path() / "data.bin").string()))), "");
}

TEST_F(Importers, AnObjFileLoadsWithCrlf) {
    const auto model = load("a.obj", "v 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\nf 1 2 3 4\r\n");
    ASSERT_EQ(error_of(model), "");
    EXPECT_EQ(merged_triangles(*model.get()).indices.size(), 6);
}

TEST_F(Importers, ABadModelIsAnErrorThatNamesIt) {
    EXPECT_THAT(error_of(load("empty.glb", "")), HasSubstr("`empty.glb`: it is empty"));
    EXPECT_THAT(error_of(load("words.gltf", "not a model")), HasSubstr("`words.gltf`: it is damaged"));
    EXPECT_THAT(error_of(load("loop.glb", gltf.binary(R"("scenes": [{"nodes": [0]}], "nodes": [{"children": [0]}])"))),
                HasSubstr("`loop.glb`"));
    EXPECT_THAT(
        error_of(load("deep.gltf", R"({"asset": {"version": "2.0"}, "extras": )" + std::string(2'000'000, '['))),
        HasSubstr("`deep.gltf`"));

    Gltf spoilt;
    spoilt.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, std::numeric_limits<float>::quiet_NaN(), 0});
    spoilt.floats("VEC2", {0, 0, 0, 0, 0, 0});
    EXPECT_THAT(error_of(load("nan.glb", spoilt.binary(std::string{one_triangle} + std::string{plain_material}))),
                HasSubstr("NaN"));
}

TEST_F(Importers, ADamagedModelOrImageLoadsOrIsRefusedByName) {
    std::mt19937 random{7}; // NOLINT(bugprone-random-generator-seed,cert-msc32-c,cert-msc51-cpp)
    const auto damaged = [&](std::string bytes) {
        for (int hit = 0; hit < 2; ++hit) bytes[random() % bytes.size()] = static_cast<char>('0' + (random() % 10));
        return random() % 4 == 0 ? bytes.substr(0, random() % bytes.size()) : bytes;
    };
    const std::string model = gltf.binary(std::string{one_triangle} + std::string{plain_material});
    const std::string image = png();
    for (int turn = 0; turn < 40; ++turn) {
        const std::string name = "file" + std::to_string(turn);
        for (const std::string& error : {error_of(load(name + ".glb", damaged(model))),
                                         error_of(load<ImageData>(name + ".png", damaged(image)))}) {
            EXPECT_TRUE(error.empty() || error.contains(name)) << error;
        }
    }
}

TEST_F(Importers, ImagesHaveTheirTopRowFirst) {
    const auto image = load<ImageData>("a.PNG", png());
    ASSERT_EQ(error_of(image), "");
    EXPECT_THAT(image->rgba, ElementsAre(255, 0, 0, 255, 0, 255, 0, 128));

    const std::vector<unsigned char> grey(std::size_t{3} * 8 * 4, 100);
    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 100);
    tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_444);
    unsigned char* bytes = nullptr;
    std::size_t size = 0;
    tj3Compress8(encoder, grey.data(), 8, 0, 4, TJPF_RGB, &bytes, &size);
    const auto photo = load<ImageData>("b.jpg", {reinterpret_cast<const char*>(bytes), size});
    tj3Free(bytes);
    tj3Destroy(encoder);
    ASSERT_EQ(error_of(photo), "");
    EXPECT_EQ(photo->width, 8);
    EXPECT_NEAR(photo->rgba.at(0), 100, 1);
    EXPECT_EQ(photo->rgba.at(3), 255);
}

TEST_F(Importers, AnImageThatClaimsAHugeSizeIsRefusedUnread) {
    std::string bytes = png();
    bytes[17] = 1;
    EXPECT_THAT(error_of(load<ImageData>("huge.png", bytes)), HasSubstr("65537 by 2 pixels"));
}

TEST_F(Importers, TheLoadersLeaveWithTheModule) {
    app.remove_module(ImportersModule::module_name);
    const auto image = load<ImageData>("a.png", png());
    ASSERT_FALSE(image);
    EXPECT_EQ(image.error()->code, "NoLoader");
}

TEST(ChildProcess, OnlyTheValuesOfAModelAreSent) {
    const auto bytes_after = [](std::size_t earlier) {
        importers::ModelImport imported;
        // An empty option keeps the bytes of what it held.
        std::optional<std::size_t>& parent = imported.model.nodes.emplace_back().parent;
        parent = earlier;
        parent.reset();
        return importers::to_bytes(imported);
    };
    EXPECT_EQ(bytes_after(1), bytes_after(2));
}

TEST(ChildProcess, NeitherACrashNorALoopReachesTheParent) {
    using importers::ChildFailure;
    const importers::ChildLimits limits{.time = std::chrono::seconds{1}, .memory_bytes = 1U << 30U};
    EXPECT_EQ(importers::run_in_child(limits, [] { return std::string(200'000, 'x'); }), std::string(200'000, 'x'));
    EXPECT_EQ(importers::run_in_child(limits, [] { return std::to_string(std::raise(SIGSEGV)); }),
              std::unexpected{ChildFailure::Crashed});
    const auto spin = [] {
        for (volatile bool forever = true; forever;) {
        }
        return std::string{};
    };
    EXPECT_EQ(importers::run_in_child(limits, spin), std::unexpected{ChildFailure::TooSlow});
}

} // namespace
} // namespace troupe::testing
