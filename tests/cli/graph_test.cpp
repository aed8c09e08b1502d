#include "cli/cli_test.hpp"
#include "support/markdown.hpp"

#include <filesystem>

namespace troupe::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* page = "docs/graphs.md";

std::string replaced(std::string text, std::string_view part, std::string_view with) {
    return text.replace(text.find(part), part.size(), with);
}

class GraphCommands : public CliTest {
protected:
    /// False in a build without wabt.
    [[nodiscard]] bool writes_wasm() const {
        return !troupe({"graph", "wasm", "countdown.graph", "-o", "-"}).err.contains("this build cannot");
    }

    const std::string countdown = code_blocks(page, "json").at(0);
    const std::string misspelt = replaced(countdown, "say.message", "say.mesage");
    const std::string moved = replaced(countdown, "[1000,0]", "[5,5]");
    const fs::path file = folder.write("countdown.graph", countdown);
};

TEST_F(GraphCommands, TheExampleOfTheManualRunsAndIsLaidOutAsShown) {
    const Arguments script{"-ec", "PATH=\"$0:$PATH\"\n" + code_blocks(page, "sh").at(0),
                           troupe_program().parent_path()};
    const Outcome outcome = Process{"sh", script, folder.path()}.finish();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("Delay"), HasSubstr("Log")));
    EXPECT_EQ(text_of(file), countdown);
    const Json logs = report("countdown.graph", 90).at("logs");
    EXPECT_THAT(column(logs, "message"), ElementsAre("3", "2", "1"));
    EXPECT_EQ(logs.at(2).at("frame"), 60);

    folder.write("countdown.graph", misspelt);
    EXPECT_THAT(troupe({"check", "countdown.graph"}).err, HasSubstr(code_blocks(page, "text").at(0)));
}

TEST_F(GraphCommands, CheckListsEachFaultAndSyntaxOnlyThoseOfTheFormat) {
    folder.write("a.GRAPH", replaced(misspelt, R"("OnStart")", R"("Call","inputs":{"function":"rotat_y"})"));
    folder.write("b.graph", replaced(countdown, R"({"from":"wait.out","to":"say.in"},)", ""));
    const Outcome outcome = troupe({"check", ".", "--json"});
    EXPECT_EQ(outcome.status, 1);
    const Json found = Json::parse(outcome.out);
    EXPECT_THAT(column(found.at("errors"), "code"), ElementsAre("NoEventNode", "UnknownFunction", "UnknownPort"));
    const Json& error = found.at("errors").at(1);
    EXPECT_EQ(error.at("kind"), "compile");
    EXPECT_EQ(error.at("file"), "a.GRAPH");
    EXPECT_EQ(error.at("node"), "start");
    EXPECT_THAT(error.at("message").get<std::string>(), HasSubstr("did you mean `rotate_"));
    EXPECT_THAT(column(found.at("warnings"), "node"), ElementsAre("say"));

    EXPECT_EQ(troupe({"check", ".", "--syntax"}).status, 0);
    folder.write("c.graph", replaced(countdown, R"("version":1)", R"("version":2)"));
    const Json syntax = Json::parse(troupe({"check", ".", "--syntax", "--json"}).out);
    EXPECT_THAT(column(syntax.at("errors"), "code"), ElementsAre("InvalidFormat"));
}

TEST_F(GraphCommands, LayoutWritesThroughALinkAndKeepsThePermissions) {
    folder.write("countdown.graph", moved);
    constexpr fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, owner_only);
    fs::create_symlink(file, folder.path() / "link.graph");
    EXPECT_EQ(troupe({"graph", "layout", "link.graph", "--missing"}).status, 0);
    EXPECT_EQ(text_of(file), moved);
    EXPECT_EQ(troupe({"graph", "layout", "link.graph"}).status, 0);
    EXPECT_EQ(text_of(file), countdown);
    EXPECT_TRUE(fs::is_symlink(folder.path() / "link.graph"));
    EXPECT_EQ(fs::status(file).permissions(), owner_only);

    const fs::file_time_type written = fs::last_write_time(file);
    EXPECT_EQ(troupe({"graph", "layout", "countdown.graph"}).status, 0);
    EXPECT_EQ(fs::last_write_time(file), written);

    folder.write("countdown.graph", moved);
    fs::permissions(file, fs::perms::owner_read);
    EXPECT_EQ(troupe({"graph", "layout", "countdown.graph"}).status, 2);
    EXPECT_EQ(text_of(file), moved);
}

