#include "troupe/assets/scene_files.hpp"

#include "assets/test_project.hpp"
#include "troupe/assets/check_files.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/prefab.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::StartsWith;

class SceneFiles : public ::testing::Test, protected TestProject {
protected:
    template <class T>
    const T* component_of(std::string_view name) {
        return app.scene().get<const T>(app.scene().find(name));
    }

    void rewrite(const std::string& path, std::string_view content) {
        folder.write(path, content);
        app.resource<PendingReloads>()->paths.push_back(path);
        app.step(Time::fixed_dt);
    }
};

TEST_F(SceneFiles, EntitiesAreMadeInFileOrderDepthFirst) {
    folder.write("prefabs/deep/Lamp.RON", R"((children: [(name: "Bulb")]))");
    ASSERT_TRUE(load("\xEF\xBB\xBF(entities: [\r\n"
                     R"((name: "É", children: [(prefab: Some("Lamp"), children: [(name: "Shade")]), (name: "B")]),)"
                     "\r\n\t(name: \"C\", prefab: None)])"));
    EXPECT_THAT(names(), ElementsAre("É", "É/Lamp", "Lamp/Bulb", "Lamp/Shade", "É/B", "C"));
    EXPECT_THAT(summarise(problems), IsEmpty());
}

TEST_F(SceneFiles, ComponentsMergeIntoThePrefabsFieldByField) {
    folder.write("prefabs/a.ron", R"((name: "Ball", prefab: "Sphere", components: {"Transform": (scale: (2, 2, 2))}))");
    ASSERT_TRUE(load(R"((entities: [
        (prefab: "Ball", components: {"Transform": (translation: (1, 0, 0))}),
        (name: "Ghost", prefab: "Ball", components: {"MeshRenderer": None}),
    ]))"));
    EXPECT_EQ(component_of<Transform>("Ball")->translation.x, 1);
    EXPECT_EQ(component_of<Transform>("Ball")->scale.x, 2);
    EXPECT_EQ(component_of<MeshRenderer>("Ball")->shape, Shape::Sphere);
    EXPECT_EQ(component_of<MeshRenderer>("Ghost"), nullptr);
}

