// Models and script objects.

#include "render/studio.hpp"
#include "support/gltf.hpp"
#include "troupe/animation/animation_module.hpp"
#include "troupe/animation/animator.hpp"
#include "troupe/assets/model_data.hpp"

#include <array>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// Two metres square, facing +Z.
ModelData square_model(const ModelMaterial& material) {
    const MeshData mesh{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                        .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                        .indices = {0, 1, 2, 0, 2, 3}};
    return {.nodes = {{.parts = {0}}}, .parts = {{mesh}}, .materials = {material}};
}

/// Red and green above, blue and a clear red below.
ImageData quartered_image() {
    constexpr std::array<std::array<std::uint8_t, 4>, 4> colors{
        {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 0, 0, 0}}};
    ImageData image{8, 8};
    for (std::size_t at = 0; at < 64; ++at) image.rgba.append_range(colors[(at / 32 * 2) + (at % 8 / 4)]);
    return image;
}

TEST_F(Studio, AModelShowsItsTextureTheRightWayUpInEachAlphaModeAndFollowsReloads) {
    draw();
    const Pixel behind = at({0.5F, -0.5F, 0});
    const Entity entity = put(MeshRenderer{.mesh = "sign.glb"});
    for (const auto alpha : {ModelMaterial::Alpha::Opaque, ModelMaterial::Alpha::Mask, ModelMaterial::Alpha::Blend}) {
        ModelData model = square_model({.base_color_image = 0, .alpha = alpha});
        model.images = {quartered_image()};
        assets().add("sign.glb", std::move(model));
        EXPECT_EQ(draw().textures, 1);
        EXPECT_PRED1(is_red, at({-0.5F, 0.5F, 0}));
        EXPECT_PRED1(is_green, at({0.5F, 0.5F, 0}));
        EXPECT_PRED1(is_blue, at({-0.5F, -0.5F, 0}));
        const Pixel corner = at({0.5F, -0.5F, 0});
        EXPECT_TRUE(alpha == ModelMaterial::Alpha::Opaque ? is_red(corner) : corner == behind) << corner;
    }
    scene.despawn(entity);
    const DrawStats after = draw();
    EXPECT_EQ(after.textures + after.buffers, 0);
}

