#include "cli/cli_test.hpp"
#include "support/markdown.hpp"

#include <csignal>
#include <sstream>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Eval : public CliTest {
protected:
    /// What `eval --json` prints. It must end with `status`, and print nothing else.
    Json json(const Arguments& script, int status = 0) const {
        Arguments arguments{"eval", "--json"};
        arguments.append_range(script);
        const Outcome outcome = troupe(arguments);
        EXPECT_EQ(outcome.status, status) << outcome.out;
        EXPECT_EQ(outcome.err, "");
        return Json::parse(outcome.out);
    }

    /// Runs a shell command in which `troupe` is the program.
    Outcome shell(const std::string& command) const {
        const std::string script = R"(PATH="$(dirname "$0"):$PATH"; )" + command;
        return Process{"sh", {"-c", script, troupe_program()}, folder.path()}.finish();
    }

    Outcome repl(std::string_view input) const {
        folder.write("input", input);
        return shell("troupe eval --max-ops 10000 < input");
    }
};

TEST_F(Eval, OnlyWhatAScriptPrintsGoesToStandardOutput) {
    folder.write("my script.RHAI", "\xEF\xBB\xBFprint(`é`);\r\ndebug(`a`);\r\n42");
    const Outcome outcome = troupe({"eval", "my script.RHAI"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "é\n\"a\"\n");
    EXPECT_EQ(outcome.err, "");
}

TEST_F(Eval, AnInterruptEndsAScriptWithAnErrorThatItCannotCatch) {
    for (const std::string waiting : {"loop {}", "sleep(1000)"}) {
        // The long line gets past the buffer of standard output.
        const std::string script =
            "let s = `started`; s.pad(100000, '.'); print(s); loop { try { " + waiting + " } catch {} }";
        Process program{"sh", {"-c", R"(exec "$0" eval -e "$1" >&2)", troupe_program(), script}, folder.path()};
        ASSERT_TRUE(program.await("started"));
        const Outcome outcome = program.stop(SIGINT);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("interrupted"));
    }
}

TEST_F(Eval, AnErrorIsShownWithItsCaretAndCallStack) {
    folder.write("a.rhai", "print(1);\nfn f(list) { list[3] }\nf([]);");
    const Outcome outcome = troupe({"eval", "a.rhai"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "1\n");
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("a.rhai:2:"), HasSubstr("^"), HasSubstr("called from a.rhai:3:1")));
}

TEST_F(Eval, JsonHasThePrintsAndTheValueOrTheError) {
    EXPECT_EQ(json({"-e", R"(print("\x00\"\n"); debug('c'); #{ a: "b" })"}),
              Json::parse(R"({"prints": ["\u0000\"\n", "c"], "value": "#{\"a\": \"b\"}", "type": "map"})"));
    EXPECT_EQ(json({"-e", "print(1);\nthrow `no`"}, 1),
              Json::parse(R"({"prints": ["1"], "error": "runtime", "line": 2, "message": "no"})"));
    const Json broken = json({"-e", "print(1);\nlet = 1;\nlet = 2;"}, 1);
    EXPECT_EQ(broken["prints"], Json::array());
    EXPECT_EQ(broken["error"], "compile");
    EXPECT_EQ(broken["line"], 2);
    EXPECT_EQ(json({"-e", "\"\xFF\""}, 1)["error"], "compile");
}

TEST_F(Eval, SourceIsTakenAsItIsWritten) {
    const std::pair<const char*, const char*> scripts[] = {
        {"", "()"},   {"{}", "()"},      {"[]", "[]"},       {"[1,2]", "[1, 2]"},
        {"-1", "-1"}, {"-abs(2)", "-2"}, {"[[1]]", "[[1]]"}, {R"("run")", R"("run")"}};
    for (const auto& [source, value] : scripts) EXPECT_EQ(json({"-e", source})["value"], value) << source;
}

TEST_F(Eval, OperationsAreLimitedOnlyOnRequest) {
    EXPECT_EQ(json({"-e", "for i in 0..10_000_100 { } 1"})["value"], "1");
    EXPECT_EQ(json({"--max-ops", "100", "-e", "for i in 0..90 { } 1"})["value"], "1");
    EXPECT_THAT(json({"--max-ops", "100", "-e", "loop { }"}, 1)["message"].get<std::string>(),
                AllOf(HasSubstr("100"), HasSubstr("--max-ops")));
}

