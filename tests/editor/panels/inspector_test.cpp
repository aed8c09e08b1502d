#include "editor/driver.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/script.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <variant>

namespace troupe::editor {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// A component that the editor has never heard of.
struct Chest {
    struct Wooden {};
    struct Locked {
        int pins = 3;
    };

    std::uint8_t slots = 4;
    std::string owner;
    std::vector<std::string> items;
    std::optional<float> weight;
    std::variant<Wooden, Locked> kind;
    std::map<std::string, bool> flags;
    AssetRef<ScriptAsset> on_open;
    int times_opened = 0;
};

void declare_chest(App& app) {
    app.types().describe<Chest::Locked>("Locked").field<&Chest::Locked::pins>("pins");
    app.types().describe<decltype(Chest::kind)>("Kind").variant<Chest::Wooden>("Wooden").variant<Chest::Locked>(
        "Locked");
    app.types()
        .add<Chest>("Chest")
        .field<&Chest::slots>("slots")
        .field<&Chest::owner>("owner")
        .field<&Chest::items>("items")
        .field<&Chest::weight>("weight")
        .field<&Chest::kind>("kind")
        .field<&Chest::flags>("flags")
        .field<&Chest::on_open>("on_open")
        .field<&Chest::times_opened>("times_opened", {.transient = true})
        .addable();
}

constexpr const char* two_cubes = R"((
    entities: [
        (
            name: "A",
            prefab: "Cube",
            components: {
                "Transform": (translation: (1, 2, 3)), // By the door.
            },
        ),
        (name: "B", prefab: "Cube", components: {"Transform": (translation: (4, 5, 6))}),
    ],
)
)";

std::string scene_of_one(std::string_view components) {
    return R"((entities: [(name: "A", components: {)" + std::string{components} + "})])";
}

TEST(InspectorPanel, AUsersComponentIsEditedWithNoEditorCode) {
    Driver user{{{"scenes/main.ron", scene_of_one("")}, {"scripts/open.lua", ""}}, {.add_modules = declare_chest}};
    user.click("Hierarchy/A");
    user.click("Inspector/Add Component");
    user.type("che");
    user.keys("Enter");
    user.fill("Inspector/Chest/slots", "900");
    user.fill("Inspector/Chest/owner", "Zoë");
    for (const std::string index : {"0", "1"}) {
        user.click("Inspector/Chest/items/Add Item");
        user.fill("Inspector/Chest/items." + index, "key " + index);
    }
    user.click("Inspector/Chest/items.1/Move Up");
    user.click("Inspector/Chest/weight");
    user.fill("Inspector/Chest/Value/weight", "2.5");
    user.click("Inspector/Chest/kind");
    user.click("Inspector/Chest/kind/Locked");
    user.fill("Inspector/Chest/kind.pins", "5");
    user.fill("Inspector/Chest/flags/New", "trapped");
    user.click("Inspector/Chest/flags.trapped");
    user.click("Inspector/Chest/on_open");
    user.click("Picker/scripts/open.lua");
    user.click("Inspector/Chest/times_opened");
    user.type("9");
    user.keys("Ctrl+S");

    user.restart();
    const Chest& chest = *user.scene().get<Chest>(user.entity("A"));
    EXPECT_EQ(chest.slots, 255);
    EXPECT_EQ(chest.owner, "Zoë");
    EXPECT_THAT(chest.items, ElementsAre("key 1", "key 0"));
    EXPECT_EQ(chest.weight, 2.5F);
    EXPECT_EQ(std::get<Chest::Locked>(chest.kind).pins, 5);
    EXPECT_TRUE(chest.flags.at("trapped"));
    EXPECT_EQ(chest.on_open.path(), "scripts/open.lua");
    EXPECT_THAT(user.read("scenes/main.ron"), Not(HasSubstr("times_opened")));
}

