#include "control/walker.hpp"
#include "troupe/control/mcp/serve_mcp.hpp"

#include <sys/socket.h>

namespace troupe::control {
namespace {

/// `troupe mcp` on another thread, which ends when its client does.
class Mcp : public WalkerTest {
protected:
    void serve(const std::optional<std::filesystem::path>& path) {
        std::array<int, 2> ends{};
        ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), 0);
        agent.emplace(Descriptor{ends[0]});
        server_ = std::jthread{[this, path, end = ends[1]] {
            EXPECT_EQ(
                serve_mcp_on(Descriptor{end}, {}, {path, "1.2.3"}, [] { return false; }, notes_), ExitStatus::Success);
        }};
    }
    void begin(const std::optional<std::filesystem::path>& path) {
        serve(path);
        agent->call("initialize", R"({"protocolVersion": "2025-06-18"})");
    }
    void hang_up() {
        agent.reset();
        server_.join();
    }

    static std::string tool_line(std::string_view name, std::string_view arguments, int id = 1) {
        return request_line("tools/call", std::format(R"({{"name": "{}", "arguments": {}}})", name, arguments), id);
    }
    /// Its text, after `error: ` if it is one.
    Answer tool(std::string_view name, std::string_view arguments = "{}") {
        const Answer response = agent->exchange(tool_line(name, arguments));
        return Answer{(response["result.isError"] == "false" ? "" : "error: ") + response["result.content.0.text"]};
    }

private:
    std::ostringstream notes_;
    std::jthread server_;

protected:
    /// After the thread, which waits for it to go.
    std::optional<TestClient> agent;
};

TEST_F(Mcp, RequestsOutOfOrderGetErrorsAndTheSessionGoesOn) {
    serve(project.path());
    EXPECT_EQ(agent->call("ping").text, "{}");
    EXPECT_THAT(agent->exchange(tool_line("step", "{}"))["error.message"], HasSubstr("`initialize`"));
    const Answer hello = agent->call("initialize", R"({"protocolVersion": "1999-01-01"})");
    EXPECT_EQ(hello["protocolVersion"] + ' ' + hello["serverInfo.version"], "2025-11-25 1.2.3");
    EXPECT_EQ(agent->call("initialize")["code"], "-32600");
    agent->send(R"({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 99}})");
    EXPECT_EQ(agent->call("resources/list")["code"], "-32601");
    EXPECT_EQ(agent->exchange("{oops")["error.code"], "-32700");
    EXPECT_EQ(agent->exchange(std::string(2U << 20U, '7'))["error.code"], "-32600");
    EXPECT_EQ(agent->call("tools/call")["code"], "-32602");
    EXPECT_THAT(agent->exchange(tool_line("setp", "{}"))["error.message"], HasSubstr("did you mean"));
    EXPECT_THAT(tool("step", R"({"frames": "many"})").text, HasSubstr("error: `frames` takes a whole number"));
    EXPECT_THAT(tool("step", "5").text, HasSubstr("must be an object"));
    const Answer status = tool("status");
    EXPECT_EQ(status["state"] + ' ' + status["frame"], "paused 0");
}

TEST_F(Mcp, CallsThatWereSentTogetherRunInOrderEvenAfterTheInputEnds) {
    begin(project.path());
    agent->send(tool_line("step", R"({"frames": 2000, "hold": ["KeyW"]})") + '\n' + tool_line("query", "{}", 2));
    shutdown(agent->descriptor, SHUT_WR);
    EXPECT_EQ(agent->receive()["result.structuredContent.frame"], "2000");
    EXPECT_EQ(agent->receive()["result.structuredContent.entities.0.position.2"], "-500.0");
    EXPECT_EQ(agent->receive().text, "");
}

