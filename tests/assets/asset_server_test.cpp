#include "troupe/assets/asset_server.hpp"

#include "assets/text_asset.hpp"
#include "support/temp_folder.hpp"
#include "troupe/assets/asset_codec.hpp"
#include "troupe/ron/parse.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace troupe::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Paths = std::vector<std::string>;

class Assets : public ::testing::Test {
protected:
    Assets() { server.add_loader(loader); }

    fs::path write(const std::string& path, std::string_view content) { return folder.write(root / path, content); }
    AssetHandle<Text> load(const AssetRef<Text>& reference) { return server.load(reference); }

    TempFolder folder;
    fs::path root = folder.path() / "game";
    std::shared_ptr<TextLoader> loader = std::make_shared<TextLoader>();
    AssetServer server{root};
};

TEST_F(Assets, EverySpellingOfAPathGivesOneHandleAndOneLoad) {
    const fs::path file = write("notes/é a.TXT", "one");
    const AssetHandle<Text> handle = load("notes/é a.TXT");
    EXPECT_EQ(state_of(handle), "one");
    for (const char* path : {"./notes//é a.TXT", "other/../notes/é a.TXT", "notes\\é a.TXT", file.c_str()}) {
        EXPECT_EQ(load(path), handle) << path;
    }
    EXPECT_THAT(loader->loaded, ElementsAre("notes/é a.TXT"));
}

TEST_F(Assets, NothingOutsideTheRootIsReadOrTracked) {
    const fs::path outside = folder.write("outside.txt", "secret");
    const fs::path sibling = folder.write("game2/a.txt", "secret");
    for (const char* path :
         {"../outside.txt", "a/../../outside.txt", "..\\outside.txt", outside.c_str(), sibling.c_str()}) {
        EXPECT_EQ(state_of(load(path)), "OutsideProject") << path;
    }
    server.set_dependencies("a.txt", Paths{"../outside.txt"});
    EXPECT_THAT(server.tracked_files(), IsEmpty());
    EXPECT_THAT(server.database().list(".."), IsEmpty());
    EXPECT_THAT(loader->loaded, IsEmpty());
}

TEST_F(Assets, ALinkIsFollowedOnlyWhileItStaysInTheProject) {
    write("real.txt", "inside");
    const fs::path outside = folder.write("game2/secret.txt", "secret");
    fs::create_symlink("real.txt", root / "inner.txt");
    fs::create_symlink(outside, root / "outer.txt");
    fs::create_directory_symlink("../game2", root / "away");
    fs::create_symlink(folder.write("game2/uid.meta", R"((uid: "7"))"), root / "real.txt.meta");

    EXPECT_EQ(state_of(load("inner.txt")), "inside");
    EXPECT_EQ(state_of(load("outer.txt")), "OutsideProject");
    EXPECT_EQ(state_of(load("away/secret.txt")), "OutsideProject");
    EXPECT_FALSE(server.database().find("outer.txt"));
    EXPECT_FALSE(server.database().nearest_file("away/secrt.txt"));
    EXPECT_FALSE(server.database().find_by_uid("7"));

    fs::remove(root / "outer.txt");
    write("outer.txt", "mended");
    server.reload_changed_assets();
    EXPECT_EQ(state_of(load("outer.txt")), "mended");
}

TEST_F(Assets, TheRootMayBeReachedThroughALink) {
    write("a.txt", "inside");
    fs::create_directory_symlink(root, folder.path() / "shortcut");
    AssetServer linked{folder.path() / "shortcut"};
    linked.add_loader(loader);
    EXPECT_EQ(state_of(linked.load(AssetRef<Text>{"a.txt"})), "inside");
}

TEST_F(Assets, AReloadGoesByContentAndNotByTime) {
    const fs::path file = write("a.txt", "one");
    const AssetHandle<Text> handle = load("a.txt");
    const std::shared_ptr<const Text> before = handle.share();
    const fs::file_time_type time = fs::last_write_time(file);

    fs::last_write_time(file, time + std::chrono::hours{1});
    EXPECT_THAT(server.reload_changed_assets(), IsEmpty());
    EXPECT_EQ(server.revision(), 0);

    write("a.txt", "two");
    fs::last_write_time(file, time);
    EXPECT_THAT(server.reload_changed_assets(), ElementsAre("a.txt"));
    EXPECT_THAT(server.reload_changed_assets(), IsEmpty());
    EXPECT_EQ(state_of(handle), "two");
    EXPECT_EQ(handle.version(), 2);
    EXPECT_EQ(server.revision(), 1);
    EXPECT_EQ(before->content, "one");
}

