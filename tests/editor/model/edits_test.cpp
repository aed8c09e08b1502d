#include "editor/model/editing.hpp"
#include "support/repeat.hpp"
#include "troupe/script/script.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/world_space.hpp"

#include <clocale>
#include <cmath>
#include <format>
#include <limits>

namespace troupe::editor::model {
namespace {

constexpr std::string_view hall = R"(// The hall.
(
    version: 1,
    entities: [
        // Scenery

        // It creaks.
        (
            name: "Door",
            prefab: "Cube",
            components: {
                "Transform": (translation: (0x0, 1.50, 2e0)), // by the wall
                "Mystery": (answer: 42),
            },
            children: [(name: "Knob", prefab: "Sphere")],
        ), // the only way in
        (name: "Lamp", prefab: "Point Light"),
    ],
)
)";

const Editing::Files guard_prefab{{"prefabs/Guard.ron", R"((
    prefab: "Capsule",
    components: {
        "Health": (max: 40),
        "Script": (source: "scripts/guard.rhai", props: {"speed": 2.0, "post": "gate"}),
    },
    children: [(name: "Hat", prefab: "Cube")],
))"}};

std::string with(std::string_view text, std::string_view from, std::string_view to) {
    std::string result{text};
    const std::size_t at = result.find(from);
    return at == std::string::npos ? "no such text" : result.replace(at, from.size(), to);
}

std::string scene_of(std::string_view entities) {
    return std::format("(entities: [{}])", entities);
}

TEST(DocumentText, OpenAndSaveChangesNothing) {
    Editing editing{hall};
    for (const std::string_view text : {
             "\uFEFF#![enable(implicit_some)]\r\nScene(\r\n\tentities: Some([\n\t\tEntity(name: \"é\")/* , */\r\n]))",
             "// old\r(entities: [\r  (name: \"A\"), // one\r  (name: \"B\")\r])\r",
             "(entities: [(name: \"A\")], entities: [ 5 , (children: [()], children: [ /* /* ] */ */ ]) ,] ) // end",
             "()",
             "(version: 1, entities: None)",
         }) {
        editing.folder.write("scenes/other.ron", text);
        ASSERT_THAT(editing->open_scene("scenes/other.ron"), Succeeds());
        EXPECT_EQ(editing->load_error(), nullptr);
        EXPECT_EQ(editing->text(), text);
        EXPECT_FALSE(editing->is_modified());
        ASSERT_THAT(editing.edits().add("Cube", {}), Succeeds());
        editing.edits().undo();
        ASSERT_THAT(editing->save(), Succeeds());
        EXPECT_EQ(editing.on_disk("scenes/other.ron"), text);
    }
}

TEST(DocumentText, OneEditChangesOneLineAndLeavesTheOtherNumbersAsTheyAreSpelt) {
    const Editing editing{hall};
    ASSERT_THAT(editing.set("Door", "Transform", "translation.x", "4.0"), Succeeds());
    EXPECT_EQ(editing->text(), with(hall, "0x0", "4"));
    EXPECT_TRUE(editing->is_modified());
    EXPECT_EQ(editing.edits().undo_label(), "Set Transform.translation.x");
    EXPECT_THAT(editing.edits().undo(), ElementsAre(editing["Door"]));
    EXPECT_FALSE(editing->is_modified());

    ASSERT_THAT(editing.edits().set_transform(editing["Door"], {.translation = {0, 1.5F, 0.1F}, .scale = {2, 2, 2}}),
                Succeeds());
    EXPECT_EQ(editing->text(), with(hall, "2e0)", "0.1), scale: (2, 2, 2)"));
    EXPECT_EQ(editing.edits().redo_label(), std::nullopt);
}

TEST(DocumentText, NewTextFollowsTheFilesHabits) {
    const Editing editing{
        "(\r\n\tentities: [\r\n\t\t(name: \"A\", components: {\"Transform\": (scale: (2.0, 2.0, 2.0))})\r\n\t]\r\n)"};
    const Entity cube = editing.edits().add("Cube", {}).value();
    ASSERT_THAT(editing.edits().add_component(cube, editing.type("Health")), Succeeds());
    ASSERT_THAT(editing.edits().set_transform(cube, {.translation = {1, 0, 0}}), Succeeds());
    ASSERT_THAT(editing.edits().add("Sphere", {cube}), Succeeds());
    EXPECT_THAT(editing->text(), ::testing::EndsWith("2.0))}),\r\n"
                                                     "\t\t(\r\n"
                                                     "\t\t\tname: \"Cube\",\r\n"
                                                     "\t\t\tprefab: \"Cube\",\r\n"
                                                     "\t\t\tcomponents: {\r\n"
                                                     "\t\t\t\t\"Transform\": (translation: (1.0, 0.0, 0.0)),\r\n"
                                                     "\t\t\t\t\"Health\": (),\r\n"
                                                     "\t\t\t},\r\n"
                                                     "\t\t\tchildren: [\r\n"
                                                     "\t\t\t\t(\r\n"
                                                     "\t\t\t\t\tname: \"Sphere\",\r\n"
                                                     "\t\t\t\t\tprefab: \"Sphere\",\r\n"
                                                     "\t\t\t\t),\r\n"
                                                     "\t\t\t],\r\n"
                                                     "\t\t),\r\n"
                                                     "\t]\r\n)"));
}

TEST(DocumentText, AListOnOneLineStaysOnOneLine) {
    const Editing editing{scene_of(R"((name: "A"), (name: "B"))")};
    ASSERT_THAT(editing.edits().add("Cube", {.before = editing["A"]}), Succeeds());
    ASSERT_THAT(editing.edits().add("Cube", {}), Succeeds());
    EXPECT_EQ(
        editing->text(),
        scene_of(R"((name: "Cube", prefab: "Cube"), (name: "A"), (name: "B"), (name: "Cube 2", prefab: "Cube"))"));
    ASSERT_THAT(editing.edits().remove(editing.all({"Cube", "B", "Cube 2"})), Succeeds());
    EXPECT_EQ(editing->text(), scene_of(R"((name: "A"))"));
}

TEST(DocumentText, AValueThatReturnsToItsDefaultLeavesNoTrace) {
    const Editing editing{hall};
    ASSERT_THAT(editing.set("Lamp", "Node", "visible", "false"), Succeeds());
    EXPECT_THAT(editing->text(), HasSubstr(R"("Point Light", components: {"Node": (visible: false)}),)"));
    ASSERT_THAT(editing.set("Lamp", "Node", "visible", "true"), Succeeds());
    const Entity child = editing.edits().add("Cube", {editing["Lamp"]}).value();
    ASSERT_THAT(editing.edits().remove({&child, 1}), Succeeds());
    EXPECT_EQ(editing->text(), hall);
}

TEST(DocumentTree, CommentsTravelWithTheirEntityAndAHeadingStays) {
    const Editing editing{hall};
    ASSERT_THAT(editing.edits().reparent(editing.all({"Door"}), {editing["Lamp"]}), Succeeds());
    EXPECT_THAT(editing->text(), HasSubstr(R"(
        // Scenery

        (name: "Lamp", prefab: "Point Light", children: [
            // It creaks.
            (
                name: "Door",
                prefab: "Cube",
                components: {
                    "Transform": (translation: (0x0, 1.50, 2e0)), // by the wall
                    "Mystery": (answer: 42),
                },
                children: [(name: "Knob", prefab: "Sphere")],
            ), // the only way in
        ]),
    ],
)"));
    ASSERT_THAT(editing.edits().reparent(editing.all({"Door"}), {.before = editing["Lamp"]}), Succeeds());
    EXPECT_EQ(editing->text(), hall);
}

TEST(DocumentTree, AReparentedEntityStaysWhereItIs) {
    const Editing editing{scene_of(R"(
        (name: "Arm", components: {"Transform": (translation: (1, 2, 3), rotation: (0, 0.70710678, 0, 0.70710678), scale: (-2, 2, 2))}),
        (name: "Flat", components: {"Transform": (scale: (1, 0, 1))}),
        (name: "Hand", components: {"Transform": (translation: (5, 2, 1))}))")};
    ASSERT_THAT(editing.edits().reparent(editing.all({"Hand"}), {editing["Arm"]}), Succeeds());
    const Space hand =
        parent_frame(editing.scene(), editing["Hand"]).space.child(*editing.scene().transform(editing["Hand"]));
    EXPECT_LT(length(hand.to_world({1, 2, 3}) - Vec3{6, 4, 4}), 1e-5);
    EXPECT_THAT(editing->text(), HasSubstr("translation: (-1, 0, 2)"));

    const std::string before = editing->text();
    EXPECT_THAT(failure(editing.edits().reparent(editing.all({"Arm"}), {editing["Hand"]})), HasSubstr("inside itself"));
    EXPECT_THAT(failure(editing.edits().reparent(editing.all({"Hand"}), {editing["Flat"]})),
                HasSubstr("scale is zero"));
    EXPECT_EQ(editing->text(), before);
}

TEST(DocumentTree, EntitiesKeepTheirIdsThroughUndo) {
    const Editing editing{scene_of(R"((name: "A", prefab: "Guard", children: [(name: "B")]))"), guard_prefab};
    const std::vector<Entity> before = editing.scene().subtree_of(editing["A"]);
    const std::uint64_t outline = editing.edits().outline_revision();
    ASSERT_THAT(editing.edits().remove(before), Succeeds());
    EXPECT_EQ(editing.scene().size(), 0U);
    EXPECT_NE(editing.edits().outline_revision(), outline);
    EXPECT_THAT(editing.edits().undo(), ElementsAre(before.front()));
    EXPECT_EQ(editing.scene().subtree_of(editing["A"]), before);
}

TEST(DocumentTree, CopiesGetNamesOfTheirOwn) {
    const Editing editing{hall};
    ASSERT_THAT(editing.edits().duplicate(editing.all({"Lamp", "Knob", "Door"})), Succeeds());
    const std::string clipboard = editing.edits().copy(editing.all({"Door 2"}));
    EXPECT_THAT(clipboard, ::testing::StartsWith("// It creaks.\n(\n    name: \"Door 2\",\n"));
    ASSERT_THAT(editing.edits().paste(clipboard, {}), Succeeds());
    EXPECT_THAT(editing.names_under(), ElementsAre("Door", "Door 2", "Lamp", "Lamp 2", "Door 3"));
    EXPECT_THAT(editing.names_under(editing["Door 3"]), ElementsAre("Knob"));
    for (const std::string_view junk : {"", "hello", "(1, 2)", "(x: 1)", "(name: \"A\""}) {
        EXPECT_EQ(failure(editing.edits().paste(junk, {})), "the clipboard holds no entities");
    }
}

TEST(DocumentTree, NoEditMakesAFileThatWouldNotLoad) {
    const Editing editing{"()", {{"project.ron", "(limits: (nesting: 8, entities: 5))"}}};
    Entity deepest;
    for (int level = 0; level < 3; ++level) deepest = editing.edits().add("Empty", {deepest}).value();
    const std::string before = editing->text();
    EXPECT_THAT(failure(editing.edits().add("Empty", {deepest})), HasSubstr("limit of 8"));
    EXPECT_THAT(failure(editing.edits().set_transform(deepest, {.scale = {2, 2, 2}})), HasSubstr("limit of 8"));
    EXPECT_THAT(failure(editing.edits().duplicate(editing.edits().children_of({}))), HasSubstr("too many entities"));
    EXPECT_EQ(editing->text(), before);
    EXPECT_EQ(editing.scene().size(), 3U);
}

TEST(DocumentSteps, ADragIsOneStepAndOneThatComesBackIsNone) {
    const Editing editing{hall};
    SceneEdits& edits = editing.edits();
    const auto drag = [&](std::initializer_list<float> heights) {
        edits.begin_step("Drag");
        for (const float y : heights) ASSERT_THAT(edits.set_transform(editing["Door"], {{0, y, 2}}), Succeeds());
    };
    drag({2, 3, 1.5F});
    edits.end_step();
    EXPECT_EQ(edits.undo_label(), std::nullopt);
    drag({2, 3});
    edits.cancel_step();
    EXPECT_EQ(editing->text(), hall);
    EXPECT_EQ(editing.get("Door", "Transform", "translation.y"), "1.5");

    drag({2, 3, 4.5F});
    EXPECT_EQ(editing.get("Door", "Transform", "translation.y"), "4.5");
    edits.end_step();
    EXPECT_EQ(editing->text(), with(hall, "1.50", "4.5"));
    EXPECT_EQ(edits.undo_label(), "Drag");
    edits.undo();
    EXPECT_EQ(editing->text(), hall);

    edits.begin_step("Nothing");
    const Entity cube = edits.add("Cube", {}).value();
    ASSERT_THAT(edits.remove({&cube, 1}), Succeeds());
    edits.end_step();
    EXPECT_EQ(edits.redo_label(), "Drag");
}

TEST(DocumentSteps, OnlyWhatChangedIsTouchedInTheWorld) {
    const Editing editing{scene_of(R"((name: "A", prefab: "Guard"), (name: "B"))"), guard_prefab};
    Watch scripts = editing.scene().watch<Script>();
    std::ignore = scripts.drain();
    const std::uint64_t outline = editing.edits().outline_revision();
    ASSERT_THAT(editing.set("A", "Health", "current", "5"), Succeeds());
    EXPECT_EQ(editing.edits().outline_revision(), outline);
    ASSERT_THAT(editing.edits().reparent(editing.all({"A"}), {editing["B"]}), Succeeds());
    editing.edits().undo();
    const Changes changes = scripts.drain();
    EXPECT_THAT(changes.changed, IsEmpty());
    EXPECT_THAT(changes.removed, IsEmpty());
}

TEST(DocumentComponents, AnInstanceWritesOnlyWhatDiffersFromItsPrefab) {
    const std::string plain = scene_of(R"((name: "A", prefab: "Guard"))");
    const Editing editing{plain, guard_prefab};
    ASSERT_THAT(editing.set("A", "Script", "props.speed", "5.0"), Succeeds());
    ASSERT_THAT(editing.edits().remove_component(editing["A"], editing.type("Health")), Succeeds());
    EXPECT_THAT(editing->text(), HasSubstr(R"(components: {"Script": (props: {"speed": 5.0}), "Health": None})"));
    EXPECT_EQ(editing.get("A", "Script", "props.post"), "\"gate\"");
    EXPECT_EQ(editing.get("A", "Health"), "none");
    EXPECT_TRUE(editing.edits().is_written(editing["A"], editing.type("Script"), "props.speed"));
    EXPECT_FALSE(editing.edits().is_written(editing["A"], editing.type("Script"), "props.post"));

    ASSERT_THAT(editing.revert("A", "Script", "props.speed"), Succeeds());
    ASSERT_THAT(editing.edits().add_component(editing["A"], editing.type("Health")), Succeeds());
    EXPECT_EQ(editing->text(), plain);
    EXPECT_EQ(editing.get("A", "Health", "max"), "40.0");
}

TEST(DocumentComponents, AFirstSourceEnablesAScriptAndAnotherDoesNot) {
    const Editing editing{scene_of(R"((name: "A"))")};
    ASSERT_THAT(editing.edits().add_component(editing["A"], editing.type("Script")), Succeeds());
    ASSERT_THAT(editing.set("A", "Script", "source", R"((path: "a.rhai", uid: "1"))"), Succeeds());
    EXPECT_THAT(editing->text(), HasSubstr(R"("Script": (source: (path: "a.rhai", uid: "1"))})"));
    EXPECT_EQ(editing.get("A", "Script", "enabled"), "true");
    ASSERT_THAT(editing.set("A", "Script", "enabled", "false"), Succeeds());
    ASSERT_THAT(editing.set("A", "Script", "source", R"("b.lua")"), Succeeds());
    EXPECT_THAT(editing->text(), HasSubstr(R"("Script": (source: "b.lua", enabled: false)})"));
}

TEST(DocumentComponents, ListsVariantsAndOptionsAreEditedInPlace) {
    const Editing editing{scene_of(R"((name: "A", components: {
    "Scripts": [
        (source: "a.rhai"),
        (source: "b.rhai", colour: 1), // second
    ],
    "Collider": (shape: Box((1, 2.50, 3))),
    "MeshRenderer": (mesh: Some("a.glb")),
}))")};
    ASSERT_THAT(editing.set("A", "Scripts", "", R"([(source: "b.rhai")])"), Succeeds());
    ASSERT_THAT(editing.set("A", "Scripts", "", R"([(source: "b.rhai"), (source: "c.rhai")])"), Succeeds());
    ASSERT_THAT(editing.set("A", "Scripts", "1.props.speed", "2.0"), Succeeds());
    ASSERT_THAT(editing.set("A", "Collider", "shape", "Box((4, 2.5, 3))"), Succeeds());
    ASSERT_THAT(editing.set("A", "MeshRenderer", "mesh", R"("b.glb")"), Succeeds());
    EXPECT_THAT(editing->text(), HasSubstr(R"([
        (source: "b.rhai", colour: 1), // second
        (source: "c.rhai", props: {"speed": 2.0}),
    ],
    "Collider": (shape: Box((4, 2.50, 3))),
    "MeshRenderer": (mesh: Some("b.glb")),
)"));
    ASSERT_THAT(editing.revert("A", "Scripts", "1.props.speed"), Succeeds());
    ASSERT_THAT(editing.set("A", "Collider", "shape", "Capsule(0.5, 2.0)"), Succeeds());
    ASSERT_THAT(editing.revert("A", "MeshRenderer", ""), Succeeds());
    EXPECT_THAT(editing->text(), HasSubstr(R"((source: "c.rhai"),
    ],
    "Collider": (shape: Capsule(0.5, 2)),
    "MeshRenderer": (),
)"));
}

TEST(DocumentComponents, ANameIsChangedWhereTheFileGivesIt) {
    const Editing editing{scene_of(R"((components: {Node: (name: "A")}), (prefab: "Cube"))")};
    ASSERT_THAT(editing.edits().rename(editing["A"], "B \"é\""), Succeeds());
    ASSERT_THAT(editing.edits().rename(editing["Cube"], "Box"), Succeeds());
    EXPECT_EQ(editing->text(), scene_of(R"((components: {Node: (name: "B \"é\"")}), (name: "Box", prefab: "Cube"))"));
}

