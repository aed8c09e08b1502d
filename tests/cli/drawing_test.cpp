#include "cli/cli_test.hpp"
#include "support/markdown.hpp"
#include "support/xvfb.hpp"

#include <SDL3/SDL_surface.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

namespace troupe::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

using Rgb = std::array<std::uint8_t, 3>;

bool is_red(Rgb color) {
    return color[0] > 60 && color[0] > 2 * color[1] && color[0] > 2 * color[2];
}

bool is_green(Rgb color) {
    return is_red({color[1], color[0], color[2]});
}

class Picture {
public:
    explicit Picture(const fs::path& file) : surface_(SDL_LoadPNG(file.c_str()), SDL_DestroySurface) {
        if (!surface_) throw std::runtime_error{SDL_GetError()};
    }

    [[nodiscard]] std::array<int, 2> size() const { return {surface_->w, surface_->h}; }
    [[nodiscard]] Rgb at(int x, int y) const {
        Rgb color{};
        SDL_ReadSurfacePixel(surface_.get(), x, y, color.data(), &color[1], &color[2], nullptr);
        return color;
    }

private:
    std::unique_ptr<SDL_Surface, decltype(&SDL_DestroySurface)> surface_;
};

/// A project of 640 by 360 in which a metre is 36 pixels. A red cube fills the middle, and `Left`, whose only shape is
/// its grandchild's, is 180 pixels to its left.
class Stage : public CliTest {
protected:
    Stage() {
        folder.write("project.ron", R"((name: "Small Stage", resolution: (640, 360)))");
        folder.write("scenes/main.ron", R"((entities: [
            (name: "Eye", components: {"Transform": (translation: (0, 0, 10)), "Camera": (orthographic: true)}),
            (name: "Middle", components: {
                "Transform": (scale: (2, 2, 2)),
                "MeshRenderer": (color: (1, 0, 0, 1)),
                "Script": (source: "middle.rhai"),
            }),
            (name: "Left", components: {"Transform": (translation: (-5, 0, 0)), "Script": (source: "left.lua")},
             children: [(name: "Arm", children: [(name: "Hand", prefab: "Cube")])]),
            (name: "Director", components: {"Script": (source: "director.rhai")}),
        ]))");
        folder.write("middle.rhai",
                     "fn on_interact(other) { print(`Middle by ${name_of(other)}`); set_material_color(0, 1, 0); }");
        folder.write("left.lua", R"(function on_interact(other) print("Left by " .. name_of(other)) end)");
        folder.write("director.rhai", "");
    }

    /// Each click takes two frames, from frame 2 on.
    Arguments clicks_at(std::initializer_list<std::array<int, 2>> places) const {
        Json events = Json::array();
        int frame = 2;
        for (const std::array<int, 2>& place : places) {
            events.push_back({{"frame", frame++}, {"mouse_to", place}});
            events.push_back({{"frame", frame - 1}, {"press", "mouse_left"}});
            events.push_back({{"frame", frame++}, {"release", "mouse_left"}});
        }
        return {"--input", folder.write("input.json", Json{{"events", events}}.dump())};
    }

    static std::vector<std::string> printed(const Json& result) {
        std::vector<std::string> lines;
        for (const Json& row : result.at("logs")) {
            if (row.at("level") == "info") lines.push_back(row.at("message"));
        }
        return lines;
    }

    /// A test that draws is skipped where nothing can, except under CI.
    static bool lacks_opengl(const Outcome& outcome) {
        return !Xvfb::is_required() && outcome.err.contains("OpenGL 3.3 is not available");
    }
};

using Clicks = Stage;

TEST_F(Clicks, ReachTheEntityOrItsNearestScriptedAncestorInThatFrame) {
    const Json result = report(".", 10, clicks_at({{320, 180}, {500, 180}, {140, 180}, {-500, 180}}));
    EXPECT_THAT(printed(result), ElementsAre("Middle by Eye", "Left by Eye"));
    EXPECT_THAT(result.at("logs"), Contains(::testing::Truly([](const Json& row) {
                    return row.at("message") == "Middle by Eye" && row.at("frame") == 2;
                })));
}