TEST_F(Eval, WrongUsageOrAFileThatCannotBeReadIsStatusTwo) {
    folder.write("a.rhai", "1");
    for (const Arguments& arguments : std::vector<Arguments>{{"eval", "a.rhai", "-e", "1"},
                                                             {"eval", "a.rhai", "a.rhai"},
                                                             {"eval", "--json"},
                                                             {"eval", "-e"},
                                                             {"eval", "a.rhai", "--max-ops", "-1"},
                                                             {"eval", "gone.rhai"},
                                                             {"eval", ""},
                                                             {"eval", "."}}) {
        const Outcome outcome = troupe(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments.back();
        EXPECT_THAT(outcome.err, HasSubstr("error"));
    }
    EXPECT_EQ(json({"gone.rhai"}, 2)["error"], "load");
}

TEST_F(Eval, AScriptOrAResultThatIsTooLargeIsRefused) {
    folder.write("large.rhai", std::string((8U << 20U) + 1, ' '));
    EXPECT_THAT(json({"large.rhai"}, 1)["message"].get<std::string>(), HasSubstr("`limits.script_bytes`"));
    const Json vast = json({"-e", "let a = ``; a.pad(1 << 20, 'x'); for i in 0..60 { a = [a, a] } a"}, 1);
    EXPECT_THAT(vast["message"].get<std::string>(), HasSubstr("`limits.value_bytes`"));
}

TEST_F(Eval, ImportsStayInTheFilesFolderOrTheWorkingOne) {
    folder.write("top.rhai", "export const N = 1;");
    folder.write("game/lib/m.rhai", "\n\n\nfn fail() { 1 / 0 }");
    folder.write("game/out.rhai", R"(import "../top";)");
    folder.write("game/main.rhai", "import \"lib/m\" as m;\nm::fail()");
    EXPECT_EQ(json({"-e", R"(import "top" as t; t::N)"})["value"], "1");
    EXPECT_THAT(json({"game/out.rhai"}, 1)["message"].get<std::string>(), HasSubstr("outside"));
    const Json failed = json({"./game/main.rhai"}, 1);
    EXPECT_EQ(failed["line"], 2);
    EXPECT_THAT(failed["message"].get<std::string>(), HasSubstr("game/lib/m.rhai:4:"));
}

TEST_F(Eval, AClosedPipeStopsAScriptThatPrintsForEver) {
    for (const Arguments& arguments :
         {Arguments{"eval", "-e", "loop { print(1) }"}, Arguments{"eval", "--json", "-e", "loop { print(1) }"}}) {
        EXPECT_EQ((Process{troupe_program(), arguments, folder.path(), Process::Output::ClosedPipe}.finish().status),
                  2);
    }
}

TEST_F(Eval, TheReplKeepsVariablesAndFunctionsThroughErrors) {
    const Outcome outcome = repl("let x = 20;\r\nfn more(n) {\n  n +\n  x\n}\nnope\n1 )\nloop { }\n\n`a\nb`\nmore(22)");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "\"a\\nb\"\n42\n");
    EXPECT_EQ(occurrences(outcome.err, "error:"), 3);
}

TEST_F(Eval, TheReplReportsAnEntryThatItsInputLeavesUnfinished) {
    EXPECT_THAT(repl("print(1);\nif true {\n").err, HasSubstr("the end of the script"));
}

TEST_F(Eval, TheCommandsInTheDocsPrintWhatTheyShow) {
    const std::vector<std::string> blocks = code_blocks("docs/rhai.md", "console");
    ASSERT_FALSE(blocks.empty());
    for (const std::string& block : blocks) {
        std::string transcript;
        std::istringstream lines{block};
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with("$ ")) transcript += line + '\n' + shell(line.substr(2) + " 2>&1").out;
        }
        EXPECT_EQ(transcript, block);
    }
}

} // namespace
} // namespace troupe::testing
