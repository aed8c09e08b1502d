#include "cli/cli_test.hpp"
#include "support/markdown.hpp"
#include "support/sounds.hpp"
#include "support/xvfb.hpp"

#include <ranges>

namespace troupe::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AnyOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

class LinuxExport : public CliTest {
protected:
    /// Exports it, and moves the export to `game`.
    void ship(const fs::path& project) const {
        const Outcome outcome = troupe({"export", project, "--target", "linux", "-o", "out"});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(outcome.out, "");
        fs::rename(folder.path() / "out", game.parent_path());
    }

    void write_project(const std::string& script) const {
        folder.write("Small Game/project.ron", "(resolution: (640, 360))");
        folder.write("Small Game/scenes/main.ron", R"((entities: [(prefab: "Cube", components: {
            "MeshRenderer": (color: (1, 0, 0, 1)), "Script": (source: "main.rhai")})]))");
        folder.write("Small Game/main.rhai", script);
    }

    /// With no variables but those that `command` starts with, and from another folder.
    [[nodiscard]] static Outcome bare(Arguments command) {
        command.insert(command.begin(), "-i");
        return Process{"env", command, "/"}.finish();
    }

    static bool has_room(const std::string& room) {
        return !std::string_view{TROUPE_ROOMS_LEFT_OUT}.contains('/' + room + '/');
    }

    fs::path game = folder.path() / "moved to: $HOME/game";
};

