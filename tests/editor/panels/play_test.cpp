// The editor from end to end: make something, play it, change it, and get it back.

#include "editor/driver.hpp"
#include "troupe/editor/console/log_book.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/script.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace troupe::editor {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr const char* scene_with_a_mover = R"((
    entities: [
        (name: "Mover", prefab: "Cube", components: {"Script": (source: "scripts/move.rhai")}),
    ],
)
)";

TEST(EditorPlay, ACubeGetsAScriptThatReloadsAndStopBringsTheSceneBack) {
    Driver user{{{"scripts/move.rhai", "fn update(dt) { translate(1, 0, 0); }"}}};
    const auto position = [&] { return user.scene().transform(user.entity("Cube"))->translation; };
    user.click("Hierarchy/Add");
    user.click("Picker/Cube");
    user.click("Inspector/Add Component");
    user.click("Picker/Script");
    user.click("Inspector/Script/source");
    user.click("Picker/scripts/move.rhai");
    EXPECT_TRUE(user.scene().get<Script>(user.entity("Cube"))->enabled);
    const Vec3 start = position();
    const std::uint64_t hash = user.scene().state_hash();
    const std::string text = user.workspace().text();

    user.click("Play");
    EXPECT_GT(position().x, start.x);
    EXPECT_EQ(position().y, start.y);

    user.write("scripts/move.rhai", R"(fn update(dt) { translate(0, 1, 0); set("Script.props.seen", true); })");
    user.until([&] { return position().y > start.y; });
    const float x = position().x;
    user.frames(3);
    EXPECT_EQ(position().x, x);

    user.click("Stop");
    EXPECT_EQ(position(), start);
    EXPECT_EQ(user.scene().state_hash(), hash);
    EXPECT_EQ(user.workspace().text(), text);
    EXPECT_THAT(user.selected_names(), ElementsAre("Cube"));

    EXPECT_TRUE(user.shows("Modified"));
    user.keys("Ctrl+S");
    EXPECT_FALSE(user.shows("Modified"));
    EXPECT_EQ(user.read("scenes/main.ron"), text);
    user.restart();
    EXPECT_EQ(user.scene().state_hash(), hash);
    EXPECT_EQ(user.scene().get<Script>(user.entity("Cube"))->source.path(), "scripts/move.rhai");
}

TEST(EditorPlay, PauseHoldsStepRunsOneFrameAndTheNextPlayStartsFresh) {
    Driver user{{{"scenes/main.ron", scene_with_a_mover},
                 {"scripts/move.rhai", "let count = 0;\nfn update(dt) { count += 1; }"}}};
    user.click("Hierarchy/Mover");
    user.keys("F7");
    user.keys("F7");
    user.frames(5);
    EXPECT_EQ(user.workspace().play_state(), PlayState::Paused);
    EXPECT_TRUE(user.shows("Inspector/Script/Variables/count = 2"));

    user.keys("F5");
    user.keys("F6");
    const std::uint64_t frame = user.workspace().app().time().frame;
    EXPECT_GT(frame, 2);
    user.frames(5);
    EXPECT_EQ(user.workspace().app().time().frame, frame);

    user.keys("F8");
    EXPECT_THAT(user.shown_under("Inspector/Script/Variables"), IsEmpty());
    user.click("Step");
    EXPECT_TRUE(user.shows("Inspector/Script/Variables/count = 1"));
}

TEST(EditorPlay, AnEditDuringPlayReachesTheScriptAndEndsWithStop) {
    Driver user{{{"scenes/main.ron", scene_with_a_mover},
                 {"scripts/move.rhai", "fn props() { #{speed: 0.0} }\nfn update(dt) { set_position(speed, 0, 0); }"}}};
    user.click("Hierarchy/Mover");
    user.click("Play");
    user.fill("Inspector/Script/props.speed", "4.5");
    EXPECT_EQ(user.scene().transform(user.entity("Mover"))->translation.x, 4.5F);
    user.click("Stop");
    EXPECT_EQ(user.workspace().text(), scene_with_a_mover);
    EXPECT_FALSE(user.workspace().is_modified());
}

