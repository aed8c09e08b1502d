#include "objects/object_game.hpp"
#include "support/gltf.hpp"
#include "troupe/assets/asset_server.hpp"
#include "troupe/objects/object_summary.hpp"

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pointwise;
using Kind = ObjectNode::Kind;

class PlainData : public ObjectGame {
protected:
    /// The nodes of a `build` with this body.
    const std::vector<ObjectNode>& built(const std::string& body, const std::string& top = {}) {
        return tree(start("async build() {" + body + "}", top)).nodes;
    }
};

TEST_F(PlainData, EachKindOfNodeArrivesWithItsPlaceInTheTree) {
    const std::vector<ObjectNode>& nodes = built(R"(
        const root = new THREE.Group().translateX(1), hidden = new THREE.Group();
        hidden.visible = false;
        root.name = "Root";
        return root.add(hidden.add(new THREE.Mesh()), new THREE.Line(), new THREE.LineLoop(), new THREE.LineSegments(),
                        new THREE.Points(), new THREE.Sprite(), new THREE.AmbientLight());)");
    std::vector<Kind> kinds(nodes.size());
    std::ranges::transform(nodes, kinds.begin(), &ObjectNode::kind);
    EXPECT_THAT(kinds, ElementsAre(Kind::Group, Kind::Group, Kind::Mesh, Kind::LineStrip, Kind::LineLoop,
                                   Kind::LineSegments, Kind::Points, Kind::Sprite, Kind::Light));
    EXPECT_EQ(nodes[0].name, "Root");
    EXPECT_EQ(nodes[2].parent, 1);
    EXPECT_EQ(nodes[2].matrix[12], 1);
    EXPECT_FALSE(nodes[2].visible);
    EXPECT_TRUE(nodes[3].visible);
}

TEST_F(PlainData, MatricesAreThoseOfThreeJs) {
    const std::vector<ObjectNode>& nodes = built(R"(
        const chain = [0, 1, 2, 3].map(() => new THREE.Group());
        for (const node of chain) node.position.random(), node.quaternion.random(), node.scale.random();
        chain[1].pivot = new THREE.Vector3(1, 2, 3);
        chain[2].matrixAutoUpdate = false;
        chain[2].matrix.makeShear(1, 0, 0, 2, 0, 0);
        chain.reduce((parent, child) => (parent.add(child), child));
        chain[0].updateMatrixWorld(true);
        for (const part of chain[3].matrixWorld.elements) console.log(part);
        return chain[0];)");
    std::vector<float> expected;
    for (const std::string& line : printed()) expected.push_back(std::stof(line));
    EXPECT_THAT(nodes.at(3).matrix, Pointwise(FloatNear(1e-5F), expected));
}

TEST_F(PlainData, AHelperThatPlacesItselfIsAskedTo) {
    const Entity entity = start(R"(build() {
        return new THREE.Box3Helper(new THREE.Box3(new THREE.Vector3(2, 2, 2), new THREE.Vector3(5, 6, 7))); })");
    EXPECT_EQ(summarize(tree(entity)).bounds->min, (Vec3{2, 2, 2}));
    EXPECT_EQ(summarize(tree(entity)).bounds->max, (Vec3{5, 6, 7}));
}

TEST_F(PlainData, TheSummaryCountsAllTheTrianglesOfMeshesAlone) {
    const Entity entity = start(R"(build() {
        const box = new THREE.BoxGeometry();
        box.setDrawRange(0, 6);
        return new THREE.Mesh(box).add(new THREE.Sprite()); })");
    EXPECT_EQ(summarize(tree(entity)).triangles, 12);
}