TEST_F(Assets, AReloadOfGivenPathsLeavesTheOthers) {
    const AssetHandle<Text> first = load("a.txt");
    const AssetHandle<Text> second = load("b.txt");
    write("a.txt", "a");
    write("b.txt", "b");
    EXPECT_THAT(server.reload_changed_assets(Paths{"./a.txt", "a.txt", "unknown.txt"}), ElementsAre("a.txt"));
    EXPECT_EQ(first.version(), 2);
    EXPECT_EQ(state_of(second), "FileNotFound");
}

TEST_F(Assets, AHandleHoldsEachErrorAndComesAliveWhenTheFileIsMended) {
    const AssetHandle<Text> handle = load("a.txt");
    EXPECT_EQ(state_of(handle), "FileNotFound");
    const auto after_writing = [&](std::string_view content) {
        write("a.txt", content);
        server.reload_changed_assets();
        return state_of(handle);
    };
    EXPECT_EQ(after_writing(std::string(32, 'x')), std::string(32, 'x'));
    EXPECT_EQ(after_writing(std::string(33, 'x')), "FileTooLarge");
    EXPECT_THAT(handle.error()->message, HasSubstr("32 bytes (`limits.text_bytes`"));
    EXPECT_EQ(after_writing("bad"), "BadText");
    EXPECT_EQ(after_writing("throw"), "LoaderFailed");
    EXPECT_EQ(after_writing("good"), "good");
    EXPECT_EQ(handle.error(), nullptr);

    fs::remove(root / "a.txt");
    EXPECT_THAT(server.reload_changed_assets(), ElementsAre("a.txt"));
    EXPECT_EQ(state_of(handle), "FileNotFound");
    fs::create_directory(root / "a.txt");
    server.reload_changed_assets();
    EXPECT_EQ(state_of(handle), "FileUnreadable");
}

TEST_F(Assets, AnEmptyPathOrOneWithANulNamesNoFile) {
    write("a.txt", "a");
    EXPECT_EQ(state_of(load({})), "FileNotFound");
    EXPECT_EQ(state_of(load(std::string{"a.txt\0.txt", 10})), "FileNotFound");
}

TEST_F(Assets, AWrongNameGetsTheNearestRealFile) {
    write("notes/door.txt", "");
    write("scripts/door.rhai", "");
    for (const char* path : {"notes/Door.txt", "Notes/dor.txt", "notes/door", "note/door.TXT"}) {
        EXPECT_EQ(load(path).error()->hint, "did you mean `notes/door.txt`?") << path;
    }
    EXPECT_EQ(load("door.rhai").error()->hint, "did you mean `scripts/door.rhai`?");
    EXPECT_EQ(load("notes/something_else.txt").error()->hint, "");
}

TEST_F(Assets, AnAssetWaitsForItsLoader) {
    write("a.txt", "a");
    write("a.png", "a");
    EXPECT_EQ(load("a.png").error()->hint, "expected `.txt`");
    server.remove_loader(*loader);
    const AssetHandle<Text> handle = load("a.txt");
    EXPECT_EQ(state_of(handle), "NoLoader");
    server.add_loader(loader);
    EXPECT_EQ(state_of(handle), "a");
}

TEST_F(Assets, DependentsReloadOnceEachAndAfterWhatTheyDependOn) {
    for (const char* path : {"a.txt", "b.txt", "c.txt", "unrelated.txt"}) {
        write(path, "old");
        ASSERT_TRUE(load(path));
    }
    server.set_dependencies("a.txt", Paths{"b.txt", "c.txt"});
    server.set_dependencies("b.txt", Paths{"c.txt"});
    loader->loaded.clear();

    write("a.txt", "new");
    write("c.txt", "new");
    EXPECT_THAT(server.reload_changed_assets(), ElementsAre("a.txt", "b.txt", "c.txt"));
    EXPECT_THAT(loader->loaded, ElementsAre("c.txt", "b.txt", "a.txt"));

    server.set_dependencies("c.txt", Paths{"a.txt"});
    write("b.txt", "new");
    EXPECT_THAT(server.reload_changed_assets(), ElementsAre("a.txt", "b.txt", "c.txt"));
    EXPECT_EQ(load("a.txt").version(), 3);
    EXPECT_EQ(load("unrelated.txt").version(), 1);
}

TEST_F(Assets, ADependencyNeedNotExistOrBeLoadedAndCanBeDropped) {
    write("a.txt", "a");
    const AssetHandle<Text> handle = load("a.txt");
    server.set_dependencies("a.txt", Paths{"lib/data.bin"});
    EXPECT_THAT(server.tracked_files(), ElementsAre("a.txt", "lib/data.bin"));

    write("lib/data.bin", "1");
    EXPECT_THAT(server.reload_changed_assets(), ElementsAre("a.txt", "lib/data.bin"));
    server.set_dependencies("a.txt", {});
    write("lib/data.bin", "2");
    server.reload_changed_assets();
    EXPECT_EQ(handle.version(), 2);
}

