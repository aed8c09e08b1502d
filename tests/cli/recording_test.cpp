#include "cli/cli_test.hpp"
#include "support/markdown.hpp"
#include "support/xvfb.hpp"

#include <csignal>
#include <string>

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;

class RecordedGame : public CliTest {
protected:
    /// A ball that falls on a floor, and that keys, the mouse and clicks push about. With no camera, what a click meets
    /// depends on how the scene was first framed.
    RecordedGame() {
        folder.write("project.ron", R"((name: "Bounce", resolution: (640, 360)))");
        folder.write("scenes/main.ron", R"((entities: [
            (name: "Floor", prefab: "Cube", components: {"Transform": (scale: (20, 1, 20)), "Collider": (),
                                                         "Script": (source: "floor.lua")}),
            (name: "Ball", prefab: "Sphere", components: {"Transform": (translation: (8, 2, 8)), "RigidBody": (),
                "Collider": (shape: Sphere(0.5), restitution: 0.8), "Script": (source: "ball.rhai")})]))");
        folder.write("floor.lua", "clicks = 0 function on_interact() clicks = clicks + 1 print('clicked') end");
        folder.write("ball.rhai", R"(let trail = random();
            fn init() { save_data("runs", (load_data("runs") ?? 0) + 1); print("started"); }
            fn update(dt) {
                trail += dt * (mouse_x + mouse_delta_y + mouse_scroll + load_data("runs"));
                apply_force(0, 0, -input_y);
                if is_key_just_released("KeyW") { print("pushed"); }
            })");
    }

    void SetUp() override {
        if (std::string_view{TROUPE_ROOMS_LEFT_OUT}.contains("/physics/")) GTEST_SKIP() << "the ball needs physics";
    }

    [[nodiscard]] Json replay() const {
        const Outcome outcome = troupe({"run", ".", "--headless", "--input", "play.json", "--report", "-"});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return Json::parse(outcome.out);
    }

    [[nodiscard]] Json recording() const { return Json::parse(text_of(folder.path() / "play.json")); }
};

TEST_F(RecordedGame, APlayInARealWindowIsRepeatedWithAndWithoutOne) {
    if (const std::string_view left_out{TROUPE_ROOMS_LEFT_OUT};
        left_out.contains("/render/") || left_out.contains("/platform/")) {
        GTEST_SKIP();
    }
    TROUPE_NEEDS_XVFB();
    const Xvfb screen;
    const auto in_window = [&](const std::string& flag) {
        return screen.showing({troupe_program(), "run", ".", "--seed", "9", "--report", "-", flag, "play.json"});
    };
    Process game{"env", in_window("--record"), folder.path()};
    const std::string window = screen.await_window("Bounce");
    ASSERT_TRUE(game.await("started"));
    screen.xdotool({"keydown", "w", "mousemove", "--window", window, "320", "190", "click", "1", "click", "4"});
    ASSERT_TRUE(game.await("clicked"));
    screen.xdotool(
        {"windowsize", "--sync", window, "501", "333", "mousemove", "--window", window, "251", "171", "click", "1"});
    ASSERT_TRUE(game.await("clicked", 2));
    screen.xdotool({"keyup", "w"});
    ASSERT_TRUE(game.await("pushed"));
    screen.close(window);
    const Outcome outcome = game.finish();
    ASSERT_EQ(outcome.status, 0) << outcome.err;

    const Json played = Json::parse(outcome.out);
    const Json replayed = replay();
    for (const char* key : {"frames", "state_hash", "entities", "logs"})
        EXPECT_EQ(replayed.at(key), played.at(key)) << key;
    // The player's saved data has changed since, and the pointer is elsewhere.
    const Outcome watched = Process{"env", in_window("--input"), folder.path()}.finish();
    EXPECT_EQ(Json::parse(watched.out).at("state_hash"), played.at("state_hash")) << watched.err;
}