TEST_F(SceneFiles, AFileOfTheWrongSyntaxShapeOrVersionFailsAtItsPlace) {
    const auto failure = [&](std::string_view text) { return summarise({load(text).error()}).front(); };
    EXPECT_THAT(failure("(entities: [\n(name: \"A\") (name: \"B\")])"), StartsWith("scene.ron:2:13 RonSyntax"));
    EXPECT_THAT(failure(""), StartsWith("scene.ron:1:1 RonSyntax"));
    EXPECT_THAT(failure(std::string(100'000, '(')), HasSubstr("NestingLimit"));
    EXPECT_EQ(failure("[(name: \"A\")]"), "scene.ron:1:1 BadValue");
    EXPECT_EQ(failure("(entities: 3)"), "scene.ron:1:12 BadValue");
    EXPECT_EQ(failure("(version: -1)"), "scene.ron:1:11 BadValue");
    EXPECT_EQ(render(load("(version: 2, entities: [()])").error()),
              "scene.ron:1:11: error: this scene file has version 2, and the newest that this Troupe reads is 1\n"
              "    1 | (version: 2, entities: [()])\n"
              "      |           ^ open it with a newer Troupe");
    EXPECT_EQ(load_scene(app, "Scene.ron").error().hint, "did you mean `scene.ron`?");
    EXPECT_EQ(load_scene(app, "../scene.ron").error().code, "OutsideProject");
    EXPECT_THAT(names(), IsEmpty());
}

TEST_F(SceneFiles, EachMistakeIsReportedAtItsPlaceAndTheRestLoads) {
    ASSERT_TRUE(load(R"((verison: 1, entities: [
(name: "A", childs: [], childern: []),
(name: "B", prefab: "Cub"),
(name: "C", components: {"Transfrom": (), "Transform": (scal: 1, translation: (1, 2, 3))}),
(name: "D", components: {"Layer": (index: "x"), 7: ()}, children: [4, (prefab: "sphere")]),
(name: 5, name: "E", components: [], children: ()),
]))"));
    EXPECT_THAT(names(), ElementsAre("A", "C", "D", "E"));
    EXPECT_EQ(component_of<Transform>("C")->translation.z, 3);
    EXPECT_THAT(
        summarise(problems),
        ElementsAre(
            "scene.ron:1:2 UnknownField did you mean `version`?",
            "scene.ron:2:13 UnknownField it has `name`, `prefab`, `components`, `children`",
            "scene.ron:2:25 UnknownField did you mean `children`?", "scene.ron:3:21 UnknownPrefab did you mean `Cube`?",
            "scene.ron:4:26 UnknownComponent did you mean `Transform`?",
            "scene.ron:4:57 UnknownField did you mean `scale`?", "scene.ron:5:49 BadValue", "scene.ron:5:68 BadValue",
            StartsWith("scene.ron:5:43 BadValue"), "scene.ron:5:80 UnknownPrefab did you mean `Sphere`?",
            StartsWith("scene.ron:6:11 DuplicateKey"), "scene.ron:6:34 BadValue", "scene.ron:6:48 BadValue"));
    EXPECT_EQ(check_file(app, "scene.ron", CheckDepth::Full), problems);
}

TEST_F(SceneFiles, APrefabsMistakeIsReportedOnceWhetherItIsUsedOftenOrNever) {
    folder.write("prefabs/Broken.ron", "(name: ");
    folder.write("prefabs/Unused.ron", R"((components: {"Layr": ()}))");
    folder.write("prefabs/Used.ron", R"((components: {"Layer": (indx: 1)}))");
    ASSERT_TRUE(load(R"((entities: [(prefab: "Used"), (prefab: "Used")]))"));
    EXPECT_TRUE(app.prefabs().spawn("Used"));
    EXPECT_THAT(names(), SizeIs(3));
    EXPECT_THAT(summarise(problems), ElementsAre(StartsWith("prefabs/Broken.ron:1:"),
                                                 "prefabs/Unused.ron:1:15 UnknownComponent did you mean `Layer`?",
                                                 "prefabs/Used.ron:1:25 UnknownField did you mean `index`?"));
}

TEST_F(SceneFiles, ADuplicateNameAndACycleAreReportedAndTheRestLoads) {
    folder.write("prefabs/Coin.ron", R"((prefab: "Sphere"))");
    folder.write("prefabs/other.ron", R"((name: "Coin", prefab: "Cube"))");
    folder.write("prefabs/Loop.ron", R"((children: [(prefab: "Loop")]))");
    ASSERT_TRUE(load(R"((entities: [(prefab: "Loop"), (prefab: "Loop"), (prefab: "Coin")]))"));
    EXPECT_THAT(names(), ElementsAre("Coin"));
    EXPECT_EQ(component_of<MeshRenderer>("Coin")->shape, Shape::Sphere);
    EXPECT_THAT(summarise(problems),
                ElementsAre(StartsWith("prefabs/other.ron:1:8 DuplicatePrefab"), "prefabs/Loop.ron:1:22 PrefabCycle"));
}

TEST_F(SceneFiles, AChildWhosePrefabCannotBeMadeTakesNeitherParentNorSiblings) {
    folder.write("prefabs/Loop.ron", R"((prefab: "Loop"))");
    folder.write("prefabs/Orphan.ron", R"((prefab: "Gone"))");
    app.limits().nesting = 6;
    ASSERT_TRUE(load(R"((entities: [(name: "Level", children: [
(prefab: "Loop"), (prefab: "Orphan"), (prefab: "Orphan"), (prefab: "Cube")])]))"));
    EXPECT_THAT(names(), ElementsAre("Level", "Level/Cube"));
    EXPECT_THAT(summarise(problems),
                ElementsAre("prefabs/Loop.ron:1:10 PrefabCycle", StartsWith("prefabs/Orphan.ron:1:10 UnknownPrefab"),
                            "scene.ron:2:10 PrefabCycle", StartsWith("scene.ron:2:28 UnknownPrefab"),
                            StartsWith("scene.ron:2:48 UnknownPrefab")));
}