TEST(DocumentComponents, WhatIsNotUnderstoodIsKeptAndShown) {
    const Editing editing{R"((entities: [
    (name: "Fine"), (name: "A", prefab: "Gaurd", children: [
        (name: "B"),
    ], components: {"Health": (max: "lots", current: 7), "Layer": (indx: 1)}),
]))",
                          guard_prefab};
    std::vector<std::string> problems;
    for (const Diagnostic& problem : editing.edits().provenance_of(editing["A"]).problems) {
        problems.push_back(std::format("{}:{}:{} {}", problem.file, problem.line, problem.column, problem.code));
    }
    EXPECT_THAT(problems, ElementsAre("scenes/main.ron:2:41 UnknownPrefab", "scenes/main.ron:4:37 BadValue",
                                      "scenes/main.ron:4:68 UnknownField"));
    EXPECT_EQ(editing.record.problems.size(), 3U);
    EXPECT_THAT(editing.names_under(editing["A"]), ElementsAre("B"));

    EXPECT_THAT(failure(editing.set("A", "Health", "current", "1")), HasSubstr("bad value"));
    ASSERT_THAT(editing.set("A", "Health", "max", "9"), Succeeds());
    ASSERT_THAT(editing.set("A", "Layer", "index", "2"), Succeeds());
    EXPECT_THAT(editing->text(), HasSubstr(R"({"Health": (max: 9, current: 7), "Layer": (index: 2, indx: 1)})"));
}