TEST_F(Mcp, ALongStepCanBeCancelledAndEndsWithItsClient) {
    project.write("scripts/walk.rhai", R"(fn update(dt) { for i in 0..1000 { shared_set("i", i); } })");
    begin(project.path());
    agent->send(tool_line("step", R"({"frames": 1000000})", 5));
    socket = sockets_serving(project.path()).at(0);
    ASSERT_TRUE(eventually([&] { return call("status")["frame"] != "0"; }));
    EXPECT_EQ(agent->call("ping").text, "{}");
    agent->send(R"({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 5}})");
    EXPECT_EQ(tool("step")["stepped"], "1");

    agent->send(tool_line("step", R"({"frames": 1000000})"));
    hang_up();
    EXPECT_FALSE(exists(socket));
}

TEST_F(Mcp, AProjectThatDoesNotLoadCanBeMendedAndStopStartsItAfresh) {
    const std::string scene = troupe::testing::text_of(project.path() / "scenes/main.ron");
    project.write("scenes/main.ron", "(entities: [\n(name: ),\n])");
    begin(project.path());
    EXPECT_THAT(tool("status").text, HasSubstr("error: scenes/main.ron:2:"));
    EXPECT_EQ(tool("check")["errors.0.line"], "2");
    project.write("scenes/main.ron", scene);
    EXPECT_EQ(tool("step", R"({"frames": 8, "hold": ["KeyW"]})")["frame"], "8");

    EXPECT_EQ(tool("stop")["state"], "stopped");
    EXPECT_THAT(tool("pause").text, HasSubstr("nothing to pause"));
    EXPECT_EQ(tool("query")["entities.0.position.2"], "0.0");
    EXPECT_EQ(tool("step", R"({"frames": 9, "hold": ["KeyQ"]})")["state"], "stopped");
    EXPECT_EQ(tool("query")["entities.0.scripts.0.variables.frames"], "1");
    EXPECT_EQ(tool("step", R"({"frames": 2})")["frame"], "2");
    tool("play");
    EXPECT_TRUE(eventually([&] { return std::stoi(tool("status")["frame"]) > 4; }));
}

TEST_F(Mcp, ItChecksTestsAndLooksUpTheApi) {
    project.write("tests/sums.rhai",
                  "fn test_right() { assert_eq(1 + 1, 2); }\nfn test_wrong() { assert_eq(6 * 7, 41); }");
    begin(project.path());
    EXPECT_EQ(tool("check", R"({"path": "scripts"})")["errors"], "[]");
    EXPECT_THAT(tool("check", R"({"path": "nowhere"})").text, HasSubstr("error: "));
    EXPECT_THAT(tool("test").text, HasSubstr("42"));
    EXPECT_THAT(tool("test", R"({"filter": "right"})").text, Not(HasSubstr("test_wrong")));
    const std::string entries = tool("api", R"({"search": "IS_KEY"})").text;
    EXPECT_THAT(entries, HasSubstr("is_key_pressed(key: string) -> bool\n    Whether"));
    EXPECT_THAT(entries, Not(HasSubstr("translate")));
    EXPECT_THAT(tool("api").text, HasSubstr("translate"));
    EXPECT_THAT(tool("api", R"({"search": "tranzlate"})").text, HasSubstr("did you mean `translate`?"));
}

TEST_F(Mcp, ItAttachesToTheVariableUnlessItsPathIsOfAnotherProject) {
    const std::filesystem::path link = sockets.folder.path() / "game";
    sockets.socket.set(link);
    start();
    std::filesystem::create_symlink(socket, link);
    call("step", "[7]");
    begin(std::nullopt);
    EXPECT_EQ(tool("status")["frame"], "7");
    EXPECT_EQ(tool("check", R"({"path": "scripts/walk.rhai"})")["errors"], "[]");
    hang_up();

    const troupe::testing::TempFolder other;
    begin(other.write("lone.rhai", ""));
    EXPECT_EQ(tool("status")["scene"], "lone.rhai");
    hang_up();

    begin(project.path());
    EXPECT_EQ(tool("stop")["frame"], "7");
    finish();
    EXPECT_THAT(tool("status").text, HasSubstr("error: no game or editor answers"));
    hang_up();
    begin(project.path());
    EXPECT_EQ(tool("status")["frame"], "0");
}

} // namespace
} // namespace troupe::control