TEST_F(SceneFiles, ATransformThatIsNotFiniteIsReportedAndSkipped) {
    ASSERT_TRUE(load(R"((entities: [(name: "A", components: {"Transform":
(translation: (NaN, 0, 0))}), (name: "B", components: {"Transform":
(scale: (1, inf, 1))})]))"));
    EXPECT_TRUE(is_finite(*component_of<Transform>("A")) && is_finite(*component_of<Transform>("B")));
    EXPECT_THAT(summarise(problems), ElementsAre("scene.ron:2:1 BadValue", "scene.ron:3:1 BadValue"));
}

TEST_F(SceneFiles, AFieldThatIsAnotherWordGetsAllTheRealOnes) {
    ASSERT_TRUE(load(R"((entities: [(components: {"Transform": (position: (1, 2, 3))})]))"));
    EXPECT_EQ(problems.at(0).hint, "it has `translation`, `rotation`, `scale`");
}

TEST_F(SceneFiles, ASceneMayReachEachLimitAndPastItAddsNothing) {
    const std::string scene = "(entities: [(), (children: [()])])";
    app.limits().entities = 2;
    EXPECT_THAT(summarise({load(scene).error()}), ElementsAre(StartsWith("scene.ron:1:17 EntityLimit")));
    EXPECT_EQ(load(scene).error().phase, Phase::Load);
    EXPECT_THAT(names(), IsEmpty());

    app.limits().entities = 3;
    app.limits().scene_bytes = scene.size() - 1;
    EXPECT_THAT(load(scene).error().message, HasSubstr("`limits.scene_bytes`"));
    app.limits().scene_bytes = scene.size();
    EXPECT_TRUE(load(scene));
}

TEST_F(SceneFiles, ACrowdOnOneLineLoadsAndSharesItsReference) {
    constexpr std::size_t count = 5'000;
    std::string scene = "(entities: [";
    for (std::size_t i = 0; i < count; ++i) scene += R"((name: "é", components: {"Script": (source: "a.txt")}),)";
    ASSERT_TRUE(load(scene + "7])"));
    const std::vector<Entity> entities = app.scene().entities();
    ASSERT_EQ(entities.size(), count);
    EXPECT_EQ(app.scene().get<const Script>(entities.front())->source.identity(),
              app.scene().get<const Script>(entities.back())->source.identity());
    // Each `é` is two bytes and one column.
    EXPECT_EQ(problems.at(0).column, scene.size() - count + 1);
}

TEST_F(SceneFiles, AChangedPrefabAppliesToLaterSpawnsAndABrokenOneKeepsItsLastForm) {
    const auto spawned_layer = [&] { return app.scene().get<const Layer>(app.prefabs().spawn("A").value())->index; };
    folder.write("prefabs/A.ron", R"((components: {"Layer": (index: 1)}))");
    load_prefabs(app);
    EXPECT_EQ(spawned_layer(), 1);
    rewrite("prefabs/A.ron", R"((components: {"Layer": (index: 2)}))");
    EXPECT_EQ(spawned_layer(), 2);
    rewrite("prefabs/A.ron", "(components: {");
    rewrite("prefabs/B.ron", "()");
    EXPECT_EQ(spawned_layer(), 2);
    EXPECT_THAT(problems, SizeIs(1));
}