TEST(DocumentComponents, AwkwardValuesComeBackEqualAndNoTransformIsNaN) {
    Editing editing{scene_of(R"((name: "A", components: {"Script": (), "Health": ()}))")};
    const std::string values =
        R"([inf, -0.0, 0.1, 2.0, 18446744073709551615, -9223372036854775808, Some(Some(None)), "né\n日"])";
    const std::string locale = std::setlocale(LC_NUMERIC, nullptr);
    std::setlocale(LC_NUMERIC, "de_DE.UTF-8");
    EXPECT_THAT(editing.set("A", "Script", "props.values", values), Succeeds());
    EXPECT_THAT(editing.set("A", "Health", "", "(current: -0.0, max: inf)"), Succeeds());
    EXPECT_THAT(editing->save(), Succeeds());
    editing.reopen();
    std::setlocale(LC_NUMERIC, locale.c_str());
    EXPECT_EQ(editing.get("A", "Script", "props.values"), values);
    EXPECT_EQ(editing.get("A", "Health"), "(current: -0.0, max: inf)");

    EXPECT_THAT(failure(editing.set("A", "Transform", "translation.x", "NaN")), HasSubstr("NaN"));
    const Transform endless{.scale = {std::numeric_limits<float>::infinity(), 1, 1}};
    EXPECT_THAT(failure(editing.edits().set_transform(editing["A"], endless)), HasSubstr("infinity"));
    EXPECT_FALSE(editing->is_modified());
}