TEST_F(Studio, EachMapOfAGltfFileHasItsEffectOnAnEntityAndInAScriptObject) {
    Gltf gltf;
    gltf.floats("VEC3", {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0});
    gltf.floats("VEC2", {0, 1, 1, 1, 1, 0, 0, 0});
    gltf.shorts("SCALAR", {0, 1, 2, 0, 2, 3});
    write_object("sign.js", R"(async build() { return (await new GLTFLoader().loadAsync("sign.glb")).scene; })",
                 R"(import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";)");
    put(MeshRenderer{.mesh = "sign.glb"}, {.translation = {-1.5F, 0, 0}});
    put(ScriptObject{.script_url = "sign.js", .class_name = "Thing"}, {.translation = {1.5F, 0, 0}});
    put(Sun{.azimuth = 0, .elevation = 60});
    view.lens = {.orthographic = true, .orthographic_height = 5};

    // The map has two texels, one above the other, and these are the colours just either side of their border.
    const auto shown = [&](const std::string& material, const std::vector<std::uint8_t>& texels) {
        EXPECT_TRUE(write_png(folder.path() / "map.png", {1, 2, texels}));
        folder.write("sign.glb", gltf.binary(R"("scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
            "images": [{"uri": "map.png"}], "samplers": [{"magFilter": 9728}], "textures": [{"source": 0, "sampler": 0}],
            "materials": [{)" + material + "}]"));
        app.resource<PendingReloads>()->paths.append_range(std::array{"map.png", "sign.glb"});
        for (int frame = 0; frame < 2; ++frame) app.step(0.1);
        draw();
        for (const float y : {0.2F, -0.2F}) EXPECT_PRED2(is_close, at({-1.5F, y, 0}), at({1.5F, y, 0})) << material;
        return std::pair{at({-1.5F, 0.2F, 0}), at({-1.5F, -0.2F, 0})};
    };
    const std::vector<std::uint8_t> red_over_black{255, 0, 0, 255, 0, 0, 0, 255};
    const std::string dull = R"("pbrMetallicRoughness": {"metallicFactor": 0, "baseColorFactor": [0.2, 0.2, 0.2, 1]})";
    const auto [upper, lower] =
        shown(R"("pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 0}})", red_over_black);
    EXPECT_PRED1(is_red, upper);
    EXPECT_LE(lower.r, lower.g + 3) << "the sampler asks for sharp texels";

    const std::string glows = dull + R"(, "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0)";
    const auto [glowing, dark] = shown(glows + "}", red_over_black);
    EXPECT_GT(glowing.r, dark.r + 20);
    EXPECT_NEAR(glowing.g, dark.g, 15);
    EXPECT_LT(shown(glows + R"(, "texCoord": 1})", red_over_black).first.r, 150);

    const auto [raised, lowered] =
        shown(dull + R"(, "normalTexture": {"index": 0})", {128, 230, 200, 255, 128, 25, 200, 255});
    EXPECT_GT(raised.sum(), lowered.sum() + 20);
    const auto [open, hollow] = shown(dull + R"(, "occlusionTexture": {"index": 0})", red_over_black);
    EXPECT_GT(open.sum(), hollow.sum() + 8);
    const auto [metal, plaster] = shown(R"("pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}})",
                                        {0, 255, 255, 255, 0, 255, 0, 255});
    EXPECT_GT(std::abs(metal.sum() - plaster.sum()), 4);
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Studio, AModelHasItsNodesVertexColoursSidesAndItsEntitysTint) {
    ModelData model = square_model({});
    model.parts[0].mesh.colors.assign(4, {1, 1, 0, 1});
    model.nodes = {{.transform = {.translation = {2, 0, 0}}},
                   {.parent = 0, .transform = {.translation = {0, 1, 0}}, .parts = {0}}};
    assets().add("sign.glb", model);
    const Entity entity = put(MeshRenderer{.mesh = "sign.glb", .color = {0, 1, 1}});
    draw();
    EXPECT_PRED1(is_green, at({2, 1, 0}));
    EXPECT_FALSE(is_green(middle()));

    scene.set_transform(entity, {.rotation = {0, 1, 0, 0}});
    draw();
    EXPECT_EQ(patch(is_green).count, 0);
    model.materials[0].double_sided = true;
    assets().add("sign.glb", model);
    draw();
    EXPECT_PRED1(is_green, at({-2, 1, 0}));
}

TEST_F(Studio, AModelThatDoesNotLoadShowsItsShapeAndEachOfItsWarningsIsLoggedOnce) {
    for (int copy = 0; copy < 2; ++copy) put(MeshRenderer{.shape = Shape::Sphere, .mesh = "late.glb", .color = red});
    for (int frame = 0; frame < 2; ++frame) {
        app.step(0.1);
        draw();
    }
    EXPECT_PRED1(is_red, middle());
    EXPECT_FALSE(is_red(at({0.8F, 0.8F, 0})));

    ModelData model = square_model({});
    model.warnings = {"a texture is left out"};
    assets().add("late.glb", std::move(model));
    for (int frame = 0; frame < 2; ++frame) draw();
    EXPECT_PRED1(is_red, at({0.8F, 0.8F, 0}));
    EXPECT_THAT(warnings(), ElementsAre(::testing::HasSubstr("late.glb"), "late.glb: a texture is left out"));
}

