// Clients that misbehave get an error, and harm neither the game nor each other.

#include "control/walker.hpp"
#include "troupe/control/game_stage.hpp"
#include "troupe/control/methods/methods.hpp"
#include "troupe/control/server.hpp"
#include "troupe/player/game.hpp"

#include <list>
#include <random>

#include <sys/socket.h>

namespace troupe::control {
namespace {

using Clients = WalkerTest;

/// Its frames are so slow that a long step is still under way whenever the test looks.
constexpr std::string_view slow_script = R"(let held = 0;
fn update(dt) {
    if is_key_pressed("KeyW") { held += 1; }
    let sum = 0;
    for i in 0..100000 { sum += i % (held + 7); }
    shared_set("sum", sum);
})";
const std::string endless_step = request_line("step", R"({"frames": 1000000, "hold": "KeyW"})");

TEST_F(Clients, EachMalformedRequestGetsItsErrorAndTheConnectionGoesOn) {
    start();
    TestClient client{socket};
    const std::string before = client.call("status").text;
    for (const auto& [line, code, id] : std::vector<std::array<std::string, 3>>{
             {"GET / HTTP/1.1", "-32700", "null"},
             {R"({"jsonrpc": "2.0", "id": 1, "method": "sta)", "-32700", "null"},
             {"\xFF\xFE{}", "-32700", "null"},
             {std::string{"{}\0x", 4}, "-32700", "null"},
             {std::string(100'000, '['), "-32700", "null"},
             {R"({"jsonrpc": "2.0", "id": 1e999, "method": "status"})", "-32700", "null"},
             {"7", "-32600", "null"},
             {"[]", "-32600", "null"},
             {R"({"id": 2, "method": "stop"})", "-32600", "2"},
             {R"({"jsonrpc": "2.0", "id": {}, "method": "stop"})", "-32600", "null"},
             {R"({"jsonrpc": "2.0", "id": "a", "method": 5})", "-32600", "a"},
             {R"({"jsonrpc": "2.0", "id": 3, "method": "step", "params": 5})", "-32600", "3"},
             {R"({"jsonrpc": "2.0", "id": 4, "result": {}})", "-32600", "null"},
             {request_line("stats", "{}", 5), "-32601", "5"},
             {request_line(std::string(500'000, 'x'), "{}", 6), "-32601", "6"},
             {request_line("stop", "[1]", 7), "-32602", "7"},
             {request_line("step", R"({"frames": 1, "n": 2})", 8), "-32602", "8"},
             {request_line("query", std::format(R"(["{}"])", std::string(3U << 20U, 'x'))), "-32600", "null"}}) {
        const Answer response = client.exchange(line);
        EXPECT_EQ(response["error.code"], code) << line.substr(0, 80);
        EXPECT_EQ(response["id"], id) << line.substr(0, 80);
        EXPECT_LT(response.text.size(), 1'000);
    }
    EXPECT_EQ(client.call("status").text, before);
}

TEST_F(Clients, AnyArgumentsGetOneAnswer) {
    start();
    const std::array values{"null",
                            "true",
                            "-1",
                            "3",
                            "1e300",
                            "18446744073709551615",
                            R"("")",
                            R"("Player")",
                            R"("@1")",
                            R"("Transform")",
                            R"("Script.props")",
                            R"("Collider.shape")",
                            R"("\u0000")",
                            R"("((((")",
                            "[]",
                            "[[]]",
                            "[{}]",
                            "[1, 2, 3]",
                            "{}",
                            R"({"": {"": 1}})",
                            R"({"Scripts": [{}, 1]})"};
    std::mt19937 random{10};
    TestClient client{socket};
    for (const Method& method : control_methods()) {
        if (method.parameters.empty() || method.name == "screenshot") continue;
        for (int turn = 0; turn < 200; ++turn) {
            std::string params = "{";
            for (const Parameter& parameter : method.parameters) {
                if (!parameter.is_required && random() % 3 != 0) continue;
                params += std::format(R"({}"{}": {})", params.size() > 1 ? ", " : "", parameter.name,
                                      values[random() % values.size()]);
            }
            const Answer response = client.exchange(request_line(method.name, params + '}', turn));
            ASSERT_EQ(response["id"], std::to_string(turn));
            ASSERT_NE(response["error.code"], "-32603") << method.name << params << response.text;
        }
    }
}

TEST_F(Clients, RequestsAreAnsweredInOrderBatchesAsOneAndNotificationsNever) {
    start();
    TestClient client{socket};
    const std::string quiet_step = R"({"jsonrpc": "2.0", "method": "step"})";
    client.send(std::format("{}\r\n\n{}\n[{}, 5, {}, {}]\n[{}]", request_line("step", "[3000]", 9), quiet_step,
                            request_line("step", "[2]", 4), quiet_step, request_line("pause", "{}", 4), quiet_step));
    // As `printf ... | socat` does: no last line break, and then no more to say.
    const std::string last = request_line("status", "{}", 2);
    ASSERT_EQ(write(client.descriptor, last.data(), last.size()), std::ssize(last));
    shutdown(client.descriptor, SHUT_WR);

    EXPECT_EQ(client.receive()["result.frame"], "3000");
    const Answer batch = client.receive();
    EXPECT_EQ(batch["0.error.code"] + ' ' + batch["1.result.frame"] + ' ' + batch["2.result.frame"],
              "-32600 3003 3004");
    EXPECT_EQ(client.receive()["result.frame"], "3005");
    EXPECT_EQ(client.receive().text, "");
}

TEST_F(Clients, AStepDoesNotOutliveItsClientAndLetsGoOfItsKeys) {
    project.write("scripts/walk.rhai", slow_script);
    start();
    {
        TestClient leaver{socket};
        leaver.send(endless_step);
        ASSERT_TRUE(eventually([&] { return call("status")["frame"] != "0"; }));
        EXPECT_THAT(call("step")["message"], HasSubstr("under way"));
    }
    ASSERT_TRUE(eventually([&] { return call("step")["stepped"] == "1"; }));
    const std::string held = variable("held");
    call("step", "[3]");
    EXPECT_EQ(variable("held"), held);
}

TEST_F(Clients, AStepIsAnsweredWhenAnotherClientPausesOrTheRunIsInterrupted) {
    project.write("scripts/walk.rhai", slow_script);
    start();
    TestClient stepper{socket};
    stepper.send(endless_step);
    ASSERT_TRUE(eventually([&] { return call("status")["frame"] != "0"; }));
    const std::string frame = call("pause")["frame"];
    const Answer paused = stepper.receive();
    EXPECT_EQ(paused["result.stepped"] + ' ' + paused["result.complete"], frame + " false");

    stepper.send(endless_step);
    ASSERT_TRUE(eventually([&] { return call("status")["frame"] != frame; }));
    EXPECT_EQ(interrupt(), ExitStatus::Success);
    EXPECT_EQ(stepper.receive()["result.complete"], "false");
}

TEST_F(Clients, OneThatVanishesMidRequestOrSaysNothingHoldsUpNobody) {
    start();
    const TestClient silent{socket};
    const TestClient halfway{socket};
    const std::string line = request_line("despawn", R"(["Player"])");
    ASSERT_GT(write(halfway.descriptor, line.data(), line.size() - 1), 0);
    for (int turn = 0; turn < 200; ++turn) {
        const TestClient leaver{socket};
        ASSERT_GT(::send(leaver.descriptor, line.data(), 1 + (turn % (line.size() - 1)), MSG_NOSIGNAL), 0);
    }
    EXPECT_EQ(call("status")["entity_count"], "2");
}

TEST_F(Clients, SeveralAtOnceEachGetTheirOwnAnswersWhileTheGamePlays) {
    start({}, false);
    std::vector<std::jthread> threads;
    threads.reserve(8);
    for (int thread = 0; thread < 8; ++thread) {
        threads.emplace_back([this, thread] {
            TestClient client{socket};
            for (int turn = 0; turn < 25; ++turn) {
                const std::string name = std::format("{}-{}", thread, turn);
                EXPECT_EQ(client.call("spawn", std::format(R"({{"name": "{}"}})", name))["name"], name);
            }
        });
    }
    threads.clear();
    EXPECT_EQ(call("status")["entity_count"], "202");
}

TEST_F(Clients, OneTooManyIsToldSoUntilAnotherLeaves) {
    start();
    std::list<TestClient> crowd;
    while (crowd.size() < Server::max_clients) ASSERT_EQ(crowd.emplace_back(socket).call("status")["frame"], "0");
    EXPECT_THAT(call("status")["message"], HasSubstr("connected already"));
    crowd.pop_back();
    EXPECT_TRUE(eventually([&] { return call("status")["frame"] == "0"; }));
}

TEST_F(Clients, OneThatNeverReadsIsServedNoFurtherAndThenDropped) {
    project.write("big.rhai", R"(let text = "x"; for i in 0..20 { text += text; })");
    Server server{Listener::open(project.path()).value()};
    std::ostringstream ignored;
    const std::filesystem::path path = project.path() / "big.rhai";
    player::Game game{{.path = path}, player::find_target(path).value(), ignored};
    GameStage stage{true};
    stage.take_on(game, server.journal());
    ASSERT_TRUE(game.load());
    const auto serve = [&] { server.serve(stage); };
    server.longest_stall = std::chrono::hours{1};

    TestClient deaf{server.socket(), serve};
    TestClient other{server.socket(), serve};
    other.call("step");
    // Each answer has a megabyte.
    std::string flood;
    for (int turn = 0; turn < 100; ++turn) flood += request_line("query") + '\n' + request_line("step") + '\n';
    deaf.send(flood);
    for (int turn = 0; turn < 100; ++turn) other.call("logs");
    const std::uint64_t stalled = stage.frame();
    EXPECT_LT(stalled, 20);

    server.longest_stall = {};
    other.call("logs");
    other.call("logs");
    std::size_t answers = 0;
    while (!deaf.receive().text.empty()) ++answers;
    EXPECT_LT(answers, 10);
    EXPECT_EQ(stage.frame(), stalled);
}

} // namespace
} // namespace troupe::control