TEST_F(Clicks, AHeldButtonClicksOnceAndALockedCursorPointsAtTheCentre) {
    folder.write("director.rhai", "fn init() { lock_cursor(); }");
    folder.write("input.json", R"({"events": [{"frame": 1, "mouse_to": [140, 180]}, {"frame": 3, "press": "mouse_left"},
                                              {"frame": 5, "press": "mouse_right"}]})");
    EXPECT_THAT(printed(report(".", 8, {"--input", "input.json"})), ElementsAre("Middle by Eye"));
}

TEST_F(Clicks, FireAGraphsOnInteractInASceneWithNoCamera) {
    folder.write("a.graph", R"({"version": 1, "name": "a",
        "nodes": [{"id": "use", "kind": "OnInteract"},
                  {"id": "say", "kind": "Call", "inputs": {"function": "print_log", "arg_0": "used"}}],
        "connections": [{"from": "use.out", "to": "say.in"}]})");
    folder.write("a.ron", R"((entities: [(prefab: "Cube", components: {"Script": (source: "a.graph")})]))");
    EXPECT_THAT(printed(report("a.ron", 6, clicks_at({{320, 180}, {2, 2}}))), ElementsAre("used"));
}

TEST_F(Clicks, WithNoCameraTheViewIsThatOfTheFirstFrame) {
    folder.write("a.rhai", R"(fn update() { if elapsed > 0.02 { set_position(50, 0, 0); } }
                              fn on_interact(other) { print("used"); })");
    folder.write("a.ron", R"((entities: [(prefab: "Cube", components: {"Script": (source: "a.rhai")})]))");
    EXPECT_THAT(printed(report("a.ron", 6, clicks_at({{-2, 2}, {320, 180}}))), IsEmpty());
}

using Screenshots = Stage;

TEST_F(Screenshots, ShowTheLastFrameAtTheProjectsResolutionAndChangeNothing) {
    const Outcome loaded = run(".", 0, {"--screenshot", "a shot.PNG"});
    if (lacks_opengl(loaded)) GTEST_SKIP() << loaded.err;
    ASSERT_EQ(loaded.status, 0) << loaded.err;
    const Picture before{folder.path() / "a shot.PNG"};
    EXPECT_THAT(before.size(), ElementsAre(640, 360));
    EXPECT_PRED1(is_red, before.at(320, 180));
    EXPECT_PRED1(is_red, before.at(350, 210));
    EXPECT_FALSE(is_red(before.at(362, 180)));

    Arguments flags = clicks_at({{320, 180}});
    const Json unseen = report(".", 3, flags);
    flags.append_range(Arguments{"--screenshot", "a shot.PNG"});
    EXPECT_EQ(report(".", 3, flags).at("state_hash"), unseen.at("state_hash"));
    EXPECT_PRED1(is_green, Picture{folder.path() / "a shot.PNG"}.at(320, 180));
}

TEST_F(Screenshots, TheManualsCommandDrawsTheMeadow) {
    fs::create_directory_symlink(fs::absolute("examples"), folder.path() / "examples");
    const std::string commands = "PATH=\"$0:$PATH\"\n" + code_blocks("docs/rendering.md", "sh").at(0);
    const Outcome outcome = Process{"sh", {"-ec", commands, troupe_program().parent_path()}, folder.path()}.finish();
    if (lacks_opengl(outcome)) GTEST_SKIP() << outcome.err;
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const Picture meadow{folder.path() / "meadow.png"};
    const auto [red, green, blue] = meadow.at(meadow.size()[0] / 4, meadow.size()[1] * 3 / 4);
    EXPECT_GT(green, std::max(red, blue));
}

TEST_F(Screenshots, NeedNoDisplayAndHaveNoNoticeOfErrors) {
    const auto shoot = [&](const std::string& file) {
        return troupe({"run", ".", "--frames", "2", "--data", "saves", "--screenshot", file});
    };
    const Outcome clean = shoot("clean.png");
    if (lacks_opengl(clean)) GTEST_SKIP() << clean.err;
    EXPECT_THAT(clean.err, HasSubstr("no window"));
    folder.write("director.rhai", "throw `oops`;");
    EXPECT_EQ(shoot("failed.png").status, 1);
    EXPECT_TRUE(text_of(folder.path() / "clean.png") == text_of(folder.path() / "failed.png"));
}

