#include "exporter/exporting.hpp"

namespace troupe::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class ExportFolder : public Exporting {
protected:
    void expect_refusal(const std::string& cause) {
        const Files before = files_in(folder.path());
        EXPECT_EQ(run(), ExitStatus::Refused);
        EXPECT_THAT(err.str(), HasSubstr(cause));
        EXPECT_EQ(result.at("folder"), nullptr);
        EXPECT_EQ(files_in(folder.path()), before);
    }
};

TEST_F(ExportFolder, OneThatNoExportMadeIsLeftAlone) {
    const fs::path file = folder.write("out/.notes", "mine");
    expect_refusal("is not an earlier export");
    options.output = file;
    expect_refusal("not a folder");
    options.output = file / "below";
    expect_refusal("Not a directory");
    options.output = project;
    expect_refusal("holds the project");
    options.output = "";
    expect_refusal("names no folder");
}

TEST_F(ExportFolder, AnEmptyOneServesAndSoDoesALinkToIt) {
    fs::create_directory(folder.path() / "real");
    fs::create_symlink("real", options.output);
    ASSERT_EQ(run(), ExitStatus::Success);
    EXPECT_TRUE(fs::is_symlink(options.output));
    EXPECT_TRUE(fs::exists(folder.path() / "real/game"));
}

TEST_F(ExportFolder, ASecondExportReplacesItsOwnFilesAndKeepsAUsers) {
    write("old/a.bin", "");
    write("was_a_file", "");
    write("was_a_folder/b.bin", "");
    ASSERT_EQ(run(), ExitStatus::Success);
    for (const char* path : {"old", "was_a_file", "was_a_folder"}) fs::remove_all(project / path);
    write("was_a_file/c.bin", "");
    write("was_a_folder", "");
    write("main.rhai", "// new");
    folder.write("out/README", "mine");
    folder.write("out/assets/notes", "mine");

    ASSERT_EQ(run(), ExitStatus::Success) << result;
    EXPECT_THAT(shipped(), ::testing::ElementsAre("main.rhai", "notes", "project.ron", "scenes/main.ron",
                                                  "was_a_file/c.bin", "was_a_folder"));
    EXPECT_FALSE(fs::exists(options.output / "assets/old"));
    EXPECT_EQ(files_in(options.output).at("assets/main.rhai"), "// new");
    EXPECT_EQ(files_in(options.output).at("README"), "mine");

    write("notes", "the project's");
    expect_refusal("`assets/notes` is in the way");
}

TEST_F(ExportFolder, NothingIsWrittenThroughALinkThatAUserPutInIt) {
    ASSERT_EQ(run(), ExitStatus::Success);
    fs::remove_all(options.output / "assets");
    fs::create_symlink(project, options.output / "assets");
    expect_refusal("`assets` is in the way");
}

TEST_F(ExportFolder, AnExportsOwnAssetsAreNotExportedOverIt) {
    ASSERT_EQ(run(), ExitStatus::Success);
    options.path = options.output / "assets";
    expect_refusal("holds the project");
}

TEST_F(ExportFolder, AMarkerThatIsDamagedOrNewerDeletesNothing) {
    for (const char* marker : {"", "(version: 2, files: [])", R"((files: ["../project/main.rhai"]))"}) {
        folder.write("out/.troupe-export", marker);
        expect_refusal(".troupe-export");
    }
}

TEST_F(ExportFolder, AMarkerOfVersionOneIsRead) {
    folder.write("out/.troupe-export", R"((version: 1, files: ["assets/old.bin", b"\xff"]))");
    const fs::path stale = folder.write("out/assets/old.bin", "");
    ASSERT_EQ(run(), ExitStatus::Success) << result;
    EXPECT_FALSE(fs::exists(stale));
}

TEST_F(ExportFolder, AnInterruptAtAnyPointLeavesTheEarlierExport) {
    ASSERT_EQ(run(), ExitStatus::Success);
    write("main.rhai", "// new");
    const Files before = files_in(options.output);
    int patience = 0;
    for (int asked = 0; run([&] { return ++asked > patience; }) != ExitStatus::Success; asked = 0) {
        ASSERT_EQ(result.at("errors").at(0).at("code"), "Interrupted");
        ASSERT_EQ(files_in(options.output), before) << patience;
        ++patience;
    }
    EXPECT_GT(patience, 5);
}

TEST_F(ExportFolder, AFailureLeavesNoNewFolderAndTheDraftOfAKilledExportIsCleared) {
    options.output = folder.path() / "a/b/c";
    options.players = folder.path() / "absent";
    expect_refusal("no player for Linux");
    EXPECT_FALSE(fs::exists(folder.path() / "a"));

    options.players = folder.path() / "players";
    const fs::path draft = folder.write("a/b/c/.troupe-export-draft/half", "").parent_path();
    ASSERT_EQ(run(), ExitStatus::Success);
    EXPECT_FALSE(fs::exists(draft));
    EXPECT_FALSE(fs::exists(options.output / "half"));
}

TEST_F(ExportFolder, OnlyOneExportWritesThereAtATime) {
    std::ostringstream other;
    const auto try_another = [&] {
        if (other.view().empty()) {
            EXPECT_EQ(export_game(options, [] { return false; }, other, other), ExitStatus::Refused);
        }
        return false;
    };
    EXPECT_EQ(run(try_another), ExitStatus::Success) << result;
    EXPECT_THAT(other.str(), HasSubstr("another export"));
}

} // namespace
} // namespace troupe::testing
