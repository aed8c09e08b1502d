#include "editor/model/editing.hpp"
#include "support/repeat.hpp"
#include "troupe/assets/export_marker.hpp"
#include "troupe/editor/model/files/listing.hpp"
#include "troupe/player/run_game.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <format>
#include <sstream>

namespace troupe::editor::model {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view two_entities = "(entities: [\n    (name: \"A\"),\n    (name: \"B\"),\n])\n";
constexpr std::string_view their_version =
    "(entities: [\n    (name: \"New\"),\n    (name: \"B\", prefab: \"Cube\"),\n    (name: \"A\"),\n])\n";

bool comes_to_ask(const Editing& editing) {
    return editing.comes_to([&] { return editing->question() == Question::ChangedOnDisk; });
}

std::vector<std::string> recovery_copies(const Editing& editing) {
    std::vector<std::string> texts;
    std::error_code none;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{editing.recovery_folder(), none}) {
        if (entry.path().extension() == ".ron") texts.push_back(read_file(entry.path(), SIZE_MAX).value_or(""));
    }
    return texts;
}

/// Leaves the files as a crash would, once the unsaved work has been copied.
void crash_and_reopen(Editing& editing) {
    const std::string text = editing->text();
    ASSERT_TRUE(editing.comes_to([&] { return std::ranges::contains(recovery_copies(editing), text); }));
    const fs::path kept = editing.folder.path() / ".kept";
    fs::copy(editing.recovery_folder(), kept, fs::copy_options::recursive);
    editing.workspace.reset();
    fs::remove_all(editing.recovery_folder());
    fs::rename(kept, editing.recovery_folder());
    editing.reopen();
}

TEST(OpenScene, ACleanOneReloadsAndKeepsTheSelection) {
    const Editing editing{two_entities};
    const std::vector<Entity> both = editing.all({"A", "B"});
    editing->selection().set(both);
    editing.folder.write(Editing::main_scene, their_version);
    ASSERT_TRUE(editing.comes_to([&] { return editing->text() == their_version; }));
    EXPECT_THAT(editing.names_under(), ElementsAre("New", "B", "A"));
    EXPECT_EQ(editing.all({"A", "B"}), both);
    EXPECT_EQ(editing->selection().entities().size(), 2U);
    EXPECT_EQ(editing->question(), Question::None);
    EXPECT_FALSE(editing->is_modified());
}

TEST(OpenScene, OneWithUnsavedEditsAsksAndLosesNeitherSide) {
    const Editing editing{two_entities};
    ASSERT_THAT(editing.edits().rename(editing["A"], "Mine"), Succeeds());
    const std::string mine = editing->text();
    editing.folder.write(Editing::main_scene, their_version);
    ASSERT_TRUE(comes_to_ask(editing));
    editing->take_other_version();
    EXPECT_EQ(editing->text(), their_version);
    EXPECT_FALSE(editing->is_modified());
    editing.edits().undo();
    EXPECT_EQ(editing->text(), mine);

    editing.folder.write(Editing::main_scene, "() // theirs");
    EXPECT_THAT(failure(editing->save()), HasSubstr("has changed on disk"));
    EXPECT_EQ(editing->question(), Question::ChangedOnDisk);
    editing->keep_this_version();
    ASSERT_THAT(editing->save(), Succeeds());
    EXPECT_EQ(editing.on_disk(), mine);
    EXPECT_EQ(editing.on_disk(".troupe/trash/main.ron"), "() // theirs");
    EXPECT_EQ(editing.on_disk(".troupe/.gitignore"), "*\n");
}

TEST(OpenScene, OneThatIsPlayingAsks) {
    const Editing editing{two_entities};
    ASSERT_THAT(editing->play(), Succeeds());
    editing.folder.write(Editing::main_scene, their_version);
    ASSERT_TRUE(comes_to_ask(editing));
    editing->take_other_version();
    EXPECT_THAT(editing.names_under(), ElementsAre("A", "B"));
    editing->stop();
    EXPECT_THAT(editing.names_under(), ElementsAre("New", "B", "A"));
}

TEST(OpenScene, OneThatIsDeletedCountsAsUnsaved) {
    const Editing editing{two_entities};
    fs::remove(editing.folder.path() / Editing::main_scene);
    ASSERT_TRUE(editing.comes_to([&] { return editing->is_modified(); }));
    ASSERT_THAT(editing->save(), Succeeds());
    EXPECT_EQ(editing.on_disk(), two_entities);
}

