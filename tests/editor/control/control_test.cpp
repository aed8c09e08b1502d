#include "control/client.hpp"
#include "editor/driver.hpp"
#include "troupe/base/log.hpp"
#include "troupe/control/digest.hpp"
#include "troupe/editor/control/control_socket.hpp"
#include "troupe/editor/process/child_process.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace troupe::editor {
namespace {

using control::Answer;
using ::testing::HasSubstr;

constexpr const char* controlled_walk = R"(fn update(dt) { if is_key_pressed("KeyW") { translate(0, 0, -0.25); } })";
constexpr const char* controlled_scene = R"((
    entities: [
        // The hero.
        (name: "Player", prefab: "Cube", components: {"Script": (source: "scripts/walk.rhai")}),
    ],
)
)";

class EditorControl : public ::testing::Test {
protected:
    std::string position() { return agent.call("query", R"(["Player"])")["entities.0.position"]; }

    control::PrivateSockets sockets;
    Driver user{{{"scripts/walk.rhai", controlled_walk}, {"scenes/main.ron", controlled_scene}}};
    Log log;
    ControlSocket socket{user.root(), log};
    std::shared_ptr<void> attached = socket.attach(user.workspace());
    control::TestClient agent{control::socket_from_environment().value(), [this] { socket.serve(); }};
};

TEST_F(EditorControl, EachEditIsOneStepThatTheUserCanUndo) {
    EXPECT_EQ(agent.call("set", R"(["Player", "position", [1, 2, 3]])")["value.translation"], "[1.0, 2.0, 3.0]");
    const std::string moved = user.workspace().text();
    const Answer made = agent.call("spawn", R"({"prefab": "Sphere", "name": "Ball", "parent": "Player", )"
                                            R"("position": [0, 1, 0], "components": {"Collider": {"sensor": true}}})");
    EXPECT_EQ(made["parent"] + ' ' + made["components.Collider.sensor"], "Player true");
    const std::string spawned = user.workspace().text();
    EXPECT_THAT(agent.call("spawn", R"({"prefab": "Cube", "position": "up"})")["message"], HasSubstr("Vec3"));
    EXPECT_EQ(agent.call("despawn", R"(["Player"])")["despawned"], "2");
    EXPECT_EQ(agent.call("status")["modified"], "true");

    user.frames();
    for (const std::string& before : {spawned, moved, std::string{controlled_scene}}) {
        user.keys("Ctrl+Z");
        EXPECT_EQ(user.workspace().text(), before);
    }
    EXPECT_THAT(agent.call("undo")["message"], HasSubstr("nothing to undo"));
    agent.call("redo");
    EXPECT_EQ(agent.call("redo")["redone"], "Add Sphere");
    EXPECT_EQ(agent.call("undo")["undone"], "Add Sphere");
    EXPECT_EQ(agent.call("save")["saved"], "scenes/main.ron");
    EXPECT_EQ(user.read("scenes/main.ron"), moved);
}

TEST_F(EditorControl, AStepStartsTheGameAndStopBringsTheSceneBack) {
    EXPECT_THAT(agent.call("pause")["message"], HasSubstr("nothing to pause"));
    EXPECT_EQ(agent.call("step", R"([60, "KeyW"])")["frame"], "60");
    user.frames(2);
    agent.call("step", "[5]");
    EXPECT_EQ(position(), "[0.0, 0.0, -15.0]");
    agent.call("set", R"(["Player", "position.x", 4])");
    agent.call("undo");
    EXPECT_EQ(position(), "[0.0, 0.0, -15.0]");
    EXPECT_THAT(agent.call("screenshot", R"({"width": 64})")["png_base64"], ::testing::StartsWith("iVBORw0KGgo"));

    agent.call("play");
    user.frames(2);
    EXPECT_EQ(agent.call("pause")["frame"], "67");
    EXPECT_EQ(agent.call("stop").text, R"({"state": "stopped", "frame": 0})");
    user.frames();
    EXPECT_EQ(position(), "[0.0, 0.0, 0.0]");
    EXPECT_EQ(user.workspace().text(), controlled_scene);
}

TEST_F(EditorControl, AProgramInATerminalHasTheSocketsPath) {
    const std::string expected = control::sockets_serving(user.root()).at(0);
    auto shell = ChildProcess::start({.arguments = {"sh", "-c", R"(test "$TROUPE_SOCKET" = "$0")", expected},
                                      .folder = user.root(),
                                      .wiring = Wiring::Terminal});
    ASSERT_TRUE(shell);
    std::optional<ExitStatus> status;
    user.until([&] { return status || (status = shell->poll()); });
    EXPECT_TRUE(status->succeeded());
}

TEST_F(EditorControl, TheUsersStopEndsALongStep) {
    agent.send(control::request_line("step", "[1000000]"));
    ASSERT_TRUE(socket.serve());
    ASSERT_EQ(user.workspace().play_state(), PlayState::Paused);
    user.keys("F8");
    const Answer answer = agent.receive();
    EXPECT_EQ(answer["result.state"] + ' ' + answer["result.complete"], "stopped false");
}

TEST_F(EditorControl, ReloadDoesNotWaitForTheWatcherStoppedOrPaused) {
    for (const char* state : {"stopped", "running"}) {
        user.write("scripts/walk.rhai", "\nfn update(dt) { let = 1; }");
        EXPECT_EQ(agent.call("reload")["errors.0.line"], "2");
        user.write("scripts/walk.rhai", controlled_walk);
        const Answer mended = agent.call("reload");
        EXPECT_EQ(mended["scripts.0.hash"], control::sha256(controlled_walk));
        EXPECT_EQ(mended["scripts.0.state"], state);
        agent.call("step");
    }
    agent.call("stop");
    user.write("scenes/main.ron", "(entities: [\n\n(name: )])");
    EXPECT_EQ(agent.call("reload")["errors.0.line"], "3");
    EXPECT_THAT(agent.call("play")["message"], HasSubstr("scenes/main.ron:3"));
}

} // namespace
} // namespace troupe::editor
