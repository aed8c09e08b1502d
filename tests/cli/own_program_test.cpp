// The program that examples/inventory_extension makes with troupe_add_program.

#include "cli/cli_test.hpp"
#include "support/markdown.hpp"
#include "support/xvfb.hpp"

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class OwnProgram : public CliTest {
protected:
    OwnProgram() {
        std::filesystem::copy("examples/inventory_extension/game", folder.path() / "game",
                              std::filesystem::copy_options::recursive);
    }

    /// With the program on the PATH.
    [[nodiscard]] Outcome shell(const std::string& commands) const {
        const std::filesystem::path program = TROUPE_OWN_PROGRAM;
        return Process{"sh", {"-ec", "PATH=\"$0:$PATH\"\n" + commands, program.parent_path()}, folder.path()}.finish();
    }
};

TEST_F(OwnProgram, ChecksTestsListsAndExportsWithTheExtensionAsThePageShows) {
    // Its `extern` line satisfies any program's check, and must not let one export a game that cannot run.
    const Outcome lacking = troupe({"export", "game", "--target", "linux", "-o", "out"});
    EXPECT_EQ(lacking.status, 1);
    EXPECT_THAT(lacking.err, HasSubstr("use the game's own program"));

    folder.write("game/project.ron", "()");
    EXPECT_EQ(troupe({"check", "game"}).status, 1);
    const Outcome outcome = shell(code_blocks("docs/extensions.md", "sh").at(0));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("0 errors and 0 warnings"));
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("inventory_add(item: string)"), HasSubstr(R"(["map", "treasure"])")));
    EXPECT_THAT(text_of("examples/inventory_extension/CMakeLists.txt"),
                HasSubstr(code_blocks("docs/extensions.md", "cmake").at(0)));
}

TEST_F(OwnProgram, SoDoItsOtherCommands) {
    folder.write("a.graph", R"({"version": 1, "name": "a", "connections": [{"from": "start.out", "to": "add.in"}],
        "nodes": [{"id": "start", "kind": "OnStart"},
                  {"id": "add", "kind": "Call", "inputs": {"function": "inventory_add", "arg_0": "map"}}]})");
    EXPECT_EQ(troupe({"graph", "ir", "a.graph"}).status, 1);
    const Outcome outcome = shell(R"(inventory_troupe graph ir a.graph | grep inventory_add
        inventory_troupe run game --headless --frames 3 --record play.json
        inventory_troupe diff game game --input play.json
        inventory_troupe new fresh
        grep inventory_has fresh/troupe.d.lua)");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(OwnProgram, ItsWebExportIsRefused) {
    std::filesystem::remove(folder.path() / "game/scripts/collector.lua");
    folder.write("game/scenes/main.ron", "()");
    const Outcome outcome = shell("inventory_troupe export game --target web -o out");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("own modules"));
}

TEST_F(OwnProgram, ItsMcpServerHasTheExtension) {
    if (std::string_view{TROUPE_ROOMS_LEFT_OUT}.contains("/control/")) GTEST_SKIP() << "there is no control room";
    std::string requests =
        R"({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": {"protocolVersion": "2025-06-18"}})";
    for (const char* tool : {"api", "check", "test", "step", "query"}) {
        requests +=
            '\n' +
            Json{{"jsonrpc", "2.0"}, {"id", tool}, {"method", "tools/call"}, {"params", {{"name", tool}}}}.dump();
    }
    folder.write("requests", requests + '\n');
    const Outcome outcome = shell("unset TROUPE_SOCKET; inventory_troupe mcp game < requests");
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("inventory_add(item"), HasSubstr("Inventory"), Not(HasSubstr("NotFound")),
                                   Not(HasSubstr(R"("isError": true)"))));
    EXPECT_EQ(occurrences(outcome.out, R"("isError": false)"), 5) << outcome.out;
}

TEST_F(OwnProgram, ItsEditorPlaysWithTheExtension) {
    if (std::string_view{TROUPE_ROOMS_LEFT_OUT}.contains("/editor/")) GTEST_SKIP() << "there is no editor";
    folder.write("game/scripts/collector.rhai", R"(fn init() { inventory_add("map"); }
                                                   fn update() { print(`holds ${inventory_items}`); })");
    const Outcome outcome = shell("inventory_troupe edit game --select Ann --play --screenshot editor.png");
    if (!Xvfb::is_required() && outcome.err.contains("OpenGL 3.3 is not available")) GTEST_SKIP() << outcome.err;
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(R"(holds ["map"])"), Not(HasSubstr("error")), Not(HasSubstr("warning"))));
}

} // namespace
} // namespace troupe::testing