TEST_F(LinuxExport, CoinRunPlaysARecordingToTheSameHashWithItsOwnLibraries) {
    if (!std::string_view{TROUPE_ROOMS_LEFT_OUT}.empty()) GTEST_SKIP() << "it uses every module";
    const fs::path project = fs::absolute("examples/coin_run");
    const std::string recording = folder.path() / "play.json";
    const Json played = Json::parse(troupe({"run", project, "--headless", "--input", project / "tests/win.json",
                                            "--record", recording, "--report", "-"})
                                        .out);
    ASSERT_NO_FATAL_FAILURE(ship(project));

    const Outcome outcome = bare({game, "--headless", "--input", recording, "--report", "-"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const Json replayed = Json::parse(outcome.out);
    for (const char* key : {"frames", "state_hash", "sounds", "text"})
        EXPECT_EQ(replayed.at(key), played.at(key)) << key;
    EXPECT_THAT(replayed.at("sounds"), Not(IsEmpty()));

    // The loader then lists what it maps, and runs nothing.
    const std::string libraries = bare({"LD_TRACE_LOADED_OBJECTS=1", game}).out;
    EXPECT_THAT(libraries, HasSubstr("libstdc++"));
    for (const auto part : std::views::split(libraries, '\n')) {
        const std::string line{std::from_range, part};
        if (!line.contains("=>") || line.contains(game.parent_path().string() + "/lib/")) continue;
        EXPECT_THAT(line,
                    ::testing::ContainsRegex("lib(c|m|mvec|dl|rt|pthread|util|resolv)\\.so[.0-9]* => (/usr)?/lib"));
    }
    for (const char* licence : {"troupe.txt", "three.js.txt", "ubuntu-font.txt"}) {
        EXPECT_TRUE(fs::exists(game.parent_path() / "licenses" / licence)) << licence;
    }
}

TEST_F(LinuxExport, ThePlayerHoldsNoTool) {
    const auto names_in = [&](const std::string& program) {
        return Process{TROUPE_NM, {"--demangle", program}, folder.path()}.finish().out;
    };
    const std::string tool = names_in(troupe_program());
    const std::string player = names_in(TROUPE_GAME);
    EXPECT_TRUE(player.contains("troupe::player::Game::"));
    Arguments names{"troupe::WatchModule",
                    "troupe::FileWatcher",
                    " uv_",
                    "troupe::checker::",
                    "troupe::test_api::",
                    "troupe::tester::",
                    "troupe::differ::",
                    "troupe::exporter::",
                    "troupe::authoring::",
                    "troupe::cli::",
                    " el_gets"};
    if (has_room("control")) names.append_range(Arguments{"troupe::control::", " U listen"});
    if (has_room("editor")) names.append_range(Arguments{"troupe::editor::", "ImGui::", " vterm_", "troupe_icon_font"});
    for (const std::string& name : names) {
        EXPECT_TRUE(tool.contains(name)) << name;
        EXPECT_FALSE(player.contains(name)) << name;
    }

    write_project("");
    ASSERT_NO_FATAL_FAILURE(ship("Small Game"));
    EXPECT_EQ(names_in(game), "");
    for (const auto& library : fs::directory_iterator{game.parent_path() / "lib"}) {
        EXPECT_THAT(library.path().filename().string(), Not(AnyOf(StartsWith("libuv"), StartsWith("libvterm"),
                                                                  StartsWith("libimgui"), StartsWith("libedit"))));
    }
    for (const char* flag : {"--control", "--paused"}) {
        const Outcome outcome = bare({game, flag});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr("an exported game has no control socket"));
    }
}

TEST_F(LinuxExport, AnAssetThatOnlyAScriptNamesShipsAndNothingOutsideIsRead) {
    if (!has_room("audio") || !has_room("importers")) GTEST_SKIP() << "it plays a sound";
    write_project(R"(fn init() { play_sound("odd place/" + "ding.wav"); }
                     fn update() { let up = ".."; import `${up}/outside` as outside; })");
    folder.write("Small Game/odd place/ding.wav", wav_file(tone(440, 0.5, 0.1, 8000), 8000));
    ASSERT_NO_FATAL_FAILURE(ship("Small Game"));
    fs::remove_all(folder.path() / "Small Game");
    folder.write(game.parent_path() / "outside.rhai", R"(print("read");)");
    fs::create_symlink(game, folder.path() / "link");

    const Outcome outcome = bare({folder.path() / "link", "--headless", "--frames", "2", "--report", "-"});
    const Json result = Json::parse(outcome.out);
    EXPECT_THAT(column(result.at("sounds"), "path"), ElementsAre("odd place/ding.wav"));
    EXPECT_THAT(column(result.at("errors"), "message"), ElementsAre(HasSubstr("outside the project")));
    EXPECT_THAT(column(result.at("logs"), "message"), Not(::testing::Contains("read")));
}

TEST_F(LinuxExport, EveryCommandFailsOnABrokenFileAndGivesItsPlace) {
    const std::vector<std::pair<std::string, std::string>> broken{
        {"main.rhai", "\nlet = 1;"}, {"a.lua", "\nx = = 1"}, {"prefabs/Door.ron", "(\nname: ,)"}, {"a.graph", "{\n,}"}};
    for (const auto& [path, text] : broken) {
        fs::remove_all(folder.path() / "Small Game");
        write_project("");
        folder.write("Small Game/tests/a.rhai", "fn test_nothing() {}");
        const std::string played = path.ends_with(".ron") ? "Small Game" : "Small Game/" + path;
        folder.write("Small Game/" + path, text);
        for (const Arguments& command : {Arguments{"check", "Small Game", "--json"},
                                         {"test", "Small Game", "--json"},
                                         {"run", played, "--headless", "--frames", "1", "--report", "-"},
                                         {"export", "Small Game", "--target", "linux", "-o", "out", "--json"},
                                         {"export", "Small Game", "--target", "web", "-o", "out", "--json"}}) {
            const Outcome outcome = troupe(command);
            ASSERT_EQ(outcome.status, 1) << path << ' ' << command[0] << outcome.err;
            const Json error = Json::parse(outcome.out).at("errors").at(0);
            EXPECT_EQ(error.at("file"), path) << command[0];
            EXPECT_EQ(error.at("line"), 2) << path << ' ' << command[0];
        }
        EXPECT_FALSE(fs::exists(folder.path() / "out"));
    }
}

TEST_F(LinuxExport, ItOpensAWindowAndSavesInThePlayersFolder) {
    if (!has_room("platform") || !has_room("render")) GTEST_SKIP() << "it draws";
    TROUPE_NEEDS_XVFB();
    write_project(R"(fn update() { if is_key_just_pressed("KeyW") { save_data("best", 41); quit(); } })");
    ASSERT_NO_FATAL_FAILURE(ship("Small Game"));
    const Xvfb screen;
    Process playing{"env", screen.showing({"XDG_DATA_HOME=" + (folder.path() / "data").string(), game}), "/"};
    const std::string window = screen.await_window("^Small Game$");
    EXPECT_TRUE(eventually([&] {
        const auto [red, green, blue] = screen.pixel(window, 320, 180);
        return red > 2 * green && red > 2 * blue;
    }));
    screen.xdotool({"key", "w"});
    EXPECT_EQ(playing.finish().status, 0);
    EXPECT_THAT(text_of(folder.path() / "data/troupe/Small Game" / "saved.ron"), HasSubstr("41"));

    const fs::path picture = folder.path() / "shot.png";
    const Outcome drawn = bare({game, "--headless", "--frames", "1", "--screenshot", picture});
    ASSERT_EQ(drawn.status, 0) << drawn.err;
    EXPECT_THAT(text_of(picture), StartsWith("\x89PNG"));
}

TEST_F(LinuxExport, ThePagesCommandsRun) {
    const Arguments script{"-ec", "PATH=\"$0:$PATH\"\n" + code_blocks("docs/exporting.md", "sh").at(0),
                           troupe_program().parent_path()};
    const Outcome outcome = Process{"sh", script, folder.path()}.finish();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("Ran 60 frames"));
}

} // namespace
} // namespace troupe::testing