TEST(OpenScene, OneThatIsBrokenIsNotWrittenOverUntilItIsMended) {
    const Editing editing{"(entities: [\n(name: }"};
    ASSERT_NE(editing->load_error(), nullptr);
    EXPECT_EQ(editing->load_error()->line, 2U);
    EXPECT_THAT(editing.edits().add("Cube", {}), Not(Succeeds()));
    EXPECT_THAT(editing->save(), Not(Succeeds()));
    EXPECT_THAT(editing->play(), Not(Succeeds()));
    editing.folder.write(Editing::main_scene, two_entities);
    ASSERT_TRUE(editing.comes_to([&] { return editing->load_error() == nullptr; }));
    EXPECT_EQ(editing.edits().undo_label(), std::nullopt);

    ASSERT_THAT(editing.edits().rename(editing["A"], "Mine"), Succeeds());
    const std::string mine = editing->text();
    editing.folder.write(Editing::main_scene, "(version: 99)");
    ASSERT_TRUE(comes_to_ask(editing));
    editing->take_other_version();
    EXPECT_EQ(editing->load_error()->code, "NewerVersion");
    EXPECT_EQ(editing.on_disk(".troupe/trash/main.ron"), mine);
}

TEST(OpenScene, ASaveKeepsPermissionsAndLinks) {
    const Editing editing{"", {{"real.ron", std::string{two_entities}}}};
    constexpr fs::perms shared = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(editing.folder.path() / "real.ron", shared);
    fs::create_symlink("real.ron", editing.folder.path() / "link.ron");
    ASSERT_THAT(editing->open_scene("link.ron"), Succeeds());
    ASSERT_THAT(editing.edits().add("Cube", {}), Succeeds());
    ASSERT_THAT(editing->save(), Succeeds());
    EXPECT_TRUE(fs::is_symlink(editing.folder.path() / "link.ron"));
    EXPECT_EQ(editing.on_disk("real.ron"), editing->text());
    EXPECT_EQ(fs::status(editing.folder.path() / "real.ron").permissions(), shared);
}