TEST_F(RecordedGame, AGameThatIsInterruptedOrKilledCanBeReplayed) {
    for (const int signal : {SIGINT, SIGKILL}) {
        Process game{troupe_program(),
                     {"run", ".", "--headless", "--realtime", "--record", "play.json", "--report", "-"},
                     folder.path()};
        ASSERT_TRUE(game.await("started"));
        const Outcome outcome = game.stop(signal);
        const Json replayed = replay();
        EXPECT_GE(replayed.at("frames"), 1);
        EXPECT_EQ(replayed.at("frames"), recording().at("frames"));
        if (signal == SIGKILL) continue;
        EXPECT_EQ(replayed.at("state_hash"), Json::parse(outcome.out).at("state_hash"));
    }
}

TEST_F(RecordedGame, AReloadIsWarnedOfInTheRunAndInItsReplay) {
    folder.write("prefabs/Spare.ron", "()");
    Process game{troupe_program(), {"run", ".", "--headless", "--realtime", "--record", "play.json"}, folder.path()};
    ASSERT_TRUE(game.await("started"));
    folder.write("floor.lua", "");
    ASSERT_TRUE(game.await("`floor.lua` was reloaded, which a recording cannot repeat"));
    folder.write("prefabs/Spare.ron", R"((prefab: "Cube"))");
    ASSERT_TRUE(game.await("reloaded prefabs/Spare.ron"));
    EXPECT_EQ(game.stop(SIGINT).status, 0);
    EXPECT_THAT(
        column(replay().at("logs"), "message"),
        ::testing::ElementsAre("started", HasSubstr("`floor.lua` was reloaded in frame"), HasSubstr("Spare.ron")));
}

TEST_F(RecordedGame, AFullDiskEndsTheRecordingAndLeavesItWhole) {
    Json events;
    for (int frame = 1; frame <= 200; ++frame) events.push_back({{"frame", frame}, {"scroll", frame}});
    folder.write("wheel.json", Json{{"events", events}}.dump());
    const Arguments command{
        "-c", "ulimit -f 4; exec \"$0\" run . --headless --frames 200 --input wheel.json --record play.json",
        troupe_program()};
    const Outcome outcome = Process{"sh", command, folder.path()}.finish();
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("cannot write the recording"));
    const int frames = recording().at("frames");
    EXPECT_GT(frames, 10);
    EXPECT_EQ(replay().at("state_hash"), report(".", frames, {"--input", "wheel.json"}).at("state_hash"));
}

using TestingPage = CliTest;

TEST_F(TestingPage, TheCommandsForCiPassOnANewProject) {
    ASSERT_EQ(troupe({"new", "game"}).status, 0);
    const std::string commands = code_blocks("docs/agents.md", "sh").at(1);
    const Arguments arguments{"-ec", "PATH=\"$0:$PATH\"\n" + commands, troupe_program().parent_path()};
    const Outcome outcome = Process{"sh", arguments, folder.path() / "game"}.finish();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(Json::parse(text_of(folder.path() / "game/run.json")).at("frames"), 600);
}

TEST_F(TestingPage, ItsExamplesRunAndGiveWhatIsShown) {
    const std::string page = "docs/testing.md";
    ASSERT_EQ(troupe({"new", "game"}).status, 0);
    for (const std::string language : {"rhai", "lua"}) {
        for (const std::string& block : code_blocks(page, language))
            folder.write(block.substr(3, block.find('\n') - 3), block);
    }
    for (const std::string& commands : code_blocks(page, "sh")) {
        const Arguments arguments{"-ec", "PATH=\"$0:$PATH\"\n" + commands, troupe_program().parent_path()};
        const Outcome outcome = Process{"sh", arguments, folder.path()}.finish();
        EXPECT_EQ(outcome.status, 0) << commands << outcome.err;
    }
    EXPECT_EQ(text_of(folder.path() / "parting"), code_blocks(page, "text").at(0));
    EXPECT_THAT(text_of(folder.path() / "results.xml"), HasSubstr(R"(tests="1" failures="0")"));
    const Json real = Json::parse(troupe({"test", "game", "--filter", "walks", "--json"}).out);
    for (const Json& difference : Json::diff(Json::parse(code_blocks(page, "json").at(0)), real)) {
        EXPECT_EQ(difference.at("path"), "/tests/0/seconds");
    }
}

} // namespace
} // namespace troupe::testing
