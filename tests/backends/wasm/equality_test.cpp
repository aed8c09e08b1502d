// A graph does as `.wasm` what it does as `.graph`.

#include "backends/wasm/graph_generator.hpp"
#include "backends/wasm/wasm_game.hpp"
#include "graph_wasm/sample_graphs.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>
#include <ranges>
#include <set>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using Lines = std::vector<std::string>;

/// The numbers come first.
std::vector<ScriptValue> samples() {
    using Whole = std::numeric_limits<std::int64_t>;
    constexpr double infinity = std::numeric_limits<double>::infinity();
    constexpr float far = std::numeric_limits<float>::infinity();
    return {0,
            -7,
            Whole::max(),
            Whole::min(),
            (1LL << 60) + (1LL << 36) + 1,
            0x1p63,
            -0.0,
            0.1,
            1e-46,
            1e308,
            -infinity,
            std::nan(""),
            {},
            true,
            false,
            "",
            "self",
            Entity{1},
            Vec3{0.1F, -3, 3e38F},
            Vec3{1, -0.0F, 2},
            Vec3{far, std::nanf(""), 1},
            std::string(40'000, 'x')};
}

void declare_probes(ScriptApi& api) {
    using Any = std::optional<ScriptValue>;
    api.function("sample", {"n"}, "One of the samples.",
                 [all = samples()](std::int64_t n) { return all[static_cast<std::size_t>(n) % all.size()]; });
    api.function("operand", {"n"}, "Each entity has another pair of samples.",
                 [all = samples()](const EntityContext& self, std::int64_t n) {
                     return all[(n == 0 ? self.entity_index() : self.entity_index() / all.size()) % all.size()];
                 });
    api.function("probe", {"a", "b", "c", "d", "e", "f", "g", "h"}, "Logs every bit of its arguments.",
                 [](EntityContext& self, Any a, Any b, Any c, Any d, Any e, Any f, Any g, Any h) {
                     std::string text = "probe";
                     for (const Any* value : {&a, &b, &c, &d, &e, &f, &g, &h}) {
                         if (*value) text += std::format(" {} {:x}", describe((*value)->kind()), (*value)->hash());
                     }
                     self.log(LogLevel::Info, text);
                 });
}

struct Trial {
    graph::VmConfig config;
    std::size_t count = 1;
    int frames = 1;
};

/// All that can be seen of a game in which `count` entities run that file.
Lines play(const std::string& path, const std::string& content, const Trial& trial) {
    WasmGame game{trial.config};
    game.declare(declare_probes);
    const std::vector<Entity> crowd = game.spawn_crowd(path, content, trial.count);
    for (int frame = 0; frame < trial.frames; ++frame) {
        game.step();
        constexpr std::array hooks{ScriptHook::Interact, ScriptHook::Enter, ScriptHook::Exit, ScriptHook::Collision};
        game.host().notify(hooks[static_cast<std::size_t>(frame) % hooks.size()], crowd.front(), {crowd.back()});
    }

    Lines seen;
    for (const LogRecord::Line& line : game.log.lines) {
        // Errors are compared below, without the hint that only the VM can give.
        if (line.level == LogLevel::Error || line.message.starts_with("script paused")) continue;
        std::string message = line.message;
        // A warning's place is the file and a line in it.
        if (const std::size_t at = message.find(path); at != std::string::npos) {
            message.erase(at, message.find(' ', at) - at);
        }
        seen.push_back(line.entity + " logs " + message);
    }
    for (const Entity entity : game.scene().entities()) {
        const auto [translation, rotation, scale] = game.transform(entity);
        seen.push_back(std::format("{} at {} {} {} turned {} {} has {}", game.scene().name_of(entity), translation.x,
                                   translation.y, translation.z, rotation.x, rotation.w, game.variables(entity)));
        if (const std::string error = game.error_text(entity); !error.empty()) seen.push_back("fails " + error);
    }
    seen.push_back(std::format("hash {:x}", game.host().state_hash()));
    return seen;
}

/// Gives what was seen.
Lines expect_alike(const std::string& source, const Trial& trial = {}) {
    Lines on_vm = play("a.graph", source, trial);
    const Lines in_wasm = play("a.wasm", module_of(source), trial);
    const auto [left, right] = std::ranges::mismatch(on_vm, in_wasm);
    if (left != on_vm.end() || right != in_wasm.end()) {
        ADD_FAILURE() << "line " << left - on_vm.begin()
                      << "\n  VM: " << (left != on_vm.end() ? left->substr(0, 300) : "")
                      << "\nWASM: " << (right != in_wasm.end() ? right->substr(0, 300) : "") << '\n'
                      << source.substr(0, 6'000);
    }
    return on_vm;
}

TEST(WasmBackend, EveryConformanceCaseGivesItsResult) {
    ASSERT_GE(conformance_cases().size(), 27U);
    for (const auto& [name, source, expected] : conformance_cases()) {
        SCOPED_TRACE(name);
        const int frames = expected.at("frames");
        WasmGame game;
        const Entity entity = game.spawn_scripted("a.wasm", module_of(source));
        game.step(frames);
        EXPECT_EQ(game.error_code(entity), expected.value("error", ""));
        if (expected.contains("error")) {
            expect_alike(source, {.frames = frames});
            continue;
        }
        EXPECT_EQ(game.printed(), expected.at("logs").get<Lines>());
        ASSERT_EQ(game.scene().transform(entity).has_value(), expected.contains("position"));
        if (!expected.contains("position")) continue;
        const auto [x, y, z] = game.position(entity);
        EXPECT_THAT((std::vector<double>{x, y, z}),
                    ::testing::Pointwise(::testing::DoubleNear(1e-4), expected["position"].get<std::vector<double>>()));
    }
}

TEST(WasmEqualsVm, OnGeneratedGraphs) {
    std::set<graph::NodeKind> kinds;
    std::map<std::string, unsigned> errors;
    for (unsigned seed = 0; seed < case_count(120) && !HasFailure(); ++seed) {
        SCOPED_TRACE(std::format("seed {}", seed));
        const graph::NodeGraph generated = GraphGenerator{seed}.generate();
        for (const graph::Node& node : generated.nodes()) kinds.insert(node.kind);
        const graph::VmConfig config{.max_ops = seed % 3 == 0 ? 1 + (seed / 3 % 40) : 150,
                                     .max_stack = seed % 17 == 0 ? 3U : 256U,
                                     .max_vars = seed % 5 == 0 ? 1U : 1'024U};
        for (const std::string& line : expect_alike(write_graph(generated), {config, 1 + (seed % 3), 5})) {
            if (line.starts_with("fails ")) ++errors[line.substr(6, line.find_first_of(" :", 6) - 6)];
        }
    }
    EXPECT_EQ(kinds.size(), graph::node_kinds().size());
    for (const char* code : {"ExecutionLimitExceeded", "StackOverflow", "TypeError", "DivisionByZero"}) {
        EXPECT_GT(errors[code], 0U) << code;
    }
    for (const auto& [code, count] : errors) RecordProperty(code, static_cast<int>(count));
}

TEST(WasmEqualsVm, OnTheLastOperationThatAGeneratedGraphNeeds) {
    constexpr std::uint32_t most = 128;
    unsigned bounded = 0;
    for (unsigned seed = 1'000; seed < 1'000 + case_count(20) && !HasFailure(); ++seed) {
        SCOPED_TRACE(std::format("seed {}", seed));
        const std::string source = write_graph(GraphGenerator{seed}.generate());
        const auto trial = [](std::uint32_t max_ops) { return Trial{{.max_ops = max_ops}, 1, 3}; };
        const auto runs_out = [&](std::uint32_t max_ops) {
            return std::ranges::any_of(play("a.graph", source, trial(max_ops)), [](const std::string& line) {
                return line.starts_with("fails ExecutionLimitExceeded");
            });
        };
        const auto limits = std::views::iota(1U, most);
        const auto enough = std::ranges::partition_point(limits, runs_out);
        if (enough == limits.begin() || enough == limits.end()) continue;
        expect_alike(source, trial(*enough));
        expect_alike(source, trial(*enough - 1));
        ++bounded;
    }
    EXPECT_GE(bounded, 10U);
}

TEST(WasmEqualsVm, ADamagedGraphIsRefusedClearlyOrRunsAlike) {
    const std::vector<GraphCase> cases = conformance_cases();
    std::mt19937 random{1};
    unsigned refused = 0;
    unsigned accepted = 0;
    for (unsigned round = 0; round < case_count(400) && !HasFailure(); ++round) {
        const std::string source = damaged(cases[round % cases.size()].source, random);
        const graph::LoadedGraph loaded = graph::load_graph(SourceFile{"a.graph", source});
        ASSERT_NE(loaded.resolved.has_value(), has_errors(loaded.diagnostics)) << source;
        for (const Diagnostic& problem : loaded.diagnostics) EXPECT_TRUE(is_clear(problem)) << render(problem);
        ++(loaded.resolved ? accepted : refused);
        // The game knows its functions, and only in a `.graph` can it look for them before they are called.
        if (loaded.resolved && !source.contains("Call")) expect_alike(source, {{.max_ops = 200}, 1, 3});
    }
    EXPECT_TRUE(refused > 0 && accepted > 0);
}

TEST(WasmEqualsVm, OnEveryPairOfUnusualValues) {
    for (const graph::NodeKindInfo& kind : graph::node_kinds()) {
        if (kind.role == graph::NodeRole::Event || kind.inputs.empty() || kind.kind == graph::NodeKind::Call) continue;
        SCOPED_TRACE(kind.name);
        GraphText graph;
        const std::string a = graph.then(graph.add("OnStart") + ".out", "Call", R"("function":"operand","arg_0":0)");
        const std::string b = graph.then(a + ".out", "Call", R"("function":"operand","arg_0":1)");
        const bool is_pure = kind.role == graph::NodeRole::Pure;
        const std::string node = is_pure ? graph.add(kind.name) : graph.then(b + ".out", kind.name);
        for (std::size_t port = 0; port < std::min<std::size_t>(kind.inputs.size(), 2); ++port) {
            graph.wire((port == 0 ? a : b) + ".result", std::format("{}.{}", node, kind.inputs[port].name));
        }
        const std::string exit = is_pure ? b + ".out" : std::format("{}.{}", node, kind.flow_outputs.front());
        const std::string probe = graph.then(exit, "Call", R"("function":"probe")");
        if (!kind.outputs.empty()) graph.wire(std::format("{}.{}", node, kind.outputs[0].name), probe + ".arg_0");
        const std::size_t count = samples().size() * (kind.inputs.size() > 1 ? samples().size() : 1);
        expect_alike(graph.text(), {{.max_ops = 12}, count, 2});
    }
}

TEST(WasmEqualsVm, OnTheLargestGraphs) {
    for (const auto& [name, source] : large_graphs()) {
        SCOPED_TRACE(name);
        EXPECT_THAT(expect_alike(source), Not(Contains(::testing::StartsWith("fails"))));
    }
}

TEST(WasmEqualsVm, TheCostliestNodesMeetTheOperationLimitBeforeTheFuelEnds) {
    const std::string text = '"' + std::string(graph::max_joined_bytes - 20, 'x') + '"';
    std::string arguments = R"("function":"count")";
    for (int index = 0; index < 8; ++index) arguments += std::format(R"(,"arg_{}":{})", index, text);
    for (const auto& [kind, inputs] : std::vector<std::pair<std::string, std::string>>{
             {"Lerp", R"("a":[1,2,3],"b":4)"}, {"Add", R"("a":)" + text}, {"Call", arguments}}) {
        GraphText graph;
        const std::string loop = graph.then(graph.add("OnStart") + ".out", "ForLoop", R"("end":100000)");
        std::string exit = loop + ".body";
        std::string value = loop + ".index";
        for (int count = 0; count < 30; ++count) {
            if (kind == "Call") {
                exit = graph.then(exit, kind, inputs) + ".out";
                continue;
            }
            const std::string node = graph.add(kind, inputs);
            graph.wire(kind == "Lerp" ? loop + ".index" : value, node + (kind == "Lerp" ? ".t" : ".b"));
            if (kind == "Lerp" && count > 0) graph.wire(value, node + ".a");
            value = node + ".result";
            if (kind == "Add") break;
        }
        graph.wire(value, graph.then(exit, "SetVariable") + ".value");

        WasmGame game{{.max_ops = 3'000}};
        game.declare([](ScriptApi& api) {
            using Text = std::string_view;
            api.function("count", {"a", "b", "c", "d", "e", "f", "g", "h"}, "Does nothing.",
                         [](Text, Text, Text, Text, Text, Text, Text, Text) {});
        });
        const Entity entity = game.spawn_scripted("a.wasm", module_of(graph.text()));
        game.step();
        ASSERT_EQ(game.error_code(entity), "ExecutionLimitExceeded") << game.error_text(entity);
        EXPECT_EQ(game.host().error_of(entity)->diagnostic.hint, "") << kind;
    }
}

/// Logs `label` at the start, and adds `step` to a variable in each frame.
std::string counter(const std::string& label, int step) {
    GraphText graph;
    graph.then(graph.add("OnStart") + ".out", "Log", std::format(R"("message":"{}")", label));
    const std::string set = graph.then(graph.add("OnUpdate") + ".out", "SetVariable", R"("name":"n")");
    const std::string sum = graph.add("Add", std::format(R"("b":{})", step));
    graph.wire(graph.add("GetVariable", R"("name":"n")") + ".value", sum + ".a");
    graph.wire(sum + ".result", set + ".value");
    return module_of(graph.text());
}

TEST(WasmBackend, AReloadRestartsAndABrokenFilePausesUntilItIsMended) {
    WasmGame game;
    const Entity entity = game.spawn_scripted("Dé jà.WASM", counter("one", 1));
    game.step(3);
    EXPECT_THAT(game.variables(entity), ::testing::HasSubstr("\"n\": 3"));
    game.rewrite("Dé jà.WASM", counter("two", 10).substr(0, 100));
    game.step();
    EXPECT_EQ(game.error_code(entity), "InvalidModule");
    game.rewrite("Dé jà.WASM", counter("two", 10));
    game.step(2);
    EXPECT_THAT(game.variables(entity), ::testing::HasSubstr("\"n\": 20"));
    EXPECT_THAT(game.printed(), ElementsAre("one", "two"));
}

TEST(WasmBackend, AReloadThatKeepsStateKeepsVariablesAndOutlastsABrokenFile) {
    WasmGame game{{}, {.reload = ReloadMode::Keep}};
    const Entity entity = game.spawn_scripted("a.wasm", counter("one", 1));
    game.step(3);
    game.rewrite("a.wasm", "");
    game.step();
    game.rewrite("a.wasm", counter("two", 10));
    game.step(2);
    EXPECT_THAT(game.variables(entity), ::testing::HasSubstr("\"n\": 24"));
    EXPECT_THAT(game.printed(), ElementsAre("one"));
}

TEST(WasmBackend, RemovingTheModulePausesItsScripts) {
    WasmGame game;
    const Entity entity = game.spawn_scripted("a.wasm", counter("one", 1));
    game.step();
    game.app.remove_module("wasm");
    game.step();
    EXPECT_EQ(game.state_of(entity), ScriptState::Paused);
}

} // namespace
} // namespace troupe::testing