TEST_F(Studio, ASkinFollowsItsAnimatorAndASkinnedCrowdSharesItsDrawCalls) {
    // An upright strip, whose top follows a joint that the clip slides 2 m to the right.
    Gltf gltf;
    gltf.floats("VEC3", {-0.4F, 0, 0, 0.4F, 0, 0, -0.4F, 2, 0, 0.4F, 2, 0});
    gltf.shorts("SCALAR", {0, 1, 2, 2, 1, 3});
    gltf.shorts("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    gltf.floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    gltf.floats("MAT4",
                {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1});
    gltf.floats("SCALAR", {0, 0.5F, 9});
    gltf.floats("VEC3", {0, 2, 0, 2, 2, 0, 2, 2, 0});
    folder.write("reed.glb", gltf.binary(R"("scenes": [{"nodes": [0, 1]}],
        "nodes": [{"name": "Reed", "mesh": 0, "skin": 0}, {"name": "Foot", "children": [2]},
                  {"name": "Tip", "translation": [0, 2, 0]}],
        "skins": [{"joints": [1, 2], "inverseBindMatrices": 4}],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}, "indices": 1,
                                    "material": 0}]}],
        "animations": [{"name": "Lean", "samplers": [{"input": 5, "output": 6}],
                        "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}])"));
    app.add_module<AnimationModule>();
    put(MeshRenderer{.mesh = "reed.glb", .color = green}, {.translation = {-2, 0, 0}});
    const std::uint64_t calls_for_one = draw().draw_calls;
    // More joints than one row of their texture holds.
    for (int copy = 0; copy < 200; ++copy) put(MeshRenderer{.mesh = "reed.glb"}, {.translation = {-2, -2.5F, 0}});
    const Entity leaning = put(MeshRenderer{.mesh = "reed.glb", .color = red});
    scene.insert(leaning, Animator{.start = "Lean"});
    for (int frame = 0; frame < 4; ++frame) app.step(0.25);

    EXPECT_EQ(draw().draw_calls, calls_for_one);
    EXPECT_PRED1(is_green, at({-2, 1.8F, 0}));
    EXPECT_PRED1(is_red, at({1.8F, 1.8F, 0}));
    EXPECT_FALSE(is_red(at({0, 1.8F, 0})));
    EXPECT_EQ(pick(app, {{1.8F, 1.8F, 5}}).value().entity, leaning);
    EXPECT_FALSE(pick(app, {{0, 1.8F, 5}}));
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Studio, AScriptObjectAppearsInItsExactSrgbColourWithSmoothEdges) {
    const Entity entity = object(R"(
        const card = (size, color) => new THREE.Mesh(new THREE.PlaneGeometry(size, size), new THREE.MeshBasicMaterial({color}));
        return new THREE.Group().add(card(2, "#80c020").rotateZ(0.3), card(50, "black").translateZ(-1));)",
                                 {.translation = {1, 0, 0}});
    draw();
    EXPECT_EQ(at({1, 0, 0}), (Pixel{0x80, 0xC0, 0x20}));
    EXPECT_EQ(at({-1, 0, 0}), Pixel{});
    EXPECT_GT(patch([](Pixel pixel) { return pixel.g > 20 && pixel.g < 170; }).count, 60);
    scene.get<Node>(entity)->visible = false;
    EXPECT_EQ(draw().instances, 0);
}

TEST_F(Studio, ObjectsHaveInstancesGroupsLinesPointsSpritesAndWireframes) {
    object(R"(
        const at = (x, y, node) => { node.position.set(x, y, 0); return node; };
        const basic = (more) => new THREE.MeshBasicMaterial(more);
        const points = (...list) => new THREE.BufferGeometry().setFromPoints(list.map(([x, y]) => new THREE.Vector3(x, y, 0)));
        const boxes = new THREE.InstancedMesh(new THREE.BoxGeometry(0.5, 0.5, 0.1), new THREE.MeshStandardMaterial(), 2);
        boxes.setMatrixAt(1, new THREE.Matrix4().makeTranslation(1, 0, 0));
        boxes.setColorAt(0, new THREE.Color("red"));
        boxes.setColorAt(1, new THREE.Color("blue"));
        const faces = [0, 1, 2, 3, 4, 5].map((face) => basic({color: face == 4 ? "lime" : "white"}));
        return new THREE.Group().add(
            at(-3, 2, boxes),
            at(0, 2, new THREE.Mesh(new THREE.BoxGeometry(0.5, 0.5, 0.5), faces)),
            at(2, 2, new THREE.Sprite(new THREE.SpriteMaterial({color: "red"})).rotateY(Math.PI / 2)),
            at(-2, 0, new THREE.Points(points([0, 0]), new THREE.PointsMaterial({color: "blue", size: 1}))),
            at(2, -1, new THREE.Mesh(new THREE.PlaneGeometry(2, 2), basic({color: "#ff00ff", wireframe: true}))),
            at(-3, -2, new THREE.LineLoop(points([0, 0], [2, 0], [0, 1]), new THREE.LineBasicMaterial({color: "yellow"}))));)");
    draw();
    EXPECT_PRED1(is_red, at({-3, 2, 0}));
    EXPECT_PRED1(is_blue, at({-2, 2, 0}));
    EXPECT_PRED1(is_green, at({0, 2, 0.25F}));
    EXPECT_PRED1(is_red, at({2.4F, 2.4F, 0}));
    EXPECT_PRED1(is_blue, at({-2.2F, 0.2F, 0}));
    const int wire = patch([](Pixel pixel) { return std::min(pixel.r, pixel.b) > pixel.g + 100; }).count;
    EXPECT_TRUE(wire > 120 && wire < 500) << wire;
    EXPECT_GT(patch([](Pixel pixel) { return std::min(pixel.r, pixel.g) > pixel.b + 100; }).count, 70);
}