TEST(OpenScene, AProcessKilledDuringASaveLeavesTheFileWhole) {
    const std::string text = std::string{two_entities} + troupe::testing::repeat("// padding\n", 1'000);
    const Editing editing{text};
    ASSERT_THAT(editing.edits().add("Cube", {}), Succeeds());
    const auto save_until_killed = [&] {
        // The system ends a process as it writes past this size.
        const rlimit half{text.size() / 2, text.size() / 2};
        const rlimit none{0, 0};
        setrlimit(RLIMIT_CORE, &none);
        setrlimit(RLIMIT_FSIZE, &half);
        std::signal(SIGXFSZ, SIG_DFL);
        std::ignore = editing->save();
    };
    EXPECT_EXIT(save_until_killed(), ::testing::KilledBySignal(SIGXFSZ), "");
    EXPECT_TRUE(editing.on_disk() == text);
    EXPECT_THAT(editing->save(), Succeeds());
}

TEST(OpenScene, AFolderWithNoMainSceneGetsANewOne) {
    const Editing editing{"", {{"scenes/taken.ron", "()"}}};
    EXPECT_EQ(editing->scene_path(), "");
    EXPECT_THAT(editing.names_under(), ElementsAre("Camera", "Sun"));
    ASSERT_THAT(editing->save(), Succeeds());
    EXPECT_EQ(editing->scene_path(), Editing::main_scene);

    editing->new_scene();
    EXPECT_THAT(failure(editing->save()), HasSubstr("no file yet"));
    EXPECT_THAT(failure(editing->save_as("scenes/taken")), HasSubstr("exists already"));
    EXPECT_THAT(failure(editing->save_as("../out.ron")), HasSubstr("outside"));
    EXPECT_THAT(failure(editing->save_as("prefabs/a.ron")), HasSubstr("outside `prefabs/`"));
    ASSERT_THAT(editing->save_as("scenes/level 2"), Succeeds());
    EXPECT_EQ(editing.on_disk("scenes/level 2.ron"), editing->text());
}

TEST(Recovery, OffersWhatACrashLeftUnsaved) {
    Editing editing{two_entities};
    ASSERT_THAT(editing.edits().rename(editing["A"], "Unsaved"), Succeeds());
    crash_and_reopen(editing);
    editing.reopen();
    ASSERT_EQ(editing->question(), Question::Recovery);
    EXPECT_EQ(editing->text(), two_entities);
    editing->take_other_version();
    EXPECT_THAT(editing.names_under(), ElementsAre("Unsaved", "B"));
    EXPECT_EQ(editing.on_disk(".troupe/trash/main.ron"), two_entities);
    EXPECT_TRUE(editing->is_modified());
    ASSERT_THAT(editing->save(), Succeeds());
    EXPECT_THAT(recovery_copies(editing), IsEmpty());
}

TEST(Recovery, KeepsANewSceneTooAndWhatIsDeclinedGoesToTheTrash) {
    Editing editing{two_entities};
    editing->new_scene();
    ASSERT_THAT(editing.edits().add("Cube", {}), Succeeds());
    const std::string unsaved = editing->text();
    crash_and_reopen(editing);
    EXPECT_EQ(editing->scene_path(), "");
    ASSERT_EQ(editing->question(), Question::Recovery);
    editing->keep_this_version();
    EXPECT_EQ(editing.on_disk(".troupe/trash/untitled.ron"), unsaved);
    editing.reopen();
    EXPECT_EQ(editing->scene_path(), Editing::main_scene);
}

TEST(Recovery, TakesNoLivingEditorForACrash) {
    Editing editing{two_entities};
    ASSERT_THAT(editing.edits().add("Cube", {}), Succeeds());
    ASSERT_TRUE(editing.comes_to([&] { return !recovery_copies(editing).empty(); }));
    EXPECT_EQ(editing.open_another()->question(), Question::None);
    EXPECT_EQ(recovery_copies(editing).size(), 1U);
    editing.workspace.reset();
    EXPECT_THAT(recovery_copies(editing), IsEmpty());
}

TEST(ProjectFolder, ItsListsAndSettingsFollowTheDisk) {
    const Editing editing{two_entities};
    ProjectFiles& files = editing->files();
    const std::uint64_t revision = files.revision();
    editing.folder.write("project.ron", "(name: \"Renamed\")");
    editing.folder.write(".git/config", "");
    editing.folder.write("sounds/A.WAV", "");
    fs::create_directory(editing.folder.path() / "empty");
    ASSERT_TRUE(editing.comes_to([&] { return files.revision() != revision && editing->project().name == "Renamed"; }));
    EXPECT_THAT(std::vector(std::from_range, files.folders()), ElementsAre("empty", "scenes", "sounds"));
    EXPECT_EQ(files.assets().back(), (AssetRecord{.path = "sounds/A.WAV", .kind = AssetKind::Sound}));
}

TEST(ProjectFolder, AHugeOneIsListedFromTheTopUpToALimit) {
    const troupe::testing::TempFolder folder;
    for (const char* path : {"a/b/deep.ron", "a/b/deeper.ron", "top.ron"}) folder.write(path, "");
    const Listing listing{folder.path(), 3};
    EXPECT_TRUE(listing.is_cut_short());
    EXPECT_THAT(listing.assets(), ElementsAre(AssetRecord{.path = "top.ron", .kind = AssetKind::Scene}));
}

TEST(ProjectFolder, NewFilesRunAndOverwriteNothing) {
    const Editing editing{two_entities};
    for (const char* path :
         {"a.rhai", "b.LUA", "c.graph", "old tree.js", "class.js", "scenes/d.ron", "prefabs/e.ron"}) {
        ASSERT_THAT(editing->files().create_file(path), Succeeds());
        if (kind_of(path) == AssetKind::Prefab ||
            (std::string_view{path}.ends_with("js") && !editing->app().types().find("ScriptObject")))
            continue;
        RunOptions options{.path = editing.folder.path() / path, .frames = 2, .threads = 1};
        if (std::string_view{path}.ends_with("js")) options.class_name = path[0] == 'o' ? "old_tree" : "_class";
        std::ostringstream out;
        EXPECT_EQ(run_game(options, [] { return false; }, out, out), troupe::ExitStatus::Success) << out.str();
    }
    EXPECT_THAT(editing.edits().add("e", {}), Succeeds());
    EXPECT_THAT(failure(editing->files().create_file("a.rhai")), HasSubstr("exists already"));
    EXPECT_THAT(failure(editing->files().create_folder("../out")), HasSubstr("outside"));
    EXPECT_THAT(failure(editing->files().create_folder(".hidden")), HasSubstr("hidden"));
    EXPECT_THAT(failure(editing->files().move("a.rhai", "b.LUA")), HasSubstr("exists already"));
    EXPECT_THAT(failure(editing->files().move("scenes", "scenes/inner")), HasSubstr("inside itself"));
    EXPECT_THAT(failure(editing->files().move("prefabs", "things")), HasSubstr("no longer be a prefab"));
}

TEST(ProjectFolder, WhatIsRemovedGoesToTheTrash) {
    const Editing editing{two_entities, {{"a.rhai", "// first"}, {"b/a.rhai", "// second"}}};
    ASSERT_THAT(editing->files().reference_to("a.rhai"), Succeeds());
    ASSERT_THAT(editing->files().remove("a.rhai"), Succeeds());
    ASSERT_THAT(editing->files().remove("b/a.rhai"), Succeeds());
    EXPECT_EQ(editing.on_disk(".troupe/trash/a.rhai"), "// first");
    EXPECT_EQ(editing.on_disk(".troupe/trash/a 2.rhai"), "// second");
    EXPECT_EQ(editing.on_disk("a.rhai.meta"), "no file");
    EXPECT_EQ(editing->files().assets().size(), 2U);
    EXPECT_THAT(editing->files().remove("."), Not(Succeeds()));
}

TEST(ProjectFolder, AFileThatAnotherProgramMovesIsFoundByItsUid) {
    const Editing editing{R"((entities: [(name: "A", components: {"Script": ()})]))",
                          {{"a.rhai", R"(fn init() { print("here"); })"}}};
    const UntypedAssetRef reference = editing->files().reference_to("a.rhai").value();
    EXPECT_EQ(editing->files().reference_to("./a.rhai"), reference);
    ASSERT_THAT(editing.set("A", "Script", "source", std::format(R"((path: "a.rhai", uid: "{}"))", reference.uid())),
                Succeeds());
    ASSERT_THAT(editing->play(), Succeeds());
    editing->update(Time::fixed_dt);
    fs::rename(editing.folder.path() / "a.rhai", editing.folder.path() / "b.rhai");
    fs::rename(editing.folder.path() / "a.rhai.meta", editing.folder.path() / "b.rhai.meta");
    ASSERT_TRUE(editing.comes_to([&] { return editing.printed().size() == 2; }));
    EXPECT_EQ(editing->files().locate(reference), "b.rhai");
}

TEST(ProjectFolder, AMoveMendsEveryPathThatNamesTheFile) {
    const auto scene = [](std::string_view model) {
        return std::format(
            "(entities: [\r\n(name: \"art/a.glb\", components: {{\"MeshRenderer\": (mesh: \"{}\")}}), // art/a.glb\r\n"
            "(name: \"B\", prefab: \"Rock\"),\r\n])",
            model);
    };
    const Editing editing{scene("art/a.glb"),
                          {{"art/a.glb", ""},
                           {"scenes/other.ron", scene("./art/a.glb")},
                           {"prefabs/Rock.ron", R"((components: {"MeshRenderer": (mesh: Some("art/a.glb"))}))"}}};
    ASSERT_THAT(editing.edits().remove(editing.all({"art/a.glb"})), Succeeds());
    ASSERT_THAT(editing->files().move("art", "models/old"), Succeeds());
    EXPECT_EQ(editing.on_disk("scenes/other.ron"), scene("models/old/a.glb"));
    EXPECT_EQ(editing.on_disk(), scene("models/old/a.glb"));
    EXPECT_EQ(editing.get("B", "MeshRenderer", "mesh"), R"(Some("models/old/a.glb"))");
    EXPECT_EQ(editing->question(), Question::None);
    editing.edits().undo();
    EXPECT_EQ(editing->text(), editing.on_disk());
    EXPECT_FALSE(editing->is_modified());

    ASSERT_THAT(editing->files().move("prefabs/Rock.ron", "prefabs/Stone.ron"), Succeeds());
    EXPECT_THAT(editing.edits().provenance_of(editing["B"]).problems, IsEmpty());
    ASSERT_THAT(editing->files().move(Editing::main_scene, "scenes/start.ron"), Succeeds());
    EXPECT_EQ(editing->scene_path(), "scenes/start.ron");
    EXPECT_EQ(editing->project().main_scene, "scenes/start.ron");
    EXPECT_FALSE(editing->is_modified());
}

TEST(ProjectFolder, AnExportInsideItIsNeitherListedNorMended) {
    const std::string scene = R"((entities: [(name: "A", components: {"Script": (source: "a.rhai")})]))";
    const Editing editing{scene,
                          {{"a.rhai", ""},
                           {std::format("out/{}", export_marker_name), ""},
                           {"out/assets/a.rhai", ""},
                           {"out/assets/scenes/main.ron", scene}}};
    EXPECT_THAT(std::vector(std::from_range, editing->files().folders()), ElementsAre("scenes"));
    ASSERT_THAT(editing->files().move("a.rhai", "b.rhai"), Succeeds());
    EXPECT_THAT(editing.on_disk(), HasSubstr("b.rhai"));
    EXPECT_EQ(editing.on_disk("out/assets/scenes/main.ron"), scene);
}

} // namespace
} // namespace troupe::editor::model