TEST_F(GraphCommands, LayoutKeepsFaultsAndLeavesAloneWhatItCannotReadWhole) {
    folder.write("countdown.graph", replaced(moved, "say.message", "say.mesage"));
    EXPECT_EQ(troupe({"graph", "layout", "countdown.graph"}).status, 1);
    EXPECT_THAT(text_of(file), AllOf(HasSubstr("say.mesage"), HasSubstr("[1000,0]")));

    for (const std::string& text :
         {moved.substr(0, 200), replaced(moved, "comment", "note"), replaced(moved, R"("end":3)", R"("end":{})")}) {
        folder.write("countdown.graph", text);
        const Outcome outcome = troupe({"graph", "layout", "countdown.graph"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("left as it was"));
        EXPECT_EQ(text_of(file), text);
    }
}

TEST_F(GraphCommands, AModuleIsWrittenForAValidGraphAloneAndCanBeChecked) {
    if (!writes_wasm()) GTEST_SKIP();
    EXPECT_EQ(troupe({"graph", "wasm", "countdown.graph", "-o", "out/a.wasm"}).status, 0);
    const std::string bytes = text_of(folder.path() / "out/a.wasm");
    EXPECT_EQ(bytes.substr(1, 3), "asm");
    EXPECT_EQ(troupe({"graph", "wasm", "countdown.graph", "-o", "-"}).out, bytes);
    EXPECT_EQ(troupe({"graph", "wasm", "countdown.graph", "-o", "out"}).status, 2);

    folder.write("countdown.graph", misspelt);
    EXPECT_EQ(troupe({"graph", "wasm", "countdown.graph", "-o", "out/a.wasm"}).status, 1);
    EXPECT_EQ(text_of(folder.path() / "out/a.wasm"), bytes);

    folder.write("cut.wasm", bytes.substr(0, bytes.size() / 2));
    for (const char* flag : {"--json", "--syntax"}) {
        EXPECT_EQ(troupe({"check", "out/a.wasm", flag}).status, 0) << flag;
        EXPECT_EQ(troupe({"check", "cut.wasm", flag}).status, 1) << flag;
    }
}

TEST_F(GraphCommands, AModuleNeverReplacesTheGraph) {
    fs::create_symlink(file, folder.path() / "soft.wasm");
    fs::create_hard_link(file, folder.path() / "hard.wasm");
    for (const char* output : {"countdown.graph", "new/../countdown.graph", "soft.wasm", "hard.wasm"}) {
        EXPECT_EQ(troupe({"graph", "wasm", "countdown.graph", "-o", output}).status, 2) << output;
        EXPECT_EQ(text_of(file), countdown);
    }
}

TEST_F(GraphCommands, AWrongRequestIsRefusedWithItsCause) {
    folder.write("a.rhai", "");
    for (const auto& [arguments, says] : std::vector<std::pair<Arguments, std::string>>{
             {{"graph"}, "layout"},
             {{"graph", "layuot", "a.graph"}, "did you mean `layout`?"},
             {{"graph", "ir"}, "troupe graph ir --help"},
             {{"graph", "wasm", "countdown.graph"}, "--output is required"},
             {{"graph", "ir", "countdwn.graph"}, "did you mean `countdown.graph`?"},
             {{"graph", "layout", "a.rhai"}, "is not a `.graph` file"},
         }) {
        const Outcome outcome = troupe(arguments);
        EXPECT_EQ(outcome.status, 2) << says;
        EXPECT_THAT(outcome.err, HasSubstr(says));
    }
    folder.write("countdown.graph", misspelt);
    const Outcome outcome = troupe({"graph", "ir", "countdown.graph"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, IsEmpty());
}

} // namespace
} // namespace troupe::testing