TEST_F(PlainData, AttributesBecomePackedFloatsHoweverTheyAreStored) {
    const ObjectGeometry& geometry = *built(R"(
        const both = new THREE.InterleavedBuffer(new Float32Array([9, 1, 2, 3, 9, 4, 5, 6]), 4);
        return new THREE.Points(new THREE.BufferGeometry().setIndex([1, 0])
            .setAttribute("position", new THREE.InterleavedBufferAttribute(both, 3, 1))
            .setAttribute("color", new THREE.Uint8BufferAttribute([255, 0, 0, 0, 51, 0], 3, true))
            .setAttribute("uv", new THREE.Float16BufferAttribute([1, 0.5, 0, -2], 2)));)")[0]
                                          .geometry;
    EXPECT_THAT(geometry.positions->values, ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_THAT(geometry.colors->values, ElementsAre(1, 0, 0, 0, 0.2F, 0));
    EXPECT_THAT(geometry.uvs->values, ElementsAre(1, 0.5F, 0, -2));
    EXPECT_THAT(geometry.indices->values, ElementsAre(1, 0));
}

TEST_F(PlainData, GroupsAndTheDrawRangeChooseWhatEachMaterialDraws) {
    const std::vector<ObjectDraw>& draws = built(R"(
        const box = new THREE.BoxGeometry();
        box.setDrawRange(3, 30);
        return new THREE.Mesh(box, [
            new THREE.MeshBasicMaterial({ color: "red", vertexColors: true, transparent: true, opacity: 0.5 }),
            new THREE.MeshStandardMaterial({ roughness: 0.25, emissive: "lime", emissiveIntensity: 2, side: THREE.DoubleSide })]);)")
                                               [0]
                                                   .draws;
    ASSERT_EQ(draws.size(), 2);
    EXPECT_EQ(std::pair(draws[0].first, draws[0].count), std::pair(3U, 3U));
    EXPECT_EQ(std::pair(draws[1].first, draws[1].count), std::pair(6U, 6U));
    EXPECT_EQ(
        *draws[0].material,
        (ObjectMaterial{
            .blending = ObjectMaterial::Blending::Alpha, .color = {1, 0, 0}, .opacity = 0.5F, .vertex_colors = true}));
    EXPECT_EQ(*draws[1].material, (ObjectMaterial{.shading = ObjectMaterial::Shading::Standard,
                                                  .side = ObjectMaterial::Side::Both,
                                                  .emissive = {0, 2, 0},
                                                  .roughness = 0.25F}));
}

TEST_F(PlainData, InstancesAndLightsArrive) {
    const std::vector<ObjectNode>& nodes = built(R"(
        const crowd = new THREE.InstancedMesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial(), 5);
        crowd.setMatrixAt(1, new THREE.Matrix4().makeTranslation(0, 0, 7));
        crowd.setColorAt(0, new THREE.Color("blue"));
        crowd.count = 2;
        const spot = new THREE.SpotLight("red", 3, 10, 0.5, 0.25);
        return crowd.translateX(1).add(spot, spot.target.translateY(2));)");
    EXPECT_EQ(nodes[0].instances->count, 2);
    EXPECT_EQ(nodes[0].instances->matrices->values.at(30), 7);
    EXPECT_EQ(nodes[0].instances->colors->values.at(0), 0);
    EXPECT_EQ(nodes[1].light, (ObjectLight{.kind = ObjectLight::Kind::Spot,
                                           .color = {1, 0, 0},
                                           .intensity = 3,
                                           .range = 10,
                                           .angle = 0.5F,
                                           .penumbra = 0.25F,
                                           .target = {1, 2, 0}}));
}

TEST_F(PlainData, OnlyChangedBuffersAreCopied) {
    const Entity entity = start(R"(
        frame = 0;
        build() {
            this.map = new THREE.DataTexture(new Uint8Array([1, 2, 3, 4]));
            this.mesh = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial({ map: this.map }));
            return new THREE.Group().add(this.mesh);
        }
        update() {
            const { position } = this.mesh.geometry.attributes, root = this.mesh.parent;
            if (++this.frame === 3) root.add(new THREE.Group()).add(this.mesh.translateX(1));
            if (this.frame === 4) position.setZ(0, 8).needsUpdate = true;
            if (this.frame === 5) this.map.image.data[0] = 9, this.map.needsUpdate = true;
        })");
    const auto mesh = [&] { return tree(entity).nodes.back(); };
    const ObjectNode first = mesh();
    const std::uint64_t version = tree(entity).version;
    const std::uint64_t copied = system().stats().buffers_copied;
    step();
    EXPECT_EQ(tree(entity).version, version);
    step();
    EXPECT_NE(tree(entity).version, version);
    EXPECT_EQ(system().stats().buffers_copied, copied);
    step();
    EXPECT_EQ(system().stats().buffers_copied, copied + 1);
    EXPECT_EQ(mesh().geometry->normals, first.geometry->normals);
    EXPECT_EQ(mesh().geometry->positions->revision, (ObjectRevision{first.geometry->positions->revision.id, 2}));
    EXPECT_EQ(mesh().geometry->positions->values[2], 8);
    EXPECT_EQ(first.geometry->positions->values[2], 0);
    step();
    EXPECT_EQ(system().stats().buffers_copied, copied + 2);
    EXPECT_THAT(mesh().draws[0].material->maps[ObjectMaterial::Color]->image->rgba, ElementsAre(9, 2, 3, 4));
}