TEST_F(Studio, EachMapAndKindOfBlendingHasItsEffect) {
    shape(Shape::Cube, {0.5F, 0.5F, 0.5F}, {.translation = {0, 0, -2}, .scale = {9, 9, 1}});
    put(Sun{.azimuth = 0, .elevation = 20});
    draw();
    const Pixel wall = middle();
    const auto shown = [&](const std::string& material) {
        const Entity entity = object(R"(
            const flat = (...rgba) => { const map = new THREE.DataTexture(new Uint8Array(rgba), 1, 1); map.needsUpdate = true; return map; };
            const card = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.Mesh)" +
                                     material + R"();
            return card;)");
        draw();
        scene.despawn(entity);
        return middle();
    };
    const Pixel plain = shown("StandardMaterial({color: 'gray'})");
    EXPECT_PRED1(is_green, shown("StandardMaterial({map: flat(0, 255, 0, 255)})"));
    EXPECT_PRED1(is_red,
                 shown("StandardMaterial({color: 'black', emissive: 'white', emissiveMap: flat(255, 0, 0, 255)})"));
    EXPECT_LT(shown("StandardMaterial({color: 'gray', normalMap: flat(128, 0, 140, 255)})").sum(), plain.sum() - 100);
    EXPECT_LT(shown("StandardMaterial({color: 'gray', aoMap: flat(0, 0, 0, 255)})").sum(), plain.sum() - 20);
    EXPECT_GT(shown("StandardMaterial({color: 'gray', roughnessMap: flat(0, 110, 0, 255)})").sum(), plain.sum() + 10);
    EXPECT_PRED2(is_close, shown("StandardMaterial({color: 'gray', metalness: 1, metalnessMap: flat(9, 9, 0, 255)})"),
                 plain);
    EXPECT_EQ(shown("BasicMaterial({alphaMap: flat(0, 0, 0, 255), alphaTest: 0.5})"), wall);
    EXPECT_EQ(shown("BasicMaterial({color: 'red', blending: THREE.AdditiveBlending, transparent: true})"),
              (Pixel{255, wall.g, wall.b}));
    EXPECT_EQ(shown("BasicMaterial({color: 'red', blending: THREE.MultiplyBlending, transparent: true})"),
              (Pixel{wall.r, 0, 0}));
    EXPECT_EQ(shown("BasicMaterial({color: 'red', blending: THREE.SubtractiveBlending, transparent: true})"),
              (Pixel{0, wall.g, wall.b}));
    EXPECT_EQ(shown("BasicMaterial({color: 'red', side: THREE.BackSide})"), wall);
}