TEST_F(Screenshots, ABadPathIsRefusedBeforeTheRun) {
    folder.write("director.rhai", "print(`ran`);");
    const fs::path texture = folder.write("textures/wall.png", "an artist's work");
    fs::create_directory(folder.path() / "folder.png");
    fs::create_symlink(texture, folder.path() / "link.png");
    for (const auto& [path, cause] : {std::pair{"middle.rhai", "must end in .png"},
                                      {"", "must end in .png"},
                                      {"absent/a.png", "No such file"},
                                      {"middle.rhai/a.png", "Not a directory"},
                                      {"folder.png", "not a file"},
                                      {"./report.png", "the run uses that file"},
                                      {"textures/wall.png", "one of the project's files"},
                                      {"link.png", "one of the project's files"}}) {
        const Outcome outcome = run(".", 1, {"--screenshot", path, "--report", "report.png"});
        EXPECT_EQ(outcome.status, 2) << path;
        EXPECT_THAT(outcome.err, AllOf(HasSubstr(cause), Not(HasSubstr(": ran"))));
    }
    EXPECT_EQ(text_of(texture), "an artist's work");
}

TEST_F(Screenshots, AResolutionThatCannotBeDrawnIsAnError) {
    folder.write("project.ron", "(resolution: (100000, 10))");
    EXPECT_THAT(run(".", 1, {"--screenshot", "a.png"}).err, HasSubstr("at most 8192 pixels a side"));
    folder.write("project.ron", "(resolution: (0, 10))");
    EXPECT_THAT(run(".", 1).err, HasSubstr("project.ron:1:14: error: `resolution` must be at least 1 by 1"));
}

TEST_F(Screenshots, WithNoOpenGLTheMessageSaysWhatToInstallAndOtherRunsDoNotNeedIt) {
    Arguments command{
        "__EGL_VENDOR_LIBRARY_FILENAMES=none", troupe_program(), "run", ".", "--headless", "--frames", "1"};
    EXPECT_EQ((Process{"env", command, folder.path()}.finish().status), 0);
    command.append_range(Arguments{"--screenshot", "a.png", "--report", "-"});
    const Outcome outcome = Process{"env", command, folder.path()}.finish();
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("apt install libgl1-mesa-dri"), HasSubstr("dnf"), HasSubstr("pacman")));
    EXPECT_THAT(column(Json::parse(outcome.out).at("errors"), "code"), ElementsAre("NoOpenGL"));
    EXPECT_FALSE(fs::exists(folder.path() / "a.png"));
}

class RealWindow : public Stage {
protected:
    void SetUp() override {
        TROUPE_NEEDS_XVFB();
        screen = std::make_unique<Xvfb>();
    }

    void start(const Arguments& flags, Arguments command = {}) {
        command.append_range(Arguments{troupe_program(), "run", "--report", "-"});
        command.append_range(flags);
        game = std::make_unique<Process>("env", screen->showing(command), folder.path());
    }

    /// Of the stage, once it has been drawn.
    std::string await_picture() const {
        std::string window = screen->await_window("Small Stage");
        EXPECT_TRUE(eventually([&] { return is_red(screen->pixel(window, 320, 180)); })) << game->err();
        return window;
    }

    std::unique_ptr<Xvfb> screen;
    std::unique_ptr<Process> game;
};

TEST_F(RealWindow, TakesKeysAndClicksWhateverItsSizeAndClosesCleanly) {
    folder.write("director.rhai", R"(fn update() {
        if is_key_just_pressed("KeyW") { print("forward"); }
        if is_key_just_pressed("F11") { print("the window's own key"); }
        if mouse_scroll > 0.0 { print(`scrolled at ${mouse_x} ${mouse_y}`); }
    })");
    start({"."});
    const std::string window = await_picture();
    screen->xdotool({"key", "w"});
    ASSERT_TRUE(game->await("forward"));

    // Half the size, with a bar of 100 pixels on each side.
    screen->xdotool({"windowsize", "--sync", window, "520", "180"});
    EXPECT_TRUE(eventually([&] { return is_red(screen->pixel(window, 260, 90)); }));
    EXPECT_EQ(screen->pixel(window, 95, 90), Rgb{});
    screen->xdotool({"mousemove", "--window", window, "170", "90", "click", "--delay", "0", "1", //
                     "mousemove", "--window", window, "260", "90", "click", "--delay", "0", "1", "click", "4"});
    ASSERT_TRUE(game->await("scrolled"));
    EXPECT_TRUE(eventually([&] { return is_green(screen->pixel(window, 260, 90)); }));

    screen->xdotool({"key", "F11"});
    screen->close(window);
    const Outcome outcome = game->finish();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(printed(Json::parse(outcome.out)),
                ElementsAre("forward", "Left by Eye", "Middle by Eye", "scrolled at 320.0 180.0"));
}