TEST_F(PlainData, AnEditToASharedMaterialShowsInAnEarlierObjectAtOnce) {
    folder.write("paint.js", R"(import * as THREE from "three"; export const paint = new THREE.MeshBasicMaterial();)");
    const std::string top = R"(import { paint } from "./paint.js";)";
    const Entity still = start("build() { return new THREE.Mesh(new THREE.PlaneGeometry(), paint); }", top);
    start(empty_build + "update() { paint.opacity /= 2; }", top);
    EXPECT_EQ(tree(still).nodes[0].draws[0].material->opacity, 0.5F);
}

TEST_F(PlainData, BadNumbersAreWarnedOfOnceAndNeverArrive) {
    const Entity entity = start(R"(build() {
        const [holed, wild, short] = [0, 1, 2].map(() => new THREE.Mesh(new THREE.PlaneGeometry()));
        holed.geometry.attributes.position.setX(0, NaN);
        holed.material.opacity = Infinity;
        wild.geometry.setIndex([0, 1, 4]);
        short.geometry.setAttribute("uv", new THREE.Float32BufferAttribute([0, 0], 2));
        short.material.map = new THREE.DataTexture(new Uint8Array(4), 2, 2);
        return new THREE.Group().add(holed, wild, short, new THREE.Group().translateX(NaN)); }
        update() {})");
    step(2);
    const std::vector<ObjectNode>& nodes = tree(entity).nodes;
    EXPECT_EQ(nodes[1].geometry->positions->values[0], 0);
    EXPECT_EQ(nodes[1].draws[0].material->opacity, 1);
    EXPECT_THAT(nodes[2].draws, IsEmpty());
    EXPECT_EQ(nodes[3].geometry->uvs, nullptr);
    EXPECT_EQ(nodes[3].draws[0].material->maps[ObjectMaterial::Color], nullptr);
    EXPECT_FALSE(nodes[4].visible);
    EXPECT_EQ(nodes[4].matrix, nodes[0].matrix);
    EXPECT_EQ(warnings().size(), 6);
}

/// One property at a time, of all that is read, is given a value of the wrong kind.
TEST_F(PlainData, NoValueInAnyPropertyBreaksThePromisesOfTheTree) {
    folder.write("a.js", module_of(R"(build() {
        const map = new THREE.DataTexture(new Uint8Array(4));
        const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), [new THREE.MeshStandardMaterial({ map })], 2);
        const light = new THREE.SpotLight(), { geometry } = mesh;
        const pick = (items) => items[Math.floor(Math.random() * items.length)];
        const holder = pick([mesh, light, geometry, geometry.index, geometry.attributes, geometry.attributes.position,
            geometry.groups[0], geometry.drawRange, mesh.material[0], mesh.instanceMatrix, map, map.image, map.source]);
        const value = pick([null, undefined, NaN, -1, 1e300, 7, "a", {}, [], [null], mesh, new Int8Array(1), () => 0]);
        mesh.add(light);
        Reflect.defineProperty(holder, pick(Object.keys(holder)), { value });
        return mesh; })"));
    for (int count = 0; count < 400; ++count) spawn("a.js");
    step();
    EXPECT_GT(system().stats().objects, 300);
    system().each_visible([](Entity, const ObjectTree& tree) {
        for (const ObjectNode& node : tree.nodes) {
            EXPECT_TRUE(std::ranges::all_of(node.matrix, [](float part) { return std::isfinite(part); }));
            for (const ObjectDraw& draw : node.draws) {
                const auto& indices = node.geometry->indices;
                EXPECT_LE(draw.first + draw.count,
                          indices ? indices->values.size() : node.geometry->positions->count());
            }
        }
        EXPECT_LE(summarize(tree).triangles, 24);
    });
}

