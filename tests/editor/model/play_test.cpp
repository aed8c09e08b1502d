#include "editor/model/editing.hpp"
#include "troupe/api/shared_values.hpp"
#include "troupe/player/run_game.hpp"
#include "troupe/script/hash.hpp"
#include "troupe/script/script_host.hpp"

#include <format>
#include <sstream>

namespace troupe::editor::model {
namespace {

constexpr std::string_view scripted_scene = R"((entities: [
    (name: "Lost", prefab: "Nothing", children: [()]),
    (name: "A", prefab: "Cube", components: {"Script": (source: "a.rhai", props: {"speed": 1.0})}),
    (name: "B", children: [(name: "C"), (name: "D")]),
]))";

Editing::Files script_of(std::string text) {
    return {{"a.rhai", "fn props() { #{ speed: 0.0 } }\n" + std::move(text)}};
}

TEST(Playing, GivesTheStateThatARunOfTheSavedFileDoes) {
    Editing::Files files = script_of(R"(
        let friend = ();
        fn init() { friend = find_entity("Cube"); }
        fn update(dt) { translate(random() * speed, project_width * dt, 0.0); spawn_entity("Spark"); })");
    files["project.ron"] = "(resolution: (640, 480))";
    const Editing editing{scripted_scene, files};
    ASSERT_THAT(editing.edits().add("Cube", {.before = editing["A"]}), Succeeds());
    ASSERT_THAT(editing.edits().reparent(editing.all({"D"}), {.before = editing["A"]}), Succeeds());
    for (int frame = 0; frame < 5; ++frame) ASSERT_THAT(editing->step(), Succeeds());
    EXPECT_EQ(editing.scene().size(), 10U);
    App& app = editing->app();
    const std::uint64_t hash =
        script::mix(script::mix(app.scene().state_hash(), app.resource<ScriptHost>()->state_hash()),
                    app.resource<SharedValues>()->state_hash());

    ASSERT_THAT(editing->save(), Succeeds());
    std::ostringstream report;
    std::ignore =
        run_game({.path = editing.folder.path(), .frames = 5, .report = "-"}, [] { return false; }, report, report);
    EXPECT_THAT(report.str(), HasSubstr(std::format(R"("state_hash": "{:016x}")", hash)));
}

TEST(Playing, StopUndoesEverythingAndTheSelectionFollows) {
    const Editing editing{scripted_scene,
                          script_of("fn init() { print(`start`); } fn update(dt) { translate(speed, 0.0, 0.0); }")};
    std::vector<const App*> ended;
    const std::shared_ptr<void> listening = editing->on_app_ending([&](App& app) { ended.push_back(&app); });
    const std::uint64_t before = editing.scene().state_hash();
    editing->selection().set(editing["A"]);

    ASSERT_THAT(editing->play(), Succeeds());
    const App* const playing = &editing->app();
    EXPECT_EQ(editing->selection().primary(), editing["A"]);
    editing->update(Time::fixed_dt);
    ASSERT_THAT(editing.set("A", "Script", "props.speed", "10.0"), Succeeds());
    editing->pause();
    editing->update(Time::fixed_dt);
    EXPECT_EQ(editing.get("A", "Transform", "translation.x"), "1.0");
    editing->selection().set(editing["D"]);
    editing->stop();

    EXPECT_THAT(ended, ElementsAre(playing));
    EXPECT_EQ(editing->selection().primary(), editing["D"]);
    EXPECT_EQ(editing.scene().state_hash(), before);
    EXPECT_EQ(editing.edits().undo_label(), std::nullopt);
    EXPECT_EQ(editing->text(), scripted_scene);
    ASSERT_THAT(editing->step(), Succeeds());
    EXPECT_EQ(editing->play_state(), PlayState::Paused);
    EXPECT_EQ(editing.get("A", "Transform", "translation.x"), "1.0");
}

