#include "graph/graph_text.hpp"
#include "support/markdown.hpp"
#include "troupe/base/text.hpp"
#include "troupe/graph/layout.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <format>
#include <ranges>

namespace troupe::testing {
namespace {

using namespace graph;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* saved = R"({
  "version":1,
  "name":"Tür \"1\"",
  "nodes":[
    {"id":"Z","kind":"Add","inputs":{"a":0,"b":-0.0}},
    {"id":"call","kind":"Call","inputs":{"function":"print","arg_0":1e+21,"arg_1":-9223372036854775808,"arg_2":null}},
    {"id":"move","kind":"SetPosition","inputs":{"entity":"Door","position":[0.1,2,-0.0]},"position":[250,-100]},
    {"id":"odd","kind":"FromTheFuture","inputs":{"x":3.0}},
    {"id":"start","kind":"OnStart","comment":"Two\nlines, \\ and é"}
  ],
  "connections":[
    {"from":"move.out","to":"call.in"},
    {"from":"start.out","to":"move.in"},
    {"from":"gone.out","to":"odd.in"}
  ]
}
)";

NodeGraph read(const std::string& text) {
    return read_graph({"test.graph", text}).value();
}

std::string replaced(std::string text, std::string_view part, std::string_view with) {
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + with.size())) {
        text.replace(at, part.size(), with);
    }
    return text;
}

TEST(GraphFile, OpeningAndSavingChangesNothingEvenInAnInvalidGraph) {
    EXPECT_EQ(write_graph(read(saved)), saved);
    EXPECT_EQ(write_graph(read("\xEF\xBB\xBF" + replaced(replaced(saved, "\n", "\r\n"), "  ", "\t"))), saved);
    EXPECT_EQ(read(write_graph(NodeGraph{})), NodeGraph{});
}

TEST(GraphFile, OneEditChangesOneLine) {
    NodeGraph graph = read(saved);
    graph.set_literal({"Z", "b"}, 3.0).value();
    EXPECT_EQ(write_graph(graph), replaced(saved, R"("b":-0.0)", R"("b":3.0)"));

    graph = read(saved);
    graph.connect({"Z", "result"}, {"call", "arg_0"}).value();
    const std::string list = "\"connections\":[\n";
    EXPECT_EQ(write_graph(graph), replaced(saved, list, list + R"(    {"from":"Z.result","to":"call.arg_0"},)" + '\n'));
}

TEST(GraphFile, SavingSortsRoundsAndDropsDefaults) {
    const std::string text = write_graph(read(R"({"connections": [], "nodes": [
        {"kind": "Clamp", "id": "b", "inputs": {"max": 1, "min": 2, "value": 0.0}, "position": [1.6, -1e99]},
        {"id": "a", "kind": "SetPosition", "inputs": {"entity": "self", "position": [0.0, 0, 0]}, "comment": ""}],
        "name": "", "version": 1})"));
    EXPECT_THAT(text, HasSubstr(R"(
    {"id":"a","kind":"SetPosition"},
    {"id":"b","kind":"Clamp","inputs":{"min":2},"position":[2,-2147483648]}
)"));
}

TEST(GraphFile, ALiteralHasTheTypeThatItIsWrittenIn) {
    for (const auto& [text, literal] :
         std::vector<std::pair<std::string, Literal>>{{"3", std::int64_t{3}},
                                                      {"3.0", 3.0},
                                                      {"3e0", 3.0},
                                                      {"3E0", 3.0},
                                                      {"9223372036854775807", INT64_MAX},
                                                      {"9223372036854775808.0", 0x1p63},
                                                      {"null", Nil{}},
                                                      {"false", false},
                                                      {R"("\u00e9")", "é"},
                                                      {"[1,2.5,1e-60]", Vec3{1, 2.5F, 0}},
                                                      {"[7.038531e-26,0,0]", Vec3{7.038531e-26F, 0, 0}}}) {
        EXPECT_EQ(graph_of(R"(x:Log{"message":)" + text + '}').nodes()[0].inputs.at("message"), literal) << text;
    }
    for (const std::string text : {"9223372036854775808", "-9223372036854775809", "99999999999999999999", "[1,2]",
                                   "[1,2,true]", "[1,2,1e39]", "{}"}) {
        const auto graph = read_graph({"", graph_text(R"(x:Log{"message":)" + text + '}')});
        ASSERT_FALSE(graph) << text;
        EXPECT_EQ(graph.error().at(0).code, "InvalidLiteral") << text;
        EXPECT_EQ(graph.error().at(0).node, "x");
    }
}