TEST(DocumentComponents, AnOverrideOutlivesItsScriptAndUnknownDataOutlivesASave) {
    Editing editing{
        scene_of(
            R"((name: "A", components: {"Script": (source: "a.rhai"), "Mystery": [1], "MeshRenderer": (mesh: "gone.glb")}))"),
        {{"a.rhai", "fn props() { #{ speed: 1.0 } } fn init() { print(speed); }"}}};
    const std::string script = editing.on_disk("a.rhai");
    ASSERT_THAT(editing.set("A", "Script", "props.speed", "7.5"), Succeeds());
    editing.folder.write("a.rhai", "fn props( {");
    ASSERT_THAT(editing->step(), Succeeds());
    editing->stop();
    ASSERT_THAT(editing->files().remove("a.rhai"), Succeeds());
    ASSERT_THAT(editing->save(), Succeeds());
    editing.reopen();
    editing.folder.write("a.rhai", script);
    ASSERT_THAT(editing->step(), Succeeds());
    EXPECT_THAT(editing.printed(), ElementsAre("7.5"));
    EXPECT_THAT(editing.on_disk(), HasSubstr(R"("Mystery": [1], "MeshRenderer": (mesh: "gone.glb"))"));
}

TEST(DocumentPrefabs, AChildFromAPrefabIsEditedOnceItsInstanceIsUnpacked) {
    const Editing editing{scene_of(R"((prefab: "Guard", components: {"Health": None}, children: [(name: "Pike")]))"),
                          guard_prefab};
    EXPECT_EQ(editing.edits().provenance_of(editing["Hat"]).instance, editing["Guard"]);
    EXPECT_EQ(editing.edits().provenance_of(editing["Guard"]).prefab, "Guard");
    EXPECT_THAT(failure(editing.edits().rename(editing["Hat"], "Cap")), HasSubstr("comes from the prefab"));
    const std::string script = editing.get("Guard", "Script");

    ASSERT_THAT(editing.edits().unpack(editing["Guard"]), Succeeds());
    ASSERT_THAT(editing.edits().rename(editing["Hat"], "Cap"), Succeeds());
    EXPECT_THAT(editing.names_under(editing["Guard"]), ElementsAre("Cap", "Pike"));
    EXPECT_EQ(editing.get("Guard", "MeshRenderer", "shape"), "Capsule");
    EXPECT_EQ(editing.get("Guard", "Script"), script);
    EXPECT_THAT(editing->text(), Not(::testing::AnyOf(HasSubstr("prefab: \"Guard\""), HasSubstr("Health"))));
}