TEST(InspectorPanel, EveryAddableComponentIsOfferedDrawnAndRemoved) {
    Driver user{{{"scenes/main.ron", scene_of_one("")}}};
    user.click("Hierarchy/A");
    std::size_t count = 0;
    for (const TypeInfo* type : user.scene().types().components()) {
        if (!type->addable) continue;
        ++count;
        user.keys("Shift+C");
        user.type(type->name);
        user.keys("Enter");
        EXPECT_TRUE(user.scene().has(user.entity("A"), type->id)) << type->name;
        user.click("Inspector/" + type->name + "/More");
        user.click("Inspector/" + type->name + "/Remove");
        EXPECT_FALSE(user.scene().has(user.entity("A"), type->id)) << type->name;
    }
    EXPECT_GT(count, 8);
}

TEST(InspectorPanel, ADragIsOneStepAndChangesOneNumberOfTheFile) {
    Driver user{{{"scenes/main.ron", two_cubes}}};
    user.click("Hierarchy/A");
    const PixelPoint field = user.at("Inspector/Transform/translation.y").centre();
    user.drag(field, {field.x + 50, field.y});
    std::string expected = two_cubes;
    EXPECT_EQ(user.workspace().text(), expected.replace(expected.find("2, 3"), 1, "3"));
    user.keys("Ctrl+Z");
    EXPECT_EQ(user.workspace().text(), two_cubes);
    EXPECT_FALSE(user.workspace().edits().undo_label());
}

TEST(InspectorPanel, AnEditGoesToTheWholeSelectionAndAResetTakesItBack) {
    Driver user{{{"scenes/main.ron", two_cubes}}};
    user.click("Hierarchy/A");
    user.keys("Ctrl+A");
    user.fill("Inspector/Transform/translation.y", "0");
    EXPECT_EQ(user.scene().transform(user.entity("A"))->translation, (Vec3{1, 0, 3}));
    EXPECT_EQ(user.scene().transform(user.entity("B"))->translation, (Vec3{4, 0, 6}));

    user.click("Inspector/MeshRenderer/shape");
    user.click("Inspector/MeshRenderer/shape/Torus");
    EXPECT_EQ(user.scene().get<MeshRenderer>(user.entity("A"))->shape, Shape::Torus);
    user.click("Inspector/MeshRenderer/shape/Reset");
    EXPECT_THAT(user.workspace().text(), Not(HasSubstr("MeshRenderer")));
}

TEST(InspectorPanel, ATypedNumberCountsOnEnterEvenIfItIsTheOneShownAndNeverOnEscape) {
    Driver user{{{"scenes/main.ron", two_cubes}}};
    user.click("Hierarchy/A");
    user.keys("Ctrl+A");
    user.click("Inspector/Transform/translation.x");
    user.type("9");
    user.keys("Escape");
    EXPECT_EQ(user.workspace().text(), two_cubes);

    const float shown = user.scene().transform(user.workspace().selection().primary())->translation.y;
    user.click("Inspector/Transform/translation.y");
    user.keys("Enter");
    EXPECT_EQ(user.scene().transform(user.entity("A"))->translation, (Vec3{1, shown, 3}));
    EXPECT_EQ(user.scene().transform(user.entity("B"))->translation, (Vec3{4, shown, 6}));

    user.click("Inspector/Transform/translation.z");
    user.type("7.125");
    user.keys("Ctrl+S");
    EXPECT_THAT(user.read("scenes/main.ron"), HasSubstr("7.125"));
    user.click("Inspector/Transform/translation.z");
    user.type("8.0625");
    user.click("Hierarchy/A");
    EXPECT_EQ(user.scene().transform(user.entity("B"))->translation.z, 8.0625F);
}

TEST(InspectorPanel, AKeyWithADotIsEditedAndAClipMayBeAModel) {
    Driver user{
        {{"scenes/main.ron", scene_of_one(R"("Animator": (clips: {"a": ""}, params: {"run": 1.0, "run.001": 2.0}))")},
         {"models/run.glb", ""}}};
    if (!user.scene().types().is_registered("Animator")) GTEST_SKIP() << "built without animation";
    user.click("Hierarchy/A");
    user.fill("Inspector/Animator/params.run.001", "2.5");
    EXPECT_THAT(user.workspace().text(), HasSubstr(R"({"run": 1.0, "run.001": 2.5})"));
    user.click("Inspector/Animator/clips.a");
    EXPECT_TRUE(user.shows("Picker/models/run.glb"));
}