TEST_F(RealWindow, LosingTheFocusLetsGoOfKeysAndTheCursor) {
    folder.write("director.rhai", R"(fn update() {
        if is_key_just_pressed("KeyW") { lock_cursor(); start_timer("locked", 0.2); }
        if is_key_just_released("KeyW") { print("let go"); }
        if mouse_delta_x > 0.0 { print("looked"); }
    }
    fn on_timer(name) { print(name); })");
    start({"."});
    static_cast<void>(await_picture());
    const auto can_reach_corner = [&] {
        return screen->xdotool({"mousemove", "1", "1", "getmouselocation"}).starts_with("x:1 y:1 ");
    };
    screen->xdotool({"keydown", "w"});
    ASSERT_TRUE(game->await("locked"));
    EXPECT_TRUE(eventually([&] { return !can_reach_corner(); }));
    screen->xdotool({"mousemove_relative", "20", "0"});
    ASSERT_TRUE(game->await("looked"));

    screen->xdotool({"search", "--maxdepth", "0", "--name", "", "windowfocus"});
    ASSERT_TRUE(game->await("let go"));
    EXPECT_TRUE(eventually(can_reach_corner));
    EXPECT_EQ(Json::parse(game->stop(SIGINT).out).at("cursor_locked"), true);
}

TEST_F(RealWindow, PlaysAnInputFileAsAHeadlessRunDoes) {
    folder.write("director.rhai", "let time = 0.0; fn update(dt) { time += dt; }");
    Arguments flags = clicks_at({{320, 180}, {140, 180}});
    flags.append_range(Arguments{"--dt", "0.25"});
    const Json headless = report(".", 6, flags);
    flags.append_range(Arguments{".", "--frames", "6", "--screenshot", "a.png"});
    start(flags);
    const Outcome outcome = game->finish();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, Not(HasSubstr("no window")));
    EXPECT_EQ(Json::parse(outcome.out).at("state_hash"), headless.at("state_hash"));
    EXPECT_PRED1(is_green, Picture{folder.path() / "a.png"}.at(320, 180));
}

TEST_F(RealWindow, ACrowdThatPrintsAndThenFailsIsOneRowAndTheWindowStillResponds) {
    folder.write("crowd.rhai", R"(fn update() { print("chatter"); if is_key_pressed("KeyX") { throw "hush"; } })");
    folder.write("director.rhai", R"(fn init() {
        for n in 0..5000 { set_component(spawn_entity(), "Script", `(source: "crowd.rhai")`); }
    })");
    start({".", "--show", "Eye"});
    const std::string window = await_picture();
    ASSERT_TRUE(game->await("not shown"));
    const auto shows_notice = [&] { return is_red(screen->pixel(window, 2, 358)); };
    EXPECT_FALSE(shows_notice());
    screen->xdotool({"keydown", "x"});
    ASSERT_TRUE(game->await("hush"));
    EXPECT_TRUE(eventually(shows_notice));

    screen->xdotool({"mousemove", "--window", window, "320", "180", "click", "1"});
    EXPECT_TRUE(eventually([&] { return is_green(screen->pixel(window, 320, 180)); }));
    // As a window manager does to a program that it has lost patience with.
    screen->xdotool({"windowclose", window});
    ASSERT_TRUE(eventually([&] { return game->has_ended(); }));
    const Outcome outcome = game->finish();
    ASSERT_EQ(outcome.status, 1) << outcome.err.substr(outcome.err.size() - 1000);
    const Json result = Json::parse(outcome.out);
    ASSERT_EQ(result.at("errors").size(), 1);
    EXPECT_EQ(result.at("errors")[0].at("count"), 5000);
    EXPECT_THAT(result.at("text"), IsEmpty());
}

TEST_F(RealWindow, WithABrokenDriverTheMessageSaysWhatToInstall) {
    start({".", "--frames", "1"}, {"LIBGL_DRIVERS_PATH=none", "GALLIUM_DRIVER=none", "__GLX_VENDOR_LIBRARY_NAME=mesa",
                                   "__EGL_VENDOR_LIBRARY_FILENAMES=none"});
    const Outcome outcome = game->finish();
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("apt install libgl1-mesa-dri"));
}

} // namespace
} // namespace troupe::testing
