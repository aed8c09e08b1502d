#include "editor/model/editing.hpp"
#include "support/untidy.hpp"
#include "troupe/editor/ui/preferences.hpp"

namespace troupe::editor::model {
namespace {

using troupe::testing::as_from_windows;
using troupe::testing::Spoiling;
using troupe::testing::spoilings;

constexpr const char* scene_to_spoil = "(entities: [\n (name: \"é\", components: {\"Health\": (max: 5)}),\n])\n";

TEST(StoredFiles, AnUntidySceneOpensAndIsSavedWithOnlyItsEdit) {
    Editing editing{"", {{"scenes/main.RON", as_from_windows(scene_to_spoil)}}};
    ASSERT_THAT(editing.set("é", "Health", "max", "7"), Succeeds());
    ASSERT_THAT(editing->save(), Succeeds());
    EXPECT_EQ(editing.on_disk("scenes/main.RON"),
              as_from_windows(troupe::testing::with_all_replaced(scene_to_spoil, "5", "7")));
}

TEST(StoredFiles, ASpoiltSceneShowsItsCauseAndIsNotSavedOver) {
    for (const Spoiling& spoiling : spoilings) {
        const Editing editing{spoiling.apply(scene_to_spoil)};
        ASSERT_NE(editing->load_error(), nullptr) << spoiling.name;
        EXPECT_THAT(render(*editing->load_error()), HasSubstr(spoiling.cause));
        EXPECT_THAT(editing->save(), Not(Succeeds()));
        EXPECT_EQ(editing.on_disk(), spoiling.apply(scene_to_spoil));
    }
}

TEST(StoredFiles, AMetaInCapitalsGivesItsUidAndMovesWithItsFile) {
    const Editing editing{"()", {{"a.RHAI", ""}, {"a.RHAI.META", as_from_windows("(\n uid: \"1a\")")}}};
    EXPECT_EQ(editing->files().reference_to("a.RHAI").value().uid(), "1a");
    ASSERT_THAT(editing->files().move("a.RHAI", "b.RHAI"), Succeeds());
    EXPECT_EQ(editing->files().locate(UntypedAssetRef{"a.RHAI", "1a"}), "b.RHAI");
}

TEST(StoredFiles, SettingsThatCannotBeReadSayWhy) {
    const troupe::testing::TempFolder folder;
    const std::string text = "(\n note: \"é\", zoom: 2,\n)\n";
    const auto fault_of = [&](const std::string& content) {
        const std::optional<Diagnostic> fault = find_preferences_fault(folder.write("editor.ron", content));
        return fault ? render(*fault) : "";
    };
    EXPECT_FALSE(find_preferences_fault(folder.path() / "editor.ron"));
    EXPECT_EQ(fault_of(as_from_windows(text)), "");
    EXPECT_EQ(load_preferences(folder.path() / "editor.ron").zoom, 2);
    EXPECT_THAT(fault_of("(version: 9)"), HasSubstr("editor.ron:1:11: warning: this settings file has version 9"));
    for (const Spoiling& spoiling : spoilings) EXPECT_THAT(fault_of(spoiling.apply(text)), HasSubstr(spoiling.cause));
}

TEST(StoredFiles, TheSettingsOfVersion1AreRead) {
    const char* const file = "tests/frozen/v1/editor.ron";
    EXPECT_FALSE(find_preferences_fault(file));
    EXPECT_EQ(
        load_preferences(file),
        (Preferences{.window_width = 1280,
                     .window_height = 800,
                     .maximised = true,
                     .zoom = 1.25F,
                     .layout = {.left_width = 200, .right_width = 300, .bottom_height = 150, .assets_height = 250},
                     .viewport = {.grid = false,
                                  .colliders = true,
                                  .navmesh = true,
                                  .local_axes = true,
                                  .snap = true,
                                  .move_step = 0.25F,
                                  .rotate_step = 45,
                                  .scale_step = 0.5F}}));
}

TEST(StoredFiles, TheProjectOfVersion1OpensWholeAndSavesUnchanged) {
    Editing editing{""};
    using std::filesystem::copy_options;
    std::filesystem::copy("tests/frozen/v1/game", editing.folder.path(),
                          copy_options::recursive | copy_options::overwrite_existing);
    for (const char* path : {"scenes/components.ron", "scenes/tour.ron", "prefabs/Crate.ron"}) {
        const std::string text = editing.on_disk(path);
        editing.reopen(path);
        ASSERT_THAT(editing->save(), Succeeds());
        EXPECT_EQ(editing.on_disk(path), text);
    }
    EXPECT_EQ(editing->project(), (Project{.name = "Version One",
                                           .main_scene = "scenes/tour.ron",
                                           .reload = Project::Reload::Keep,
                                           .resolution = {800, 450},
                                           .buttons = {{"fire", {"KeyF", "mouse_right", "gamepad_west"}}},
                                           .axes = {{"steer",
                                                     {.left = {"KeyJ"},
                                                      .right = {"KeyL"},
                                                      .down = {"KeyK"},
                                                      .up = {"KeyI"},
                                                      .x = "gamepad_right_x",
                                                      .y = "gamepad_right_y"}}},
                                           .limits = {.operations = 9'000'000,
                                                      .call_depth = 900,
                                                      .nesting = 200,
                                                      .value_bytes = 60'000'000,
                                                      .heap_bytes = 900'000'000,
                                                      .heap_bytes_per_instance = 4'000,
                                                      .commands = 3'000'000,
                                                      .waits = 1'000,
                                                      .timers = 1'000,
                                                      .entities = 1'000'000,
                                                      .script_bytes = 8'000'000,
                                                      .scene_bytes = 500'000'000}}));
}

} // namespace
} // namespace troupe::editor::model
