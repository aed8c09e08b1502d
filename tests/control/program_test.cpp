// The program itself.

#ifdef TROUPE_PROGRAM

#include "control/walker.hpp"
#include "support/markdown.hpp"
#include "support/xvfb.hpp"

#include <csignal>

namespace troupe::control {
namespace {

using troupe::testing::Process;

class ControlledProgram : public WalkerTest {
protected:
    troupe::testing::Outcome troupe(troupe::testing::Arguments arguments) const {
        return Process{TROUPE_PROGRAM, std::move(arguments), project.path()}.finish();
    }
};

TEST_F(ControlledProgram, CtlFindsTheGameOfItsFolderAndASignalRemovesTheSocket) {
    Process game{TROUPE_PROGRAM, {"run", project.path(), "--headless", "--control"}, sockets.folder.path()};
    ASSERT_TRUE(game.await("Control socket: " + sockets.folder.path().string()));
    EXPECT_EQ(Answer{troupe({"ctl", "status"}).out}["state"], "playing");
    EXPECT_EQ(Answer{troupe({"ctl", "--json", "set", "Player", "position.x", "-2"}).out}["value.translation.0"],
              "-2.0");
    EXPECT_THAT(troupe({"ctl", "step", "--help"}).out, HasSubstr("--hold"));
    EXPECT_THAT(troupe({"ctl", "--help"}).out, HasSubstr("screenshot"));
    EXPECT_THAT(troupe({"ctl", "run"}).err, HasSubstr("no method named `run`"));
    EXPECT_EQ(game.stop(SIGTERM).status, 0);
    EXPECT_TRUE(is_empty(sockets.folder.path() / "troupe"));

    const troupe::testing::Outcome alone = troupe({"ctl", "status"});
    EXPECT_EQ(alone.status, 2);
    EXPECT_THAT(alone.err, HasSubstr("--control"));
    EXPECT_EQ(troupe({"run", ".", "--headless", "--paused"}).status, 2);
    EXPECT_EQ(troupe({"mcp", "nowhere"}).status, 2);
}

TEST_F(ControlledProgram, McpWritesOnlyProtocolToAPipe) {
    project.write("scripts/walk.rhai", R"(fn update(dt) { print("chatter"); })");
    project.write("requests", request_line("initialize") + '\n' + request_line("tools/call", R"({"name": "step"})") +
                                  '\n' + request_line("tools/call", R"({"name": "api"})"));
    const troupe::testing::Outcome outcome =
        Process{"sh", {"-c", R"(cat requests | "$0" mcp | cat)", TROUPE_PROGRAM}, project.path()}.finish();
    std::istringstream lines{outcome.out};
    for (std::string line; std::getline(lines, line);) EXPECT_EQ(Answer{line}["jsonrpc"], "2.0");
    EXPECT_EQ(troupe::testing::occurrences(outcome.out, "\n"), 3);
    EXPECT_THAT(outcome.err, HasSubstr("chatter"));
}

#if TROUPE_DRAWS

TEST_F(ControlledProgram, TheOfficialMcpClientBreaksMendsPlaysAndSees) {
    TROUPE_NEEDS_XVFB();
    const char* modules = std::getenv("TROUPE_TEST_NODE_MODULES");
    if (modules == nullptr && !troupe::testing::Xvfb::is_required()) GTEST_SKIP() << "`./dev test` installs the client";
    ASSERT_NE(modules, nullptr);
    const troupe::testing::Outcome outcome =
        Process{"node", {"tests/control/mcp_client.mjs", modules, TROUPE_PROGRAM, project.path()}, "."}.finish();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(is_empty(sockets.folder.path() / "troupe"));
}

TEST_F(ControlledProgram, TheManualsLoopRuns) {
    TROUPE_NEEDS_XVFB();
    const std::string loop = troupe::testing::code_blocks("docs/agents.md", "sh").at(0);
    const std::string script =
        R"(PATH=$(dirname "$0"):$PATH; trap 'kill $! 2>/dev/null; wait' EXIT; set -e;)" + loop + "wait $!; trap - EXIT";
    const troupe::testing::Outcome outcome = Process{"sh", {"-c", script, TROUPE_PROGRAM}, project.path()}.finish();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr(R"("position": [0.0, 0.0, -15.0])"));
    EXPECT_THAT(outcome.out, HasSubstr(R"("position": [0.0, 0.0, -45.0])"));
    EXPECT_THAT(troupe::testing::text_of(project.path() / "game/walked.png"), ::testing::StartsWith("\x89PNG"));
}

TEST_F(ControlledProgram, APausedWindowIsSteppedPicturedAndClosedDuringALongStep) {
    TROUPE_NEEDS_XVFB();
    project.write("scripts/walk.rhai", R"(fn update(dt) { for i in 0..1000 { shared_set("i", i); } })");
    const troupe::testing::Xvfb screen;
    const std::string runtime = "XDG_RUNTIME_DIR=" + sockets.folder.path().string();
    Process game{"env", screen.showing({runtime, TROUPE_PROGRAM, "run", ".", "--control", "--paused"}), project.path()};
    const std::string window = screen.await_window("troupe");
    socket = sockets_serving(project.path()).at(0);
    EXPECT_EQ(call("step", "[3]")["frame"], "3");
    const Answer shot = call("screenshot", R"({"path": "shot.png", "width": 64})");
    EXPECT_EQ(shot["height"] + ' ' + shot["frame"], "36 3");
    EXPECT_TRUE(exists(project.path() / "shot.png"));

    TestClient stepper{socket};
    stepper.send(request_line("step", "[1000000]"));
    ASSERT_TRUE(eventually([&] { return call("status")["frame"] != "3"; }));
    screen.close(window);
    EXPECT_EQ(stepper.receive()["result.complete"], "false");
    EXPECT_EQ(game.finish().status, 0);
}

#endif
#if TROUPE_HAS_EDITOR

TEST_F(ControlledProgram, AnIdleEditorAnswersCtlAndShowsWhatItDid) {
    TROUPE_NEEDS_XVFB();
    const troupe::testing::Xvfb screen;
    const std::string runtime = "XDG_RUNTIME_DIR=" + sockets.folder.path().string();
    Process editor{"env", screen.showing({runtime, TROUPE_PROGRAM, "edit"}), project.path()};
    const std::string window = screen.await_window("^main.ron");
    EXPECT_EQ(Answer{troupe({"ctl", "status"}).out}["host"], "editor");
    EXPECT_EQ(troupe({"ctl", "step", "4", "--events", R"([{"press": "w"}, {"frame": 3, "release": "w"}])"}).status, 0);
    const Answer logs{troupe({"ctl", "logs", "--level", "info"}).out};
    EXPECT_EQ(logs["logs.0.frame"] + ": " + logs["logs.0.message"], "3: let go in frame 3");
    EXPECT_EQ(troupe({"ctl", "stop"}).status, 0);
    EXPECT_EQ(troupe({"ctl", "spawn", "Sphere"}).status, 0);
    // The title marks unsaved work, and is set only when the editor draws.
    EXPECT_TRUE(eventually([&] { return !screen.xdotool({"getwindowname", window}).starts_with("main.ron - "); }));
    EXPECT_EQ(editor.stop(SIGTERM).status, 0);
    EXPECT_TRUE(is_empty(sockets.folder.path() / "troupe"));
}

#endif

} // namespace
} // namespace troupe::control

#endif
