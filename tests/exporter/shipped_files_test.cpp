#include "exporter/exporting.hpp"
#include "troupe/assets/asset_database.hpp"
#include "troupe/assets/project.hpp"

#include <sys/stat.h>

namespace troupe::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

using ShippedFiles = Exporting;

TEST_F(ShippedFiles, AreAllButTestsHiddenFilesAndLeftovers) {
    for (const char* path : {"tests/a.rhai", ".git/config", "art/.cache/x", "main.rhai~", "art/#draft#", "troupe.d.lua",
                             "AGENTS.md", "art/tests/é 1.bin", "art/\xff.bin", "main.rhai.meta"}) {
        write(path, "");
    }
    const Files before = files_in(project);
    for (int turn = 0; turn < 2; ++turn) ASSERT_EQ(run(), ExitStatus::Success) << result;
    EXPECT_THAT(shipped(), ElementsAre("art/tests/é 1.bin", "art/\xff.bin", "main.rhai", "main.rhai.meta",
                                       "project.ron", "scenes/main.ron"));
    EXPECT_EQ(result.at("files"), 8);
    EXPECT_EQ(result.at("folder"), options.output.string());
    EXPECT_THAT(result.at("warnings"), IsEmpty());
    EXPECT_EQ(files_in(project), before);
}

TEST_F(ShippedFiles, LinksAreFollowedOnlyWithinTheProject) {
    write("art/v2/a.bin", "art");
    folder.write("private/secret.bin", "secret");
    fs::create_symlink("art/v2/a.bin", project / "b.bin");
    fs::create_symlink("art/v2", project / "current");
    fs::create_symlink("../private", project / "w");
    fs::create_symlink("../private/secret.bin", project / "x.bin");
    fs::create_symlink(".", project / "y");
    fs::create_symlink("gone", project / "z");
    ASSERT_EQ(mkfifo((project / "pipe").c_str(), 0600), 0);
    ASSERT_EQ(run(), ExitStatus::Success) << result;
    EXPECT_THAT(shipped(),
                ElementsAre("art/v2/a.bin", "b.bin", "current/a.bin", "main.rhai", "project.ron", "scenes/main.ron"));
    EXPECT_EQ(files_in(options.output).at("assets/b.bin"), "art");
    std::vector<std::string> warned;
    for (const auto& warning : result.at("warnings")) warned.push_back(warning.at("file"));
    EXPECT_THAT(warned, ElementsAre("pipe", "w", "x.bin", "y", "z"));
}

TEST_F(ShippedFiles, FoldersThatLinkToEachOtherEnd) {
    write("a/file", "");
    fs::create_directory(project / "b");
    fs::create_symlink("../b", project / "a/b");
    fs::create_symlink("../a", project / "b/a");
    ASSERT_EQ(run(), ExitStatus::Success) << result;
    EXPECT_THAT(shipped(), ElementsAre("a/file", "b/a/file", "main.rhai", "project.ron", "scenes/main.ron"));
}

TEST_F(ShippedFiles, AnImportOfWhatCannotShipIsAnErrorAtItsLine) {
    folder.write("outside.rhai", "");
    write("tests/helper.rhai", "");
    write(".hidden/helper.rhai", "");
    fs::create_symlink("../outside.rhai", project / "linked.rhai");
    for (const std::string module : {"linked", "../outside", "tests/helper", ".hidden/helper"}) {
        write("main.rhai", "\nimport \"" + module + "\" as other;");
        ASSERT_EQ(run(), ExitStatus::Errors) << module;
        EXPECT_THAT(result.at("errors").dump(), HasSubstr(R"("file":"main.rhai","kind":"compile","line":2)")) << module;
        EXPECT_FALSE(fs::exists(options.output));
        fs::remove(project / "linked.rhai");
    }
}

TEST_F(ShippedFiles, AnExportInsideTheProjectIsNoPartOfIt) {
    write("main.rhai.meta", R"((uid: "7"))");
    options.output = project / "dist/first";
    ASSERT_EQ(run(), ExitStatus::Success);
    write("dist/first/assets/main.rhai", "let = 1;");
    options.output = project / "dist/second";
    for (int turn = 0; turn < 2; ++turn) ASSERT_EQ(run(), ExitStatus::Success) << result;
    EXPECT_THAT(shipped(), ElementsAre("main.rhai", "main.rhai.meta", "project.ron", "scenes/main.ron"));
    EXPECT_EQ(AssetDatabase{project}.find_by_uid("7", "moved.rhai").value().path, "main.rhai");
}

TEST_F(ShippedFiles, AnExportIsKnownWithoutItsMarker) {
    for (const char* path : {"web/player.wasm", "web/game.pack", "web/page.js", "linux/game", "linux/lib/a.so",
                             "linux/assets/project.ron", "notes/game"}) {
        write(path, "(");
    }
    ASSERT_EQ(run(), ExitStatus::Success) << result;
    EXPECT_THAT(shipped(), ElementsAre("main.rhai", "notes/game", "project.ron", "scenes/main.ron"));
}