TEST(EditorPlay, ACrowdThatPrintsAndFailsIsTwoRowsAndTheEditorStillAnswers) {
    std::string crowd = "(entities: [\n";
    for (int index = 0; index < 5'000; ++index) crowd += R"((components: {"Script": (source: "scripts/a.rhai")}),)";
    Driver user{{{"scenes/main.ron", crowd + "])"},
                 {"scripts/a.rhai", "let left = 3;\nfn update(dt) { print(\"tick\"); left -= 1; 1 / left; }"}}};
    user.click("Play");
    user.frames(3);

    std::vector<LogBook::Entry> rows{std::from_range, user.editor().log().entries()};
    std::erase_if(rows, [](const LogBook::Entry& entry) { return entry.level == LogLevel::Debug; });
    ASSERT_EQ(rows.size(), 2);
    EXPECT_EQ(rows[0].count, 15'000);
    EXPECT_EQ(rows[1].level, LogLevel::Error);
    EXPECT_EQ(rows[1].line, 2);
    EXPECT_EQ(rows[1].count, 5'000);
    user.click("Stop");
    EXPECT_EQ(user.workspace().play_state(), PlayState::Stopped);
}

TEST(EditorFiles, QuittingAsksAboutUnsavedWork) {
    Driver user{{{"scenes/main.ron", R"((entities: [(name: "Old")]))"}}};
    user.click("Hierarchy/Old");
    user.keys("Delete");
    user.send({window_event::CloseRequested{}});
    user.click("Dialog/Cancel");
    EXPECT_FALSE(user.editor().is_closed());

    user.keys("Ctrl+Q");
    user.click("Dialog/Don't Save");
    EXPECT_TRUE(user.editor().is_closed());
    EXPECT_THAT(user.read("scenes/main.ron"), HasSubstr("Old"));

    user.restart();
    user.click("Hierarchy/Old");
    user.keys("Delete");
    user.keys("Ctrl+Q");
    user.keys("Enter");
    EXPECT_TRUE(user.editor().is_closed());
    EXPECT_THAT(user.read("scenes/main.ron"), Not(HasSubstr("Old")));
}

TEST(EditorFiles, ASaveIsHeardInTheMiddleOfARenameOverAMenuAndFromQuickFingers) {
    Driver user{{{"scenes/main.ron", R"((entities: [(name: "Old")]))"}}};
    user.click("Hierarchy/Old");
    user.keys("F2");
    user.type("Typed");
    user.keys("Ctrl+S");
    EXPECT_THAT(user.read("scenes/main.ron"), HasSubstr("Typed"));

    user.fill("Inspector/Name", "Quick");
    user.press("Ctrl");
    user.send({window_event::Button{.button = *InputButton::named("KeyS"), .down = true, .symbol = 's'},
               window_event::Button{.button = *InputButton::named("ControlLeft"), .down = false}});
    user.release("S");
    EXPECT_THAT(user.read("scenes/main.ron"), HasSubstr("Quick"));

    user.fill("Inspector/Name", "Covered");
    user.click("Hierarchy/Covered", "mouse_right");
    user.keys("Ctrl+S");
    EXPECT_THAT(user.read("scenes/main.ron"), HasSubstr("Covered"));
}

TEST(EditorFiles, APrefabThatIsRenamedOrCopiedKeepsItsInstances) {
    Driver user{{{"scenes/main.ron", R"((entities: [(name: "A", children: [(prefab: "Crate")])]))"},
                 {"prefabs/Crate.ron", R"((name: "Crate", prefab: "Cube"))"}}};
    user.double_click("Assets/prefabs/Crate.ron");
    user.click("Hierarchy/Crate");
    user.fill("Inspector/Name", "Sphere");
    user.keys("Ctrl+S");
    EXPECT_TRUE(user.shows("Modified"));
    user.fill("Inspector/Name", "Box");
    user.keys("Ctrl+S");
    EXPECT_THAT(user.read("scenes/main.ron"), HasSubstr(R"(prefab: "Box")"));
    ASSERT_TRUE(user.workspace().save_as("prefabs/Barrel.ron"));
    EXPECT_EQ(user.read("prefabs/Barrel.ron"), R"((name: "Barrel", prefab: "Cube"))");
    user.click("Back to Scene");
    EXPECT_EQ(user.scene().name_of(user.scene().parent_of(user.entity("Box"))), "A");
}

TEST(EditorPlay, TheEditorSleepsUnlessAScriptObjectMoves) {
    const auto module = [](const std::string& turn) {
        return R"(import * as THREE from "three"; export default class { build() {
            return this.mesh = new THREE.Mesh(new THREE.BoxGeometry()); } update(dt) { )" +
               turn + "} }";
    };
    Driver user{
        {{"scenes/main.ron", R"((entities: [(components: {"ScriptObject": (script_url: "a.js", class_name: "A")})]))"},
         {"a.js", module("")}}};
    if (!user.scene().types().is_registered("ScriptObject")) GTEST_SKIP() << "built without script objects";
    EXPECT_FALSE(user.editor().update({}, 10));
    user.write("a.js", module("this.mesh.rotation.y += dt;"));
    user.workspace().reload();
    user.frames(2);
    EXPECT_TRUE(user.editor().update({}, 10));
}

TEST(EditorFiles, ANewSceneIsNamedWhenItIsSavedAndNeverReplacesAnother) {
    Driver user{{{"scenes/main.ron", R"((entities: [(name: "Old")]))"}}};
    user.keys("Ctrl+N");
    user.keys("Ctrl+S");
    user.type("main");
    user.keys("Enter");
    EXPECT_TRUE(user.shows("Dialog/Failure"));
    EXPECT_THAT(user.read("scenes/main.ron"), HasSubstr("Old"));

    user.fill("Dialog/Text", "scenes/café 2");
    EXPECT_THAT(user.read("scenes/café 2.ron"), HasSubstr("Camera"));
    user.keys("Ctrl+O");
    user.type("MAIN");
    user.keys("Enter");
    EXPECT_TRUE(user.shows("Hierarchy/Old"));
}

TEST(EditorFiles, AChangeOnDiskReloadsACleanSceneAndOtherwiseAsks) {
    Driver user;
    user.write("scenes/main.ron", R"((entities: [(name: "First")]))");
    user.until([&] { return user.shows("Hierarchy/First"); });
    EXPECT_THAT(user.shown_under("Dialog/"), IsEmpty());

    user.click("Hierarchy/First");
    user.fill("Inspector/Name", "Mine");
    user.write("scenes/main.ron", R"((entities: [(name: "Theirs")]))");
    user.until([&] { return user.shows("Dialog/Reload"); });
    user.click("Dialog/Reload");
    EXPECT_TRUE(user.shows("Hierarchy/Theirs"));
    user.keys("Ctrl+Z");
    EXPECT_TRUE(user.shows("Hierarchy/Mine"));
}

TEST(EditorFiles, ABrokenSceneShowsItsErrorAndOpensOnceMended) {
    Driver user{{{"scenes/main.ron", "(\nentities: [(name: )])"}}};
    EXPECT_THAT(user.shown_under("Viewport/Problem/"), ElementsAre(HasSubstr("scenes/main.ron:2")));
    user.keys("Ctrl+S");
    EXPECT_EQ(user.read("scenes/main.ron"), "(\nentities: [(name: )])");
    user.write("scenes/main.ron", R"((entities: [(name: "Mended")]))");
    user.until([&] { return user.shows("Hierarchy/Mended"); });
}

TEST(EditorFiles, WorkThatWasNeverSavedIsOfferedAtTheNextStart) {
    Driver user;
    user.keys("Shift+A");
    user.type("sph");
    user.keys("Enter");
    user.workspace().keep_for_recovery();
    user.restart();
    user.click("Dialog/Recover");
    EXPECT_TRUE(user.shows("Hierarchy/Sphere"));
    EXPECT_TRUE(user.shows("Modified"));
}

} // namespace
} // namespace troupe::editor
