#pragma once

#include "control/client.hpp"
#include "support/process.hpp"
#include "troupe/control/commands.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <sstream>
#include <thread>

namespace troupe::control {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using troupe::testing::eventually;

inline constexpr std::string_view walk_script = R"(let frames = 0;
let held = 0;
fn on_interact(other) { print("touched"); }
fn update(dt) {
    frames += 1;
    if is_key_pressed("KeyW") { held += 1; translate(0, 0, -0.25); }
    if is_key_just_released("KeyW") { print(`let go in frame ${frames}`); }
    if is_key_pressed("KeyQ") { quit(); }
}
)";

/// A project in which `Player` walks while W is down, and a game of it on another thread.
class WalkerTest : public ::testing::Test {
protected:
    WalkerTest() {
        project.write("project.ron", "(resolution: (320, 180))");
        project.write("scripts/walk.rhai", walk_script);
        project.write("scenes/main.ron", R"((entities: [
            (name: "Player", prefab: "Cube", components: {"Script": (source: "scripts/walk.rhai")}),
            (name: "Wall", prefab: "Cube", components: {"Collider": (), "Transform": (translation: (3, 0, 0))}),
        ]))");
    }
    ~WalkerTest() override { interrupt(); }

    void start(RunOptions options = {}, bool paused = true) {
        options.path = project.path() / options.path;
        options.threads = 1;
        game_ = std::thread{[this, options, paused] {
            status_ = run_controlled_game(options, {paused}, [this] { return is_interrupted_.load(); }, report, log_);
        }};
        ASSERT_TRUE(eventually([&] { return !sockets_serving(project.path()).empty(); }));
        socket = sockets_serving(project.path()).at(0);
    }
    /// Waits for the run to end.
    ExitStatus finish() {
        if (game_.joinable()) game_.join();
        return status_;
    }
    ExitStatus interrupt() {
        is_interrupted_ = true;
        return finish();
    }

    /// On a connection of its own.
    Answer call(std::string_view method, std::string_view params = "{}") const {
        return TestClient{socket}.call(method, params);
    }
    /// Of `Player`.
    std::string player(const std::string& path) const { return call("query", R"(["Player"])")["entities.0." + path]; }
    std::string variable(const std::string& name) const { return player("scripts.0.variables." + name); }

    PrivateSockets sockets;
    troupe::testing::TempFolder project;
    std::filesystem::path socket;
    /// To be read after `finish`.
    std::ostringstream report;

private:
    std::ostringstream log_;
    std::atomic<bool> is_interrupted_ = false;
    ExitStatus status_ = ExitStatus::Refused;
    std::thread game_;
};

} // namespace troupe::control