TEST_F(ShippedFiles, AreThoseThatTheProjectListsThroughItsLinks) {
    write("common/Crate.ron", R"((prefab: "Cube"))");
    write("scenes/main.ron", R"((entities: [(prefab: "Crate")]))");
    folder.write("private/Secret.ron", "(");
    fs::create_directory(project / "prefabs");
    fs::create_symlink("../common", project / "prefabs/linked");
    fs::create_symlink("..", project / "prefabs/up");
    fs::create_symlink("../../private", project / "prefabs/away");
    fs::create_symlink("../prefabs", project / "common/back");
    ASSERT_EQ(run(), ExitStatus::Success) << result;
    std::vector<std::string> listed;
    for (const AssetRecord& file : AssetDatabase{project}.list()) listed.push_back(file.path);
    EXPECT_EQ(listed, shipped());
    EXPECT_EQ(AssetDatabase{project}.list("common/back").size(), 0);

    write("common/Crate.ron", R"((components: {"Transfrm": ()}))");
    ASSERT_EQ(run(), ExitStatus::Errors);
    EXPECT_EQ(result.at("errors").at(0).at("file"), "prefabs/linked/Crate.ron");
}

TEST_F(ShippedFiles, AnyErrorThatOnlyTheCopyHasIsKept) {
    write("helper.rhai", "fn help() { from_the_test(); }");
    write("tests/a.rhai", R"(import "helper" as helper; fn from_the_test() {} fn test_it() { helper::help(); })");
    ASSERT_EQ(run(), ExitStatus::Errors);
    EXPECT_THAT(result.at("errors").dump(), AllOf(HasSubstr("from_the_test"), HasSubstr("only in the export")));
}

TEST_F(ShippedFiles, AScriptsOwnExternIsNotTakenOnTrust) {
    write("main.rhai", "// troupe: extern frobnicate, unused\nfn init() { frobnicate(); }");
    ASSERT_EQ(run(), ExitStatus::Errors);
    ASSERT_EQ(result.at("errors").size(), 1);
    EXPECT_THAT(result.at("errors").dump(), AllOf(HasSubstr("`frobnicate`"), HasSubstr("declares it `extern`")));
}

TEST_F(ShippedFiles, ScenesAreCheckedWhereverTheyLieAndDataIsNot) {
    write("data/words.ron", R"((entities: ["orc"]))");
    write("data/list.ron", "[1, 2");
    write("tests/broken.ron", "(entities: [");
    ASSERT_EQ(run(), ExitStatus::Success) << result;
    for (const char* scene : {R"((entities: [(prefab: "Cub")]))", R"((entities : [(prefab: "Cub)", "(entities"}) {
        write("levels/two.ron", scene);
        ASSERT_EQ(run(), ExitStatus::Errors) << scene;
        EXPECT_EQ(result.at("errors").at(0).at("file"), "levels/two.ron");
    }
}

TEST_F(ShippedFiles, AProjectKeepsTheNameOfItsFolderAndAllItsSettings) {
    Diagnostics problems;
    const auto ships_as_it_is = [&] {
        return run() == ExitStatus::Success &&
               load_project(options.output / "assets", problems).value() == load_project(project, problems).value();
    };
    write("project.ron", R"((resolution: (320, 200), buttons: {"jump": ["KeyJ"]}))");
    EXPECT_TRUE(ships_as_it_is());
    fs::remove(project / "project.ron");
    EXPECT_TRUE(ships_as_it_is());
    EXPECT_THAT(problems, IsEmpty());
}

TEST_F(ShippedFiles, ASceneIsCheckedAndStartsTheGame) {
    options.path = project / "levels/two.ron";
    write("levels/two.ron", "(entities: [");
    EXPECT_EQ(run(), ExitStatus::Errors);
    write("levels/two.ron", "()");
    ASSERT_EQ(run(), ExitStatus::Success) << result;
    Diagnostics problems;
    EXPECT_EQ(load_project(options.output / "assets", problems).value().main_scene, "levels/two.ron");
}

TEST_F(ShippedFiles, WhatIsNoProjectIsRefused) {
    for (const fs::path& path :
         {project / "main.rhai", folder.write("home/a.ron", "()"), folder.path() / "home", folder.path() / "absent"}) {
        options.path = path;
        EXPECT_EQ(run(), ExitStatus::Refused) << path;
        EXPECT_EQ(result.at("errors").size(), 1);
        EXPECT_FALSE(fs::exists(options.output));
    }
}

TEST_F(ShippedFiles, ProgressIsPlainLinesUnlessOnATerminal) {
    options.json = false;
    ASSERT_EQ(run(), ExitStatus::Success);
    EXPECT_THAT(err.str(), AllOf(HasSubstr("\nCopying the project: 3 files\n"), Not(HasSubstr("\r")),
                                 EndsWith("out/game (5 files, 0.0 MB).\n")));
    options.is_terminal = true;
    ASSERT_EQ(run(), ExitStatus::Success);
    EXPECT_THAT(err.str(), AllOf(HasSubstr("\x1b[KCopying the project: 3 files\r"), HasSubstr("\r\x1b[KExported")));
}

} // namespace
} // namespace troupe::testing