using Files = PlainData;

TEST_F(Files, ATextureComesFromTheSharedCacheAndItsChangeRebuilds) {
    AssetServer& assets = *app.resource<AssetServer>();
    const AssetHandle<ImageData> image = assets.add("art/bark.png", ImageData{1, 2, {1, 2, 3, 4, 5, 6, 7, 8}});
    const Entity entity = start(R"(build() {
        const map = new THREE.TextureLoader().load("art/bark.png", ({ image }) => console.log(image.height, image.data[0]));
        map.repeat.set(2, 1);
        map.wrapS = THREE.RepeatWrapping;
        return new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial({ map })); })");
    const ObjectTexture& texture = *tree(entity).nodes[0].draws[0].material->maps[ObjectMaterial::Color];
    EXPECT_EQ(texture.image, image.share());
    EXPECT_EQ(texture.wrap_u, ObjectTexture::Wrap::Repeat);
    EXPECT_THAT(texture.uv_transform, ElementsAre(2, 0, 0, 0, -1, 1));
    assets.add("art/bark.png", ImageData{1, 1, {9, 9, 9, 9}});
    step();
    EXPECT_THAT(printed(), ElementsAre("2 1", "1 9"));
}

TEST_F(Files, AModelIsSharedAndOutlastsTheObjectsThatUseIt) {
    Gltf gltf;
    gltf.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
    gltf.floats("SCALAR", {0, 1});
    gltf.floats("VEC3", {0, 0, 0, 0, 0, 4});
    folder.write("models/sail.glb", gltf.binary(R"("scenes": [{"nodes": [0]}], "nodes": [{"name": "Sail", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
                        "samplers": [{"input": 1, "output": 2}]}])"));
    const Entity first = make(R"(async build() {
            const { scene, animations } = await new GLTFLoader().loadAsync("models/sail.glb");
            scene.getObjectByName("Sail").geometry.addEventListener("dispose", () => console.log("released"));
            this.mixer = new THREE.AnimationMixer(scene);
            this.mixer.clipAction(animations[0]).play();
            return scene;
        }
        update(deltaTime) { this.mixer.update(deltaTime); })",
                              R"(import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";)");
    const Entity second = spawn("thing0.js");
    step(2);
    EXPECT_EQ(tree(first).nodes.back().geometry, tree(second).nodes.back().geometry);
    EXPECT_EQ(summarize(tree(first)).triangles, 1);
    EXPECT_EQ(summarize(tree(first)).bounds->max, (Vec3{1, 1, 2}));
    app.scene().clear();
    step();
    EXPECT_THAT(printed(), IsEmpty());
}

TEST_F(Files, AnAddonsLoaderReadsTheProject) {
    folder.write("parts/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("parts/a.js", module_of(R"(async build() {
        const loader = new OBJLoader();
        return (await loader.loadAsync("./a.obj")).add(await loader.loadAsync(new URL("a.obj", import.meta.url).href)); })",
                                         R"(import { OBJLoader } from "three/addons/loaders/OBJLoader.js";)"));
    const Entity entity = spawn("parts/a.js");
    step();
    EXPECT_EQ(summarize(tree(entity)).triangles, 2);
}

TEST_F(Files, OneThatIsMissingOrOutsideIsAWarningUnlessItIsAwaited) {
    built(R"(new THREE.TextureLoader().load("none.png"); return new THREE.Group();)");
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("none.png")));
    for (const std::string url : {"../outside.txt", "https://example.invalid/a.txt"}) {
        const Diagnostic problem = error(start("build() { return new THREE.FileLoader().loadAsync('" + url + "'); }"));
        EXPECT_EQ(problem.code, "OutsideProject") << url;
        EXPECT_EQ(problem.line, 2) << url;
    }
}

} // namespace
} // namespace troupe::testing