TEST_F(Assets, AnAssetFromMemoryHidesItsFileAndReloadsItsDependentsWhenReplaced) {
    write("a.txt", "a");
    const AssetHandle<Text> dependent = load("a.txt");
    const AssetHandle<Text> added = server.add("b.txt", Text{"first"});
    server.set_dependencies("a.txt", Paths{"b.txt"});
    write("b.txt", "on disk");
    EXPECT_THAT(server.reload_changed_assets(Paths{"b.txt"}), IsEmpty());
    EXPECT_EQ(load(added), added);

    server.add("b.txt", Text{"second"});
    EXPECT_EQ(state_of(added), "second");
    EXPECT_EQ(added.version(), 2);
    EXPECT_EQ(dependent.version(), 2);
}

TEST_F(Assets, AReferenceCanCarryItsOwnAsset) {
    const auto first = AssetRef<Text>::from_memory("same", {"first"});
    const auto second = AssetRef<Text>::from_memory("same", {"second"});
    EXPECT_NE(first, second);
    EXPECT_EQ(state_of(load(first)), "first");
    EXPECT_EQ(state_of(load(second)), "second");
    EXPECT_THAT(server.tracked_files(), IsEmpty());
}

TEST_F(Assets, AReferenceWithAUidFollowsAMovedFile) {
    write("old.txt", "an impostor");
    write("moved/new.txt", "the one");
    write("moved/new.txt.meta", R"((uid: "7f"))");
    EXPECT_EQ(state_of(load({"old.txt", "7f"})), "the one");

    fs::rename(root / "moved", root / "again");
    EXPECT_EQ(load({"old.txt", "7f"}).path(), "again/new.txt");
    EXPECT_EQ(state_of(load({"old.txt", "unknown"})), "an impostor");
    EXPECT_FALSE(fs::exists(root / "old.txt.meta"));
}

TEST_F(Assets, TheDatabaseListsUidPathAndKind) {
    write("scripts/a.RHAI", "");
    write("scripts/a.RHAI.meta", "(uid: 12)");
    write("scripts/a.RHAI~", "");
    write("prefabs/b.ron", "");
    write("prefabs/b.ron.meta", "(uid: ");
    write("level.ron", "");
    write(".git/config", "");
    const AssetRecord script{"12", "scripts/a.RHAI", AssetKind::Script};
    EXPECT_THAT(server.database().list(), ElementsAre(AssetRecord{"", "level.ron", AssetKind::Scene},
                                                      AssetRecord{"", "prefabs/b.ron", AssetKind::Prefab}, script));
    EXPECT_THAT(server.database().list(folder_of(AssetKind::Script)), ElementsAre(script));
}

class AssetRefText : public ::testing::Test {
protected:
    AssetRefText() { describe_asset_ref<Text>(types, AssetKind::Script); }

    const TypeInfo& type() { return *types.find<AssetRef<Text>>(); }
    ReadProblems read(AssetRef<Text>& reference, const std::string& text) {
        return type().read(&reference, ron::parse(SourceFile{"text", text}).value());
    }

    TypeRegistry types;
};

TEST_F(AssetRefText, BothFormsAreWrittenAsTheyWereRead) {
    for (const char* text : {R"("a.txt")", R"((path: "a.txt", uid: "7f"))", R"("")"}) {
        AssetRef<Text> reference;
        EXPECT_THAT(read(reference, text), IsEmpty());
        EXPECT_EQ(type().to_text(&reference), text);
    }
    EXPECT_EQ(referenced_kind(type()), AssetKind::Script);
}

TEST_F(AssetRefText, EachPartMayBeWrittenAsAnOption) {
    for (const char* text : {R"(Some("a.txt"))", R"((path: Some("a.txt"), uid: None))", R"(Some((path: "a.txt")))"}) {
        AssetRef<Text> reference;
        EXPECT_THAT(read(reference, text), IsEmpty()) << text;
        EXPECT_EQ(type().to_text(&reference), R"("a.txt")");
    }
}

TEST_F(AssetRefText, ReferencesReadFromTheSameTextShareTheirData) {
    static_assert(sizeof(AssetRef<Text>) == sizeof(void*));
    AssetRef<Text> first;
    AssetRef<Text> second;
    ASSERT_THAT(read(first, R"("a.txt")"), IsEmpty());
    ASSERT_THAT(read(second, R"("a.txt")"), IsEmpty());
    EXPECT_EQ(first.identity(), second.identity());
}

TEST_F(AssetRefText, ABadReferenceIsRefusedAndChangesNothing) {
    for (const char* text : {"3", "(path: 3)", R"((pth: "a"))", R"((path: "a", uid: 1.5))"}) {
        AssetRef<Text> reference{"kept.txt"};
        EXPECT_TRUE(has_bad_value(read(reference, text))) << text;
        EXPECT_EQ(reference.path(), "kept.txt");
    }
}

} // namespace
} // namespace troupe::testing