TEST(Playing, ItsEditsHaveAnUndoOfTheirOwn) {
    const Editing editing{scripted_scene, script_of("")};
    ASSERT_THAT(editing->step(), Succeeds());
    SceneEdits& edits = editing.edits();
    const std::uint64_t outline = edits.outline_revision();
    EXPECT_EQ(edits.outline_revision(), outline);
    ASSERT_THAT(edits.add("Sphere", {editing["B"], editing["D"]}), Succeeds());
    EXPECT_NE(edits.outline_revision(), outline);
    ASSERT_THAT(edits.reparent(editing.all({"C"}), {editing["A"]}), Succeeds());
    ASSERT_THAT(editing.revert("A", "Script", "props.speed"), Succeeds());
    ASSERT_THAT(edits.duplicate(editing.all({"A"})), Succeeds());
    ASSERT_THAT(edits.paste(edits.copy(editing.all({"A"})), {}), Succeeds());
    ASSERT_THAT(edits.add_component(editing["D"], editing.type("Health")), Succeeds());
    ASSERT_THAT(edits.rename(editing["D"], "E"), Succeeds());
    EXPECT_THAT(editing.names_under(editing["B"]), ElementsAre("Sphere", "E"));
    ASSERT_THAT(edits.remove(editing.all({"B"})), Succeeds());
    EXPECT_THAT(failure(editing.set("A", "Transform", "scale.x", "NaN")), HasSubstr("NaN"));
    EXPECT_THAT(editing.names_under(), ElementsAre("A", "A 2", "A 3"));
    EXPECT_EQ(editing.get("A 3", "Script"), R"((source: "a.rhai", enabled: true, props: {}))");

    while (edits.undo_label()) edits.undo();
    EXPECT_THAT(editing.names_under(), ElementsAre("A", "B"));
    EXPECT_THAT(editing.names_under(editing["B"]), ElementsAre("C", "D"));
    EXPECT_EQ(editing.get("D", "Health"), "none");
    EXPECT_EQ(editing.get("A", "Script", "props.speed"), "1.0");
    while (edits.redo_label()) edits.redo();
    EXPECT_THAT(editing.names_under(), ElementsAre("A", "A 2", "A 3"));
    EXPECT_FALSE(editing->is_modified());
}

TEST(Playing, AScriptThatIsSavedReloadsEvenWhilePaused) {
    const Editing editing{scripted_scene, script_of("fn init() { print(`one`); }")};
    ASSERT_THAT(editing->play(), Succeeds());
    editing->update(Time::fixed_dt);
    editing.folder.write("a.rhai", "fn init() { print(`two`); }");
    ASSERT_TRUE(editing.comes_to([&] { return editing.printed().size() == 2; }));
    editing->pause();
    const std::uint64_t frame = editing->app().time().frame;
    editing.folder.write("a.rhai", "fn init() { print(`three`); }");
    ASSERT_TRUE(editing.comes_to([&] { return editing.printed().size() == 3; }));
    EXPECT_EQ(editing->app().time().frame, frame);

    editing->stop();
    editing.folder.write("a.rhai", "fn init() { print(`four`); }");
    ASSERT_THAT(editing->step(), Succeeds());
    EXPECT_THAT(editing.printed(), ElementsAre("one", "two", "three", "four"));
}

TEST(Playing, AScriptCanChangeTheSceneAndQuit) {
    Editing::Files files = script_of(R"(fn init() { load_scene("end.ron"); })");
    files["end.ron"] = R"((entities: [(name: "End", components: {"Script": (source: "end.rhai")})]))";
    files["end.rhai"] = "fn update(dt) { quit(); }";
    const Editing editing{scripted_scene, files};
    editing->selection().set(editing["A"]);
    ASSERT_THAT(editing->play(), Succeeds());
    editing->update(Time::fixed_dt);
    EXPECT_THAT(editing.names_under(), ElementsAre("End"));
    EXPECT_TRUE(editing->selection().empty());
    editing->update(Time::fixed_dt);
    EXPECT_EQ(editing->play_state(), PlayState::Stopped);
    EXPECT_EQ(editing->selection().primary(), editing["A"]);
}

TEST(Playing, ScriptObjectsRunOutsideItAndReloadAfterIt) {
    const auto object = [](std::string_view word) {
        return std::format(
            R"(import {{ Group }} from "three";
            export class Talker {{
                data = {{ size: 1 }};
                build() {{ console.log("{}", this.data.size); return new Group(); }}
            }})",
            word);
    };
    const std::string scene =
        R"((entities: [(name: "A", components: {"ScriptObject": (script_url: "t.js", class_name: "Talker")})]))";
    const Editing editing{scene, {{"t.js", object("old")}}};
    if (editing->app().types().find("ScriptObject") == nullptr) GTEST_SKIP() << "this build has no script objects";
    editing->update(Time::fixed_dt);
    EXPECT_EQ(editing.get("A", "ScriptObject", "runtime_state"), "\"ready\"");
    ASSERT_THAT(editing.set("A", "Transform", "scale.x", "2.0"), Succeeds());
    editing->update(Time::fixed_dt);
    EXPECT_THAT(editing.printed(), ElementsAre("old 1"));

    ASSERT_THAT(editing.set("A", "ScriptObject", "data.size", "3"), Succeeds());
    ASSERT_THAT(editing->step(), Succeeds());
    editing->stop();
    editing.folder.write("t.js", object("new"));
    ASSERT_TRUE(editing.comes_to([&] { return editing.printed().back() == "new 3"; }));
    ASSERT_THAT(editing.revert("A", "ScriptObject", "data.size"), Succeeds());
    ASSERT_THAT(editing.revert("A", "Transform", ""), Succeeds());
    EXPECT_EQ(editing->text(), scene);
}

} // namespace
} // namespace troupe::editor::model
