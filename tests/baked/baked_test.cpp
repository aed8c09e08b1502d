#include "support/temp_folder.hpp"
#include "troupe/assets/asset_server.hpp"
#include "troupe/baked/baked_assets.hpp"
#include "troupe/baked/model_faults.hpp"
#include "troupe/baked/pack.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace troupe::baked {
namespace {

using namespace std::string_view_literals;
using ::testing::HasSubstr;

ImageData two_pixels() {
    return {2, 1, {1, 2, 3, 4, 5, 6, 7, 8}};
}

ModelData waving_triangle() {
    return {
        .nodes = {{.name = "Root"},
                  {.name = "Arm", .parent = 0, .transform = {.translation = {1, 2, 3}}, .parts = {0}}},
        .parts = {{.mesh = {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                            .uvs = {{0, 0}, {1, 0}, {0, 1}},
                            .joints = {{}, {}, {}},
                            .weights = {{1}, {1}, {1}},
                            .indices = {0, 1, 2}},
                   .joints = {{.node = 1}}}},
        .materials = {{.name = "Skin", .base_color_image = 0, .alpha = ModelMaterial::Alpha::Mask, .is_smooth = false}},
        .images = {two_pixels()},
        .clips = {{"wave", 1, {{.node = 1, .scale = {{0, 1}, {{1, 1, 1}, {2, 2, 2}}, true}}}}},
        .warnings = {"a texture is missing"}};
}

TEST(Baked, AModelComesBackWhole) {
    const ModelData model = waving_triangle();
    const ModelData read = read_model(bake(model)).value();
    EXPECT_EQ(read.parts.at(0).mesh, model.parts[0].mesh);
    EXPECT_EQ(read.images, model.images);
    EXPECT_EQ(read.nodes.at(1).parent, 0);
    EXPECT_EQ(read.nodes[1].transform, model.nodes[1].transform);
    EXPECT_EQ(read.materials.at(0).alpha, ModelMaterial::Alpha::Mask);
    EXPECT_TRUE(read.clips.at(0).tracks.at(0).scale.steps);
    EXPECT_EQ(bake(read), bake(model));
}

TEST(Baked, SixteenBitSoundIsExactAndALouderOneIsNotClipped) {
    const SoundData sound{22'050, 2, {-1, 32'767 / 32'768.0F, 1 / 32'768.0F, 0}};
    EXPECT_EQ(read_sound(bake(sound)), sound);
    const std::vector loud{1.5F, -1.25F, 0.1F};
    EXPECT_THAT(read_sound(bake(SoundData{.samples = loud})).value().samples,
                ::testing::Pointwise(::testing::FloatNear(1e-4F), loud));
}

TEST(Baked, VersionOneKeepsItsBytes) {
    constexpr auto image = "troupe-image\n\1\0\0\0\2\0\0\0\1\0\0\0\10\0\0\0\0\0\0\0\1\2\3\4\5\6\7\10"sv;
    EXPECT_EQ(read_image(image), two_pixels());
    constexpr auto sound = "troupe-sound\n\1\0\0\0\x80\xBB\0\0\1\0\0\0\0\0\x80\x3F\1\0\0\0\0\0\0\0\0\x40"sv;
    EXPECT_EQ(read_sound(sound), SoundData{.samples = {0.5F}});
    constexpr auto pack = "troupe-game\n\1\0\0\0\1\1\0\0\0\0\0\0\0a\2\0\0\0\0\0\0\0hi\0"sv;
    EXPECT_EQ(read_pack(pack).value().at(0).bytes, "hi");
}

TEST(Baked, AnotherVersionOrKindIsRefusedByName) {
    std::string bytes = bake(two_pixels());
    EXPECT_EQ(read_model(bytes).error(), "it is not a baked model");
    bytes[bytes.find('\n') + 1] = 2;
    EXPECT_EQ(read_image(bytes).error(), "it has version 2, and this player reads 1");
}

TEST(Baked, NoDamageGivesWhatItsTypeDoesNotPromise) {
    const auto damage = [](const std::string& whole, auto read, auto is_sound) {
        EXPECT_FALSE(read(whole + '\0'));
        for (std::size_t at = 0; at < whole.size(); ++at) {
            EXPECT_FALSE(read(std::string_view{whole}.substr(0, at))) << at;
            std::string changed = whole;
            changed[at] = '\xFF';
            const auto result = read(changed);
            EXPECT_TRUE(!result || is_sound(*result)) << at;
        }
    };
    damage(bake(waving_triangle()), read_model, [](const ModelData& model) { return !fault_in(model); });
    damage(bake(two_pixels()), read_image, is_whole);
    damage(bake(SoundData{.samples = {0.5F}}), read_sound, [](const SoundData& sound) {
        return sound.frames() == 1 && sound.sample_rate <= SoundData::max_sample_rate;
    });
    std::string pack = empty_pack();
    add_to_pack(pack, {"a", "first"});
    add_to_pack(pack, {"b/c", ""});
    damage(pack, read_pack, [](const std::vector<PackedFile>& files) { return files.size() == 2; });
}

TEST(Baked, APackNamesNoFileOutsideTheGame) {
    for (const std::string_view path : {""sv, "/saved/saved.ron"sv, "a/../../b"sv, "a\0b"sv}) {
        std::string pack = empty_pack();
        add_to_pack(pack, {path, "x"});
        EXPECT_FALSE(read_pack(pack)) << path;
    }
}

TEST(Baked, TheLoadersGoByTheSourcesNames) {
    const troupe::testing::TempFolder folder;
    folder.write("arm.GLB", bake(waving_triangle()));
    folder.write("dot.jpg", bake(two_pixels()));
    folder.write("raw.wav", "RIFF");
    AssetServer server{folder.path()};
    add_loaders(server);
    EXPECT_EQ(server.load(AssetRef<ModelData>{"arm.GLB"})->clips.size(), 1);
    EXPECT_EQ(*server.load(AssetRef<ImageData>{"dot.jpg"}).get(), two_pixels());
    EXPECT_THAT(server.load(AssetRef<SoundData>{"raw.wav"}).error()->message, HasSubstr("not a baked sound"));
}

} // namespace
} // namespace troupe::baked
