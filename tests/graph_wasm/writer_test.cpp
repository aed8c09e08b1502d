#include "graph_wasm/sample_graphs.hpp"
#include "support/markdown.hpp"
#include "support/temp_folder.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/graph/script_vm.hpp"
#include "troupe/graph_wasm/manifest.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdio>
#include <random>

namespace troupe::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

bool is_missing(std::string_view program) {
    return program.ends_with("NOTFOUND");
}

/// What a shell command prints. It must succeed.
std::string output_of(const std::string& command) {
    std::FILE* pipe = popen(command.c_str(), "r");
    if (pipe == nullptr) throw std::runtime_error{"cannot run " + command};
    std::string output;
    for (int byte = 0; (byte = std::fgetc(pipe)) != EOF;) output += static_cast<char>(byte);
    EXPECT_EQ(pclose(pipe), 0) << command;
    return output;
}

/// Has `wasm-validate` accept each case's module, and holds what the example host makes of it to `expected`.
void expect_in_node(const std::vector<GraphCase>& cases) {
    if (is_missing(TROUPE_NODE) || is_missing(TROUPE_WASM_VALIDATE)) GTEST_SKIP() << "needs node and wasm-validate";
    const TempFolder folder;
    json frames;
    for (const GraphCase& one : cases) {
        const auto file = folder.write(std::format("{}.wasm", frames.size()), module_of(one.source));
        EXPECT_EQ(output_of(std::format("'{}' '{}' 2>&1", TROUPE_WASM_VALIDATE, file.string())), "") << one.name;
        frames.push_back(one.expected.at("frames"));
    }
    folder.write("frames.json", frames.dump());
    const json results = json::parse(
        output_of(std::format("'{}' tests/graph_wasm/play_all.mjs '{}'", TROUPE_NODE, folder.path().string())));

    for (std::size_t index = 0; index < cases.size(); ++index) {
        SCOPED_TRACE(cases[index].name);
        const json& expected = cases[index].expected;
        const json& result = results.at(index);
        EXPECT_EQ(result.value("error", ""), expected.value("error", "")) << result;
        if (expected.contains("error")) continue;
        EXPECT_EQ(result.at("logs"), expected.at("logs"));
        ASSERT_EQ(result.contains("position"), expected.contains("position"));
        for (std::size_t axis = 0; axis < 3 && expected.contains("position"); ++axis) {
            EXPECT_NEAR(result["position"][axis].get<double>(), expected["position"][axis].get<double>(), 1e-4);
        }
    }
}

/// Expects what the VM logs in `OnStart`.
GraphCase as_on_the_vm(const std::string& name, const std::string& source) {
    struct Logger final : graph::EngineApi {
        std::expected<graph::Value, graph::RuntimeError> call(std::string_view /*function*/,
                                                              std::span<const graph::Value> args) override {
            logs.push_back(graph::text_of(args.front()));
            return {};
        }
        std::vector<std::string> logs;
    } logger;
    graph::ScriptVm vm{graph::compile(graph::load_graph(SourceFile{name, source}).resolved.value())};
    EXPECT_TRUE(vm.execute(logger)) << name;
    EXPECT_FALSE(logger.logs.empty()) << name;
    return {name, source, {{"frames", 1}, {"logs", logger.logs}, {"position", {0, 0, 0}}}};
}

TEST(WasmInNode, EveryConformanceCaseGivesItsResult) {
    ASSERT_GE(conformance_cases().size(), 27U);
    expect_in_node(conformance_cases());
}

TEST(WasmInNode, TheLargestGraphsLogWhatTheyDoOnTheVm) {
    std::vector<GraphCase> cases;
    for (const auto& [name, source] : large_graphs()) cases.push_back(as_on_the_vm(name, source));
    expect_in_node(cases);
}