TEST(InspectorPanel, AnglesStayAsTheyWereTyped) {
    Driver user{{{"scenes/main.ron", two_cubes}}};
    user.click("Hierarchy/A");
    user.fill("Inspector/Transform/rotation.x", "120");
    user.fill("Inspector/Transform/rotation.x", "0");
    user.fill("Inspector/Transform/rotation.y", "90");
    const Quat turn = user.scene().transform(user.entity("A"))->rotation;
    EXPECT_NEAR(turn.y, 0.70711F, 1e-5F);
    EXPECT_NEAR(turn.w, 0.70711F, 1e-5F);
}

TEST(InspectorPanel, TextThatIsBeingTypedIsKeptByASaveOrAClickElsewhere) {
    Driver user{{{"scenes/main.ron", two_cubes}}};
    user.click("Hierarchy/A");
    user.click("Inspector/Name");
    user.type("Saved");
    user.keys("Ctrl+S");
    EXPECT_THAT(user.read("scenes/main.ron"), HasSubstr("Saved"));
    user.click("Inspector/Name");
    user.type("Left");
    user.keys("Delete");
    user.click("Hierarchy/B");
    EXPECT_TRUE(user.shows("Hierarchy/Left"));
    EXPECT_THAT(user.selected_names(), ElementsAre("B"));
}

TEST(InspectorPanel, APickerListsOnlyItsKind) {
    Driver user{{{"scenes/main.ron", scene_of_one(R"("Script": (), "MeshRenderer": ())")},
                 {"scripts/a.rhai", ""},
                 {"scripts/deep/B.LUA", ""},
                 {"scripts/tree.js", ""},
                 {"tests/test_a.rhai", ""},
                 {"models/rock.glb", ""}}};
    user.click("Hierarchy/A");
    user.click("Inspector/Script/source");
    EXPECT_THAT(user.shown_under("Picker/"),
                ElementsAre("Search", "/None", "scripts/a.rhai", "scripts/deep/B.LUA", "/New"));
    user.click("Picker//New");
    user.type("fresh");
    user.keys("Enter");
    EXPECT_EQ(user.scene().get<Script>(user.entity("A"))->source.path(), "scripts/fresh.rhai");

    user.click("Inspector/MeshRenderer/mesh");
    EXPECT_THAT(user.shown_under("Picker/"), ElementsAre("Search", "/None", "models/rock.glb"));
    user.keys("Escape");
    EXPECT_THAT(user.shown_under("Picker/"), IsEmpty());
    user.drag("Assets/models/rock.glb", "Inspector/MeshRenderer/mesh");
    EXPECT_THAT(user.workspace().text(), HasSubstr(R"((path: "models/rock.glb", uid: )"));
    user.click("Inspector/MeshRenderer/mesh");
    user.click("Picker//None");
    EXPECT_FALSE(user.scene().get<MeshRenderer>(user.entity("A"))->mesh);
}

class PropsInTheInspector : public ::testing::TestWithParam<std::pair<const char*, const char*>> {};

TEST_P(PropsInTheInspector, AnOverrideOutlivesABrokenAndThenDeletedScript) {
    const auto [path, source] = GetParam();
    Driver user{
        {{"scenes/main.ron", scene_of_one(R"("Script": (source: ")" + std::string{path} + "\")")}, {path, source}}};
    user.click("Hierarchy/A");
    user.fill("Inspector/Script/props.speed", "6.5");
    user.fill("Inspector/Script/props.at.y", "2");
    user.click("Inspector/Script/props.shy");
    const ScriptProps props = user.scene().get<Script>(user.entity("A"))->props;
    EXPECT_EQ(props.find("speed")->as_double(), 6.5);
    EXPECT_EQ(props.find("shy")->as_bool(), true);

    user.write(path, "\n\n((");
    user.until([&] { return user.shows("Hierarchy/A/Problem"); });
    EXPECT_THAT(user.shown_under("Inspector/Script/Problem/"), ElementsAre(HasSubstr(std::string{path} + ":3")));
    std::filesystem::remove(user.root() / path);
    user.keys("Ctrl+S");
    user.restart();
    user.write(path, source);
    user.click("Hierarchy/A");
    user.until([&] { return !user.shows("Hierarchy/A/Problem"); });
    EXPECT_EQ(user.scene().get<Script>(user.entity("A"))->props, props);

    user.click("Inspector/Script/props.speed/Reset");
    EXPECT_THAT(user.workspace().text(), AllOf(Not(HasSubstr("speed")), HasSubstr("shy")));
}