TEST_F(SceneFiles, APrefabThatAFileHidComesBackWhenTheFileLetsGoOfItsName) {
    folder.write("prefabs/a.ron", R"((name: "Cube", category: "Mine"))");
    load_prefabs(app);
    EXPECT_EQ(app.prefabs().find("Cube")->category, "Mine");
    rewrite("prefabs/a.ron", R"((name: "Box"))");
    EXPECT_EQ(app.prefabs().find("Cube")->category, "Shapes");
    EXPECT_NE(app.prefabs().find("Box"), nullptr);

    app.remove_module(AssetModule::module_name);
    EXPECT_EQ(app.prefabs().find("Box"), nullptr);
    EXPECT_THROW(load_prefabs(app), std::logic_error);
}

TEST_F(SceneFiles, AModulesPrefabThatAFileHidStillLeavesWithItsModule) {
    struct Props final : Module {
        [[nodiscard]] std::string_view name() const override { return "props"; }
        void build(App& owner) override {
            owner.prefabs().add(Prefab{"Crate"}.in_category("Props"));
            owner.prefabs().add(Prefab{"Cube"}.in_category("Props"));
        }
    };
    app.add_module<Props>();
    folder.write("prefabs/A.ron", R"((name: "Crate"))");
    folder.write("prefabs/B.ron", R"((name: "Cube"))");
    load_prefabs(app);
    EXPECT_NE(app.prefabs().find("Crate")->category, "Props");

    folder.write("prefabs/A.ron", R"((name: "Box"))");
    load_prefabs(app);
    EXPECT_EQ(app.prefabs().find("Crate")->category, "Props");

    app.remove_module("props");
    EXPECT_EQ(app.prefabs().find("Crate"), nullptr);
    folder.write("prefabs/B.ron", R"((name: "Ball"))");
    load_prefabs(app);
    ASSERT_NE(app.prefabs().find("Cube"), nullptr);
    EXPECT_EQ(app.prefabs().find("Cube")->category, "Shapes");
}

TEST_F(SceneFiles, AFullCheckFindsMisspeltAssetsAndSpawnsAndLogsNothing) {
    folder.write("scripts/door.rhai", "");
    folder.write("project.ron", R"((main_scene: "scenes/Main.ron"))");
    folder.write("prefabs/A.ron", R"((components: {"Script": (source: "../door.rhai")}))");
    folder.write("scenes/main.ron", R"((entities: [(children: [(components: {"Scripts": [
(source: "scripts/door.rhai"), (source: "scripts/Door.rhai")]})])]))");
    EXPECT_THAT(check_project_files(app, CheckDepth::Syntax), IsEmpty());
    EXPECT_THAT(summarise(check_project_files(app, CheckDepth::Full)),
                ElementsAre("project.ron:1:14 FileNotFound did you mean `scenes/main.ron`?",
                            StartsWith("prefabs/A.ron:1:34 OutsideProject"),
                            "scenes/main.ron:2:41 FileNotFound did you mean `scripts/door.rhai`?"));
    EXPECT_THAT(names(), IsEmpty());
    EXPECT_THAT(problems, IsEmpty());
}

TEST_F(SceneFiles, ASyntaxCheckTakesAnyRonAndAFullOneOnlyAScene) {
    for (const char* text : {"[1, 2]", "3.5", "{1: 'a'}", "Some(())", "(version: 2)"}) {
        folder.write("data.ron", text);
        EXPECT_THAT(check_file(app, "data.ron", CheckDepth::Syntax), IsEmpty()) << text;
        EXPECT_THAT(check_file(app, "data.ron", CheckDepth::Full), SizeIs(1)) << text;
    }
}

TEST_F(SceneFiles, ASyntaxErrorIsFoundOnceAtEitherDepth) {
    folder.write("prefabs/A.ron", "(name: ]");
    folder.write("scenes/main.ron", "()");
    for (const CheckDepth depth : {CheckDepth::Syntax, CheckDepth::Full}) {
        EXPECT_THAT(summarise(check_project_files(app, depth)), ElementsAre(StartsWith("prefabs/A.ron:1:8 RonSyntax")));
    }
}

} // namespace
} // namespace troupe::testing