TEST(WasmInNode, NumbersHaveTheTextThatTheyHaveOnTheVm) {
    GraphText graph;
    std::string exit = graph.add("OnStart") + ".out";
    const auto log = [&](const json& value) {
        exit = graph.then(exit, "Log", R"("message":)" + value.dump()) + ".out";
    };
    for (const double number :
         {0.0, -0.0, 1e-4, 1e-5, 1e4, 1e5, 1e13, 1e14, 1e15, 1e16, 99999999999999.5, 10000000000000.5, 10000000000001.5,
          0.1, 5e-324, 1e-45, 16777216.0, 123456789.0, 3.4e38}) {
        log(number);
        log({number, -number, number / 3});
    }
    std::mt19937_64 random{1};
    while (graph.size() < 400) {
        const auto wide = std::bit_cast<double>(random());
        const auto narrow = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
        const double near = std::ldexp(static_cast<double>(random() % 100'000), static_cast<int>(random() % 50) - 25);
        if (std::isfinite(wide)) log(wide);
        if (std::isfinite(narrow)) log({narrow, near, near / 7});
        log(near);
    }
    expect_in_node({as_on_the_vm("numbers", graph.text())});
}

TEST(WasmInNode, TranslateTakesAVectorOrThreeNumbers) {
    GraphText graph;
    const std::string first =
        graph.then(graph.add("OnUpdate") + ".out", "Call", R"("function":"translate","arg_0":[1,2,3])");
    graph.then(first + ".out", "Call", R"("function":"translate","arg_0":0.5,"arg_1":0,"arg_2":1)");
    expect_in_node({{"translate", graph.text(), {{"frames", 2}, {"logs", json::array()}, {"position", {3, 4, 8}}}}});
}

TEST(WasmPage, TheGraphPrintsWhatIsShown) {
    if (is_missing(TROUPE_NODE)) GTEST_SKIP() << "needs node";
    const std::vector<std::string> blocks = code_blocks("docs/wasm.md", "json");
    const TempFolder folder;
    const std::string module = module_of(blocks.at(0));
    const auto file = folder.write("greet.wasm", module);
    EXPECT_EQ(output_of(std::format("'{}' examples/wasm_host/main.mjs '{}' 120", TROUPE_NODE, file.string())),
              blocks.at(1));
    EXPECT_THAT(module, HasSubstr(nlohmann::ordered_json::parse(blocks.at(2)).dump()));
}

TEST(WasmWriter, TheBytesDoNotDependOnOrderPositionsCommentsOrName) {
    std::mt19937 random{1};
    for (const GraphCase& one : conformance_cases()) {
        json moved = json::parse(one.source);
        moved["name"] = "another";
        std::shuffle(moved["nodes"].begin(), moved["nodes"].end(), random);
        std::shuffle(moved["connections"].begin(), moved["connections"].end(), random);
        for (json& node : moved["nodes"]) {
            node["position"] = {random() % 1'000, random() % 1'000};
            node["comment"] = "moved";
        }
        EXPECT_TRUE(module_of(moved.dump()) == module_of(one.source)) << one.name;
    }
}

TEST(WasmWriter, AGraphsTextIsOnlyInTheManifest) {
    const auto logging = [](const std::string& text) {
        GraphText graph;
        const std::string event = graph.add("OnMessage", R"("channel":)" + json(text).dump());
        graph.then(event + ".out", "Log", R"("message":)" + json(text).dump());
        return module_of(graph.text());
    };
    const std::string odd = std::string{"\")) (start 0) ;; \\00 \r\n{} é"} + '\0';
    const std::string plain = logging(std::string(json(odd).dump().size() - 2, 'x'));
    const std::string module = logging(odd);
    const std::size_t manifest = module.find(R"({"abi")");
    EXPECT_TRUE(module.substr(0, manifest) == plain.substr(0, manifest));
    const wasm::Manifest read = wasm::read_manifest(module.substr(manifest)).value();
    EXPECT_THAT(read.strings, ::testing::UnorderedElementsAre(odd, "Log"));
    EXPECT_EQ(read.events.at(0).channel, odd);
}

TEST(WasmWriter, StepsThatShareASubgraphShareItsCode) {
    for (const bool is_ring : {false, true}) {
        EXPECT_LT(module_of(sharing_graph(100, 256, is_ring)).size(), Limits{}.script_bytes / 16);
    }
}

TEST(WasmManifest, WhatIsWrittenIsRead) {
    const wasm::Manifest manifest{
        .nodes = {"a", "b"},
        .strings = {"", "é"},
        .registers = 3,
        .frame = 4,
        .events = {{graph::NodeKind::OnTimer, 1, 0.1}, {graph::NodeKind::OnMessage, 0, 0, "c"}}};
    EXPECT_EQ(wasm::read_manifest(wasm::write_manifest(manifest).value()).value(), manifest);
}

TEST(WasmManifest, EachFaultIsNamed) {
    const auto error_of = [](const std::string& text) {
        const auto read = wasm::read_manifest(text);
        return read ? "" : read.error().code + ": " + read.error().message;
    };
    const json good = json::parse(R"({"abi":1,"nodes":[],"strings":[],"registers":0,"frame":2,"events":[],"new":1})");
    EXPECT_EQ(error_of(good.dump()), "");
    for (const auto& [patch, cause] : std::vector<std::pair<std::string, std::string>>{
             {R"({"abi":2})", "for ABI version 2"},
             {R"({"abi":null})", "`abi` is missing"},
             {R"({"nodes":[1]})", "`nodes` must be a list of strings"},
             {R"({"strings":"a"})", "`strings` must be a list of strings"},
             {R"({"registers":-1})", "`registers` must be a whole number"},
             {R"({"frame":1})", "`frame` must be a whole number from 2 to 4096"},
             {R"({"frame":2.5})", "`frame` must be"},
             {R"({"frame":4097})", "`frame` must be"},
             {R"({"events":[3]})", "`events` must be a list"},
             {R"({"events":[{"kind":"OnStat","entry":0}]})", "did you mean `OnStart`?"},
             {R"({"events":[{"kind":"Delay","entry":0}]})", "`events[0].kind` must be a kind of event"},
             {R"({"events":[{"kind":"OnStart","entry":-1}]})", "`events[0].entry` must be"},
             {R"({"events":[{"kind":"OnTimer","entry":0,"interval":0}]})", "must be a number above 0"},
             {R"({"events":[{"kind":"OnMessage","entry":0,"channel":3}]})", "`events[0].channel` must be a string"}}) {
        json bad = good;
        bad.merge_patch(json::parse(patch));
        EXPECT_THAT(error_of(bad.dump()), AllOf(::testing::StartsWith("InvalidManifest"), HasSubstr(cause)));
    }
    EXPECT_THAT(error_of(""), HasSubstr("not JSON"));
    EXPECT_THAT(error_of("{\"a\":\"\xFF\"}"), HasSubstr("not JSON"));
    EXPECT_THAT(error_of("[]"), HasSubstr("a JSON object"));
    EXPECT_THAT(error_of(std::string(100'000, '[')), HasSubstr("nests more than 256 deep"));
}

} // namespace
} // namespace troupe::testing