TEST(DocumentPrefabs, ASelectionBecomesAnInstanceOfANewPrefab) {
    const Editing editing{hall};
    const Entity door = editing["Door"];
    EXPECT_EQ(editing->save_as_prefab({&door, 1}, "Gate"), door);
    EXPECT_EQ(editing.on_disk("prefabs/Gate.ron"), R"((
    name: "Gate",
    prefab: "Cube",
    components: {
        // by the wall
        "Mystery": (answer: 42),
    },
    children: [(name: "Knob", prefab: "Sphere")],
)
)");
    EXPECT_EQ(editing.edits().provenance_of(editing["Knob"]).instance, door);
    EXPECT_EQ(editing.get("Door", "Transform", "translation"), "(0.0, 1.5, 2.0)");
    EXPECT_THAT(failure(editing->save_as_prefab({&door, 1}, "Cube")), HasSubstr("already"));
    EXPECT_THAT(failure(editing->save_as_prefab({&door, 1}, "../Out")), HasSubstr("slash"));
    editing.edits().undo();
    EXPECT_EQ(editing->text(), hall);

    ASSERT_THAT(editing->save_as_prefab(editing.all({"Lamp", "Door"}), "Porch"), Succeeds());
    EXPECT_THAT(editing.names_under(), ElementsAre("Porch"));
    EXPECT_THAT(editing.names_under(editing["Porch"]), ElementsAre("Door", "Lamp"));
    EXPECT_EQ(editing.get("Lamp", "Transform", "translation"), "(0.0, -1.5, -2.0)");
    editing.edits().undo();
    EXPECT_EQ(editing->text(), hall);
}