TEST(GraphFile, AMalformedFileGivesOneErrorWithItsPlace) {
    const std::string sound = graph_text("start:OnStart say:Log start.out>say.in");
    const auto with = [&](std::string_view part, std::string_view other) { return replaced(sound, part, other); };
    const auto log_with = [&](const std::string& more) { return with(R"("Log")", R"("Log",)" + more); };
    for (const auto& [text, says] : std::vector<std::pair<std::string, std::string>>{
             {"", "1:1: error: this is not valid JSON: the file is empty"},
             {"[]", "1:1: error: a graph must be an object, not an array"},
             {"{}", "needs `version` and `name` and `nodes` and `connections`"},
             {with("},\n", "}\n"), "3:1: error: this is not valid JSON"},
             {sound + "x", "not valid JSON"},
             {with("test", "\xE9"), "1:22: error: this is not valid UTF-8"},
             {std::string(100'000, '['), "1:257: error: values are nested deeper"},
             {with(R"("version":1)", R"("version":2,"groups":[])"), "1:12: error: this graph is of version `2`"},
             {with(R"("version":1)", R"("version":"1")"), "`version` must be 1"},
             {with(R"("version":1,)", ""), "a graph needs `version`"},
             {with("connections", "conections"), "did you mean `connections`?"},
             {with(R"("test")", "7"), "`name` must be a string, not a number"},
             {with(R"(,"kind":"Log")", ""), "3:1, node `say`: error: a node needs `kind`"},
             {with(R"("say",)", R"("s y",)"), "`s y` cannot be the id"},
             {with("say.in", "say"), "`say` does not name a port"},
             {with("say.in", "say.in.x"), "does not name a port"},
             {log_with(R"("kind":"Log")"), "3:26, node `say`: error: the key `kind` is given twice"},
             {log_with(R"("inputs":{"message":1,"message":2})"), "given twice"},
             {log_with(R"("inputs":[])"), "`inputs` must be an object"},
             {log_with(R"("inputs":{"message":1e999})"), "number overflow"},
             {log_with(R"("colour":"red")"), "a node has no key `colour`"},
             {log_with(R"("position":[1])"), "two numbers"},
         }) {
        const LoadedGraph loaded = load_graph({"test.graph", text});
        ASSERT_EQ(loaded.diagnostics.size(), 1) << text << '\n' << render(loaded.diagnostics);
        EXPECT_EQ(loaded.diagnostics[0].code, "InvalidFormat");
        EXPECT_THAT(render(loaded.diagnostics), HasSubstr(says));
        EXPECT_FALSE(loaded.resolved || read_graph({"test.graph", text}));
    }
}

TEST(GraphFile, AFloodOfErrorsIsCutShort) {
    std::string wires;
    for (int i = 0; i < 2'000; ++i) wires += "1,\n";
    const std::string text = R"({"version":1,"name":"","nodes":[],"connections":[)" + wires + "1]}";
    const Diagnostics errors = load_graph({"", text}).diagnostics;
    ASSERT_EQ(errors.size(), 1'001);
    EXPECT_THAT(errors.back().message, HasSubstr("the rest of the file is not read"));
}

/// Half the time it keeps to JSON, by swapping one token for another, so that the damage reaches the validator.
std::string damaged(std::string text, std::mt19937& random) {
    constexpr auto scraps = std::to_array<std::string_view>(
        {"null", "[]", "{}", "-1", "1e39", "18446744073709551616", R"("")", R"("\u0000\u001b")", R"("x.y")"});
    const auto string_near = [&](std::size_t at) {
        const std::size_t start = std::min(text.find(":\"", at), text.rfind(":\"")) + 1;
        return std::pair{start, text.find('"', start + 1) + 1 - start};
    };
    const std::size_t at = random() % text.size();
    const auto [start, size] = string_near(at);
    const auto [other, other_size] = string_near(random() % text.size());
    switch (random() % 8) {
    case 0: return text.substr(0, at);
    case 1: return text.erase(at, 1 + (random() % 40));
    case 2: return text.replace(at, 1, 1, static_cast<char>(random()));
    case 3: return text.insert(at, text.substr(other, random() % 80));
    case 4: return text.replace(start, size, scraps[random() % scraps.size()]);
    case 5: return text.erase(start + 1, 1);
    default: return text.replace(start, size, text.substr(other, other_size));
    }
}

TEST(GraphFile, DamageGivesOnlyClearErrors) {
    std::mt19937 random{1};
    std::map<std::string, int> seen;
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        const std::string sound = write_graph(randomly_edited_graph(seed, 12));
        ASSERT_EQ(write_graph(read(sound)), sound);
        for (int round = 0; round < 50; ++round) {
            const SourceFile file{"damaged.graph", damaged(sound, random)};
            SCOPED_TRACE(file.text());
            const LoadedGraph loaded = load_graph(file, {{"print"}});
            ASSERT_NE(loaded.resolved.has_value(), has_errors(loaded.diagnostics));
            for (const Diagnostic& problem : loaded.diagnostics) {
                ++seen[problem.code];
                const std::string shown = render(problem);
                ASSERT_TRUE(problem.phase == Phase::Compile && problem.line > 0 && problem.message.size() > 10)
                    << shown;
                ASSERT_FALSE(find_invalid_utf8(shown) || shown.contains('\x1B') || shown.contains('\0')) << shown;
            }
            if (auto graph = read_graph(file)) {
                lay_out(*graph);
                const std::string text = write_graph(*graph);
                ASSERT_EQ(write_graph(read(text)), text);
            }
        }
    }
    const std::string page = read_file("docs/graphs.md", SIZE_MAX).value();
    for (const std::string& code : std::views::keys(seen)) EXPECT_TRUE(page.contains('`' + code + '`')) << code;
    EXPECT_GE(seen.size(), 9);
}

std::string row_of(const NodeKindInfo& kind) {
    const auto add = [](std::string& list, const std::string& port) { list += (list.empty() ? "" : ", ") + port; };
    std::string inputs;
    for (const InputInfo& input : kind.inputs) {
        std::string value = text_of(input.default_value);
        if (type_of(input.default_value) == DataType::String) value = std::format("\"{}\"", value);
        const std::string port = std::format("`{}` {}", input.name, name_of(input.type));
        add(inputs, (input.is_setting ? "setting " : "") + port + (input.is_required ? "" : " = " + value));
    }
    std::string outputs;
    for (const std::string_view name : kind.flow_outputs) add(outputs, std::format("`{}`", name));
    for (const OutputInfo& output : kind.outputs)
        add(outputs, std::format("`{}` {}", output.name, name_of(output.type)));
    // The page gives only the ends of a numbered range.
    for (std::string* list : {&inputs, &outputs}) {
        const std::size_t second = list->find("_1`");
        if (second == std::string::npos) continue;
        const std::size_t first_comma = list->rfind(',', second);
        list->replace(first_comma, list->rfind(',') + 1 - first_comma, " to");
    }
    return std::format("| `{}` | {} | {} | {}", kind.name, inputs, outputs, kind.summary);
}

TEST(GraphsPage, ListsEveryKindAndErrorAsTheyAre) {
    const std::string page =
        read_file("docs/graph-nodes.md", SIZE_MAX).value() + read_file("docs/graphs.md", SIZE_MAX).value();
    ASSERT_EQ(node_kinds().size(), 37);
    for (const NodeKindInfo& kind : node_kinds()) {
        EXPECT_EQ(&info_of(kind.kind), &kind);
        EXPECT_EQ(find_node_kind(kind.name), kind.kind);
        const std::size_t row = page.find(row_of(kind));
        ASSERT_NE(row, std::string::npos) << row_of(kind);
        EXPECT_EQ(page.rfind("## ", row), page.find(std::format("## {}\n", name_of(kind.category)))) << kind.name;
    }
    for (std::uint8_t code = 0; code <= std::to_underlying(GraphErrorCode::UnreachableNode); ++code) {
        EXPECT_TRUE(page.contains(std::format("`{}`", name_of(GraphErrorCode{code})))) << int{code};
    }
}

TEST(GraphsPage, TheCppExampleBuildsAValidGraph) {
    using namespace troupe::graph;
    NodeGraph graph{"greeter"};
    const Node start = graph.add_node(NodeKind::OnStart).value();
    const Node log = graph.add_node(NodeKind::Log).value();
    graph.set_literal(log.input("message"), "hello").value();
    graph.connect(start.flow_out(), log.flow_in()).value();

    const auto refused = graph.connect(start.flow_out(), log.input("message"));
    const std::string why = refused.error().message;
    const Validation validation = validate_graph(graph);
    lay_out(graph);
    const std::string text = write_graph(graph);

    EXPECT_THAT(why, HasSubstr("leads Flow into a data input"));
    EXPECT_THAT(validation.errors, IsEmpty());
    EXPECT_THAT(text, HasSubstr(R"("inputs":{"message":"hello"},"position":[250,0])"));
    const std::string this_file = replaced(read_file("tests/graph/file_test.cpp", SIZE_MAX).value(), "\n    ", "\n");
    EXPECT_TRUE(this_file.contains(code_blocks("docs/graphs.md", "cpp").at(0)));
}

TEST(GraphFile, KeepsBoxesAndNamesWhatOneLacks) {
    std::string text = R"({
  "version":1,
  "name":"boxed",
  "boxes":[
    {"text":"Two\nlines","position":[-20,-50],"size":[490,140]}
  ],
  "nodes":[],
  "connections":[]
}
)";
    EXPECT_EQ(write_graph(read_graph({"boxed.graph", text}).value()), text);
    text.replace(text.find("[490,140]"), 9, "490");
    const Diagnostics errors = read_graph({"boxed.graph", text}).error();
    EXPECT_EQ(errors.at(0).message, "`size` must be two numbers: [width, height]");
    EXPECT_EQ(errors.at(0).line, 5U);
}

} // namespace
} // namespace troupe::testing