TEST_F(Studio, FlatShadingAndNormalMapsLeaveNoMarksAlongTheEdgesOfTriangles) {
    put(Sun{.azimuth = 0, .elevation = 20});
    for (const std::string option : {"flatShading: true", "normalMap: level"}) {
        const Entity entity = object(R"(
            const level = new THREE.DataTexture(new Uint8Array([170, 128, 230, 255]), 1, 1);
            level.needsUpdate = true;
            const material = new THREE.MeshStandardMaterial({color: 'gray', )" +
                                     option + R"(});
            return new THREE.Mesh(new THREE.CircleGeometry(9, 37), material).rotateX(-0.6);)");
        draw();
        int marks = 0;
        for (int step = -100; step <= 100; ++step) {
            const float x = static_cast<float>(step) / 100;
            if (!is_close(at({x, 0.3F, 0}), middle())) ++marks;
        }
        EXPECT_EQ(marks, 0) << option;
        scene.despawn(entity);
    }
}

TEST_F(Studio, AnObjectsLightsShineOnTheSceneAndItsShadowFlagsCountOnceItSetsOne) {
    view = {.position = {0, 10, 0}, .rotation = looking_down};
    floor({0.5F, 0.5F, 0.5F});
    const Entity sun = put(Sun{.elevation = -50});
    for (const std::string light :
         {"AmbientLight('red', 5)", "HemisphereLight('red', 'blue', 5)", "DirectionalLight('red', 5)",
          "PointLight('red', 20).translateY(2)", "SpotLight('red', 20).translateY(1)"}) {
        const Entity entity = object("return new THREE." + light);
        draw();
        EXPECT_PRED1(is_red, middle()) << light;
        scene.despawn(entity);
    }

    scene.insert(sun, Sun{.azimuth = 90, .elevation = 45});
    const std::string boxes = R"(
        const box = (z) => new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial()).translateZ(z);
        const pair = new THREE.Group().add(box(-2), box(2));)";
    const Entity silent = object(boxes + "return pair;", {.translation = {2, 2, 0}});
    draw();
    const int sunny = middle().sum();
    EXPECT_LT(at({0, 0, 2}).sum(), sunny - 80);
    scene.despawn(silent);
    object(boxes + "pair.children[0].castShadow = true; return pair;", {.translation = {2, 2, 0}});
    draw();
    EXPECT_LT(at({0, 0, -2}).sum(), sunny - 80);
    EXPECT_NEAR(at({0, 0, 2}).sum(), sunny, 6);
}

TEST_F(Studio, OnlyABufferThatHasChangedIsUploadedAgain) {
    write_object("slide.js", R"(
        build() { return this.card = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial({color: "red"})); }
        frame = 0;
        update() {
            this.card.position.y += 0.01;
            if (++this.frame != 3) return;
            const position = this.card.geometry.getAttribute("position");
            for (let i = 0; i < position.count; i++) position.setX(i, position.getX(i) + 2);
            position.needsUpdate = true;
        })");
    put(ScriptObject{.script_url = "slide.js", .class_name = "Thing"});
    std::vector<std::uint64_t> uploads;
    for (int frame = 0; frame < 4; ++frame) {
        app.step(0.1);
        uploads.push_back(draw().uploads);
    }
    EXPECT_THAT(uploads, ElementsAre(2, 0, 1, 0));
    EXPECT_PRED1(is_red, at({2, 0, 0}));
}

TEST_F(Studio, RebuildingOneOfTwoObjectsThatShareAMaterialLeaksNothingAndLeavesTheOtherDrawn) {
    canvas->resize({32, 24});
    folder.write("shared.js", R"(import * as THREE from "three";
        const map = new THREE.DataTexture(new Uint8Array([255, 0, 0, 255]), 1, 1);
        map.needsUpdate = true;
        export const builds = {count: 0};
        export const paint = new THREE.MeshBasicMaterial({map});)");
    write_object("card.js", R"(
        build() {
            if (++builds.count == 502) throw new Error("once");
            return new THREE.Mesh(new THREE.PlaneGeometry(), paint);
        })",
                 R"(import {builds, paint} from "./shared.js";)");
    const ScriptObject card{.script_url = "card.js", .class_name = "Thing"};
    put(card, {.translation = {-2, 0, 0}});
    const Entity rebuilt = put(card, {.translation = {2, 0, 0}});
    app.step(0.1);
    const DrawStats before = draw();
    std::uint64_t uploads = 0;
    for (int round = 1; round <= 1000; ++round) {
        scene.remove<ScriptObject>(rebuilt);
        app.step(0.1);
        scene.insert(rebuilt, card);
        app.step(0.1);
        if (round % 10 != 0) continue;
        uploads += draw().uploads;
        ASSERT_PRED1(is_red, at({-2, 0, 0}));
        ASSERT_EQ(is_red(at({2, 0, 0})), round != 500);
    }
    EXPECT_EQ(uploads, 99 * before.buffers / 2);
    const DrawStats after = draw();
    EXPECT_EQ(after.buffers, before.buffers);
    EXPECT_EQ(after.textures, 1);
}

} // namespace
} // namespace troupe::testing