TEST(DocumentPrefabs, APrefabFileIsEditedLikeASceneWithOneRoot) {
    Editing::Files files = guard_prefab;
    files["prefabs/Squad.ron"] = R"((children: [(prefab: "Guard")]))";
    const Editing editing{scene_of(R"((prefab: "Guard"))"), files};
    ASSERT_THAT(editing->open_scene("prefabs/Guard.ron"), Succeeds());
    EXPECT_THAT(editing.names_under(), ElementsAre("Guard"));
    EXPECT_THAT(failure(editing.edits().remove(editing.all({"Guard"}))), HasSubstr("one root"));
    EXPECT_THAT(failure(editing.edits().add("Squad", {})), HasSubstr("cannot contain itself"));
    ASSERT_THAT(editing.edits().add("Sphere", {}), Succeeds());
    ASSERT_THAT(editing->save(), Succeeds());
    ASSERT_THAT(editing->step(), Succeeds());
    EXPECT_EQ(editing.scene().size(), 3U);

    ASSERT_THAT(editing->open_scene(Editing::main_scene), Succeeds());
    EXPECT_THAT(editing.names_under(editing["Guard"]), ElementsAre("Hat", "Sphere"));
    const Entity hat = editing["Hat"];
    editing.folder.write("prefabs/Guard.ron", R"((children: [(name: "Helmet")]))");
    ASSERT_TRUE(editing.comes_to([&] { return editing["Helmet"] == hat; }));
    EXPECT_EQ(editing.scene().size(), 2U);
    EXPECT_FALSE(editing->is_modified());
}

// Anything that took time for each pair of entities would not end.
TEST(DocumentCrowd, IsDuplicatedMovedDeletedAndBroughtBack) {
    constexpr std::size_t count = 3'000;
    const std::string text = scene_of("\n" + troupe::testing::repeat("    (prefab: \"Cube\"),\n", count));
    const Editing editing{text};
    SceneEdits& edits = editing.edits();
    const std::vector<Entity> copies = edits.duplicate(edits.children_of({})).value();
    EXPECT_EQ(editing.scene().name_of(copies.back()), std::format("Cube {}", count + 1));
    ASSERT_THAT(edits.reparent(copies, {edits.children_of({}).front()}), Succeeds());
    ASSERT_THAT(edits.remove(editing.scene().entities()), Succeeds());
    EXPECT_EQ(editing->text(), scene_of("\n"));
    while (edits.undo_label()) edits.undo();
    EXPECT_EQ(editing.scene().size(), count);
    EXPECT_TRUE(editing->text() == text);
}

} // namespace
} // namespace troupe::editor::model