INSTANTIATE_TEST_SUITE_P(
    Languages, PropsInTheInspector,
    ::testing::Values(std::pair{"scripts/a.rhai", "fn props() { #{speed: 3.0, shy: false, at: vec3(0, 1, 0)} }"},
                      std::pair{"scripts/a.lua",
                                "function props() return {speed = 3.0, shy = false, at = {x = 0, y = 1}} end"}),
    [](const auto& language) { return std::string{language.index == 0 ? "Rhai" : "Lua"}; });

TEST(InspectorPanel, AFailureDuringPlayIsShownOnItsOwnScript) {
    Driver user{
        {{"scenes/main.ron", scene_of_one(R"("Scripts": [(source: "scripts/a.rhai"), (source: "scripts/b.lua")])")},
         {"scripts/a.rhai", "let items = [1, \"two\"];"},
         {"scripts/b.lua", "function update()\n error('no luck')\nend"}}};
    user.click("Hierarchy/A");
    EXPECT_THAT(user.shown_under("Inspector/Scripts/Problem/"), IsEmpty());
    user.click("Step");
    EXPECT_THAT(user.shown_under("Inspector/Scripts/Problem/"),
                ElementsAre(AllOf(HasSubstr("b.lua:2"), HasSubstr("no luck"))));
    user.click("Inspector/Scripts/Variables/items/Fold");
    EXPECT_TRUE(user.shows("Inspector/Scripts/Variables/items/1 = \"two\""));
}

TEST(InspectorPanel, WhatTheFileHasButTheEngineLacksIsShown) {
    Driver user{{{"scenes/main.ron", scene_of_one(R"("Helth": (max: 3))")}}};
    EXPECT_TRUE(user.shows("Hierarchy/A/Problem"));
    user.click("Hierarchy/A");
    EXPECT_THAT(user.shown_under("Inspector/Problem/"), ElementsAre(HasSubstr("Helth")));
}

TEST(InspectorPanel, AScriptObjectRunsOutsidePlayAndShowsItsDataAndState) {
    Driver user{{{"scenes/main.ron", scene_of_one("")}, {"scripts/tower.js", R"(
        import * as THREE from "three";
        export class Base {}
        export class Tower {
            data = {height: 2, style: {options: ["round", "square"], value: "round"}, tint: new THREE.Color("red"),
                    lean: {min: 0, max: 10, step: 1, value: 0}};
            build() { return new THREE.Group(); }
            update() { if (this.data.height > 9) throw new Error("too tall"); }
        })"}}};
    if (!user.scene().types().is_registered("ScriptObject")) GTEST_SKIP() << "built without script objects";
    user.click("Hierarchy/A");
    user.keys("Shift+C");
    user.type("script object");
    user.keys("Enter");
    EXPECT_TRUE(user.shows("Inspector/ScriptObject/State = Idle"));
    user.click("Inspector/ScriptObject/script_url");
    user.click("Picker/scripts/tower.js");
    EXPECT_TRUE(user.shows("Inspector/ScriptObject/State = Ready"));
    EXPECT_TRUE(user.shows("Inspector/ScriptObject/data.tint"));

    user.click("Inspector/ScriptObject/data.style");
    user.click("Inspector/ScriptObject/data.style/square");
    user.click("Inspector/ScriptObject/data.lean");
    EXPECT_THAT(user.workspace().text(), AllOf(HasSubstr(R"("style": "square")"), HasSubstr(R"("lean": 5.0)")));
    user.fill("Inspector/ScriptObject/data.height", "10");
    EXPECT_TRUE(user.shows("Inspector/ScriptObject/State = Error"));
    EXPECT_THAT(user.shown_under("Inspector/ScriptObject/Problem/"), Contains(HasSubstr("too tall")));
    EXPECT_THAT(user.workspace().text(), Not(HasSubstr("runtime")));
}

} // namespace
} // namespace troupe::editor
