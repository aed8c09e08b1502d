// Modules that Troupe did not write: whatever they hold, the game goes on and says what was wrong.

#include "backends/wasm/wasm_game.hpp"
#include "graph_wasm/sample_graphs.hpp"
#include "support/markdown.hpp"
#include "troupe/graph_wasm/assemble.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <set>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view usual_manifest =
    R"({"abi":1,"nodes":["first"],"strings":["Log","SetVariable","SetPosition","nonesuch","x"],"registers":0,
        "frame":2,"events":[{"kind":"OnUpdate","entry":0}]})";

std::string assembled(std::string_view text, std::string_view manifest = usual_manifest) {
    const auto bytes = wasm::assemble(text, std::array{wasm::CustomSection{"troupe", manifest}});
    if (!bytes) throw std::runtime_error{render(bytes.error())};
    return *bytes;
}

/// A module whose `run` has that body and then returns 0.
std::string running(std::string_view body, std::string_view fields = {}, std::string_view memory = "1",
                    std::string_view manifest = usual_manifest) {
    return assembled(std::format(R"((module
        (import "troupe" "call" (func $call (param i32 i32 i32 i32) (result i32)))
        (import "troupe" "join" (func $join (param i32 i32 i32) (result i32)))
        (import "troupe" "random" (func $random (result f64)))
        (import "troupe" "delay" (func $delay (param i32 f64) (result i32)))
        (memory (export "memory") {})
        (global $node (export "node") (mut i32) (i32.const 0))
        (func $put (param $at i32) (param $tag i32) (param $payload i64)
            (i32.store (local.get $at) (local.get $tag)) (i64.store offset=8 (local.get $at) (local.get $payload)))
        (func $log (param $value i32)
            (call $put (i32.const 64) (i32.const 2) (i64.extend_i32_s (local.get $value)))
            (drop (call $call (i32.const 0) (i32.const 64) (i32.const 1) (i32.const 96))))
        {}
        (func (export "run") (param $entry i32) (param $max_ops i32) (result i32) (local $n i64) {} (i32.const 0))))",
                                 memory, fields, body),
                     manifest);
}

std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

/// A module whose `run` has these bytes, which the text format cannot state.
std::string running_bytes(const std::string& code) {
    std::string module = running(repeated("nop ", code.size()));
    return module.replace(module.find(std::string(code.size(), '\x01')), code.size(), code);
}

struct Fault {
    std::string module;
    std::string error;
};

void expect_errors(const std::vector<Fault>& faults, const graph::VmConfig& config = {.max_ops = 100}) {
    for (const auto& [module, error] : faults) {
        WasmGame game{config};
        const Entity entity = game.spawn_scripted("a.wasm", module);
        game.spawn_scripted("b.rhai", R"(fn update() { print("on"); })");
        game.step(2);
        EXPECT_THAT(game.error_text(entity), HasSubstr(error));
        EXPECT_EQ(std::ranges::count(game.printed(), "on"), 2) << error;
        ASSERT_EQ(game.log.problems.size(), 1U) << error;
        EXPECT_EQ(game.log.problems[0].diagnostic.file, "a.wasm");
    }
}

TEST(WasmGuards, AModuleThatBreaksTheAbiIsRefused) {
    const std::string memory = R"((memory (export "memory") 1))";
    const std::string node = R"((global (export "node") i32 (i32.const 0)))";
    const std::string run = R"((func (export "run") (param i32 i32) (result i32) (i32.const 0)))";
    const std::string all = memory + node + run;
    const std::array twice{wasm::CustomSection{"troupe", usual_manifest}, wasm::CustomSection{"troupe", "{}"}};
    expect_errors({
        {"", "InvalidModule: not a WebAssembly module"},
        {"(module)", "InvalidModule: not a WebAssembly module"},
        {running("").substr(0, 60), "InvalidModule: not a valid WebAssembly module: "},
        // The globals that the checks add are out of its reach.
        {running_bytes({"\x42\x00\x24\x01\x01\x01", 6}), "InvalidModule: not a valid WebAssembly module: "},
        {assembled(R"((import "env" "call" (func)))" + all), "InvalidImport: the module imports `env.call`"},
        {assembled(R"((import "troupe" "open" (func)))" + all), "InvalidImport: the module imports `troupe.open`"},
        {assembled(R"((import "troupe" "random" (func (result f32))))" + all),
         "`troupe.random` must be a function () -> (f64), not a function () -> (f32)"},
        {assembled(R"((import "troupe" "join" (global i32)))" + all), "not a global of type i32"},
        {assembled(node + run), "InvalidExport: the module does not export `memory`"},
        {assembled(memory + run), "does not export `node`"},
        {assembled(memory + node), "does not export `run`"},
        {assembled(memory + node + R"((func (export "run")))"), "`run` must be a function (i32, i32) -> (i32)"},
        {assembled(memory + run + R"((func (export "node")))"), "`node` must be a global of type i32"},
        {wasm::assemble(all, {}).value(), "InvalidManifest: the module must have one manifest"},
        {wasm::assemble(all, twice).value(), "and has 2"},
        {assembled(all, "{"), "InvalidManifest: the module's manifest is wrong: it is not JSON"},
        {running("", "", "0"), "frame of 2 cells does not fit its 0 bytes"},
        {running("", R"((data (i32.const 65536) "x"))"), "cannot start: out of bounds memory access"},
        {running("", "(func $s (loop (br 0))) (start $s)"), "its start function passed the limit"},
        {running("", "(func $s unreachable) (start $s)"), "cannot start: unreachable"},
        {running("", "(func $s (drop (call $random))) (start $s)"), "an import was called outside `run`"},
    });
}

TEST(WasmGuards, AModuleThatIsTooLargeIsRefused) {
    const auto nested = [](std::size_t depth, const std::string& inside = {}) {
        return running_bytes(repeated("\x02\x40", depth) + inside + repeated("\x0b", depth));
    };
    expect_errors({
        {running("", "", "65536"), "ModuleTooLarge: the module has 65536 pages of memory, over the limit of 256"},
        {running("", "(table 4000000000 funcref)"), "4000000000 entries in a table"},
        {running("", repeated("(table 1 funcref)", 5)), "5 tables"},
        {running("", std::format("(func (local {}))", repeated("i64 ", 16'385))), "16385 locals"},
        {running("", std::format("(func (param {}))", repeated("i64 ", 129))), "129 parameters"},
        {nested(8'192), "8193 nested blocks"},
        {nested(8'000, repeated("\x0f", 12'500).insert(0, {"\x41\x00", 2})), "blocks that its branches leave"},
    });
    WasmGame game;
    const Entity entity = game.spawn_scripted("a.wasm", nested(8'191));
    game.step();
    EXPECT_EQ(game.error_text(entity), "");
}

TEST(WasmGuards, EndlessWorkIsStopped) {
    const std::string limit = "ExecutionLimitExceeded at first";
    const std::string fill = "(memory.fill (i32.const 0) (i32.const 1) (i32.const 16777216))";
    // Doubles the String in cell 64 this many times.
    const auto grown = [](std::size_t times) {
        return "(call $put (i32.const 64) (i32.const 4) (i64.const 4))" +
               repeated("(drop (call $join (i32.const 64) (i32.const 64) (i32.const 64)))", times);
    };
    expect_errors({
        {running("(loop (br 0))"), limit},
        {running("(loop (br_table 0 0 (i32.const 1)))"), limit},
        {running(std::format("(loop (block (br 0) {0}) (if (i32.const 0) (then {0}) (else (br 1))))",
                             repeated("nop ", 300))),
         limit},
        {running("(call $f (i32.const 60))", R"((func $f (param i32) (if (local.get 0) (then
             (call $f (i32.sub (local.get 0) (i32.const 1))) (call $f (i32.sub (local.get 0) (i32.const 1)))))))"),
         limit},
        {running("(call $f)", "(func $f (call $f))"), "StackOverflow at first: the module's calls nest too deeply"},
        {running("(call $f)", "(table funcref (elem $f)) (func $f (call_indirect (i32.const 0)))"), "StackOverflow"},
        {running("(call $f)", std::format("(func $f (local {}) (call $f))", repeated("i64 ", 16'384))), limit},
        {running(std::format("(loop {} (br 0))", fill), "", "256"), limit},
        {running(repeated(fill, 1'000), "", "256"), limit},
        // `memory.fill`, with its opcode padded.
        {running_bytes({"\x03\x40\x41\x00\x41\x00\x41\x20\xfc\x8b\x80\x00\x00\x0c\x00\x0b", 16}), limit},
        {running("(loop (table.fill (i32.const 0) (ref.null func) (i32.const 65536)) (br 0))", "(table 65536 funcref)"),
         limit},
        {running("(loop (drop (memory.grow (i32.const 1))) (br 0))"), limit},
        {running("(loop (call $log (i32.const 1)) (br 0))"), limit},
        {running("(loop (drop (call $random)) (br 0))"), limit},
        {running("(loop (drop (call $delay (i32.const 0) (f64.const 1))) (br 0))"), limit},
        {running(grown(20) + "(loop (br 0))"), "ResourceLimitExceeded at first: the bytes in a joined String"},
        {running(grown(15) + R"((loop
             (call $put (i32.const 96) (i32.const 2) (local.tee $n (i64.add (local.get $n) (i64.const 1))))
             (drop (call $join (i32.const 96) (i32.const 64) (i32.const 128))) (br 0)))"),
         limit},
    });
}

TEST(WasmGuards, ACrowdDoesNotBurnItsFuelOneByOne) {
    WasmGame game{{.max_ops = 10}};
    const std::vector<Entity> crowd =
        game.spawn_crowd("a.wasm", running("(call $log (i32.const 1)) (loop (br 0))"), 500);
    game.step(2);
    EXPECT_LT(game.printed().size(), 50U);
    EXPECT_EQ(game.error_code(crowd.front()), "ExecutionLimitExceeded");
    EXPECT_EQ(game.state_of(crowd.back()), ScriptState::Paused);
}

TEST(WasmGuards, NothingThatAModuleSaysIsTrusted) {
    const auto calling = [](int name, long args, long count, long out, const std::string& before = {}) {
        return running(std::format("{} (drop (call $call (i32.const {}) (i32.const {}) (i32.const {}) (i32.const {})))",
                                   before, name, args, count, out));
    };
    expect_errors({
        {running("unreachable"), "ApiError at first: the module trapped: unreachable"},
        {running("(drop (i32.load (i32.const -1)))"), "trapped: out of bounds memory access"},
        {running("(drop (i32.div_s (i32.const 1) (i32.const 0)))"), "trapped: integer divide by zero"},
        {running("(return (i32.const 7))"), "returned the unknown status 7"},
        {running("(return (i32.const -1))"), "returned the unknown status -1"},
        {running("(global.set $node (i32.const -5)) (return (i32.const 4))"), "DivisionByZero: division by zero"},
        {calling(0, 65'505, 1, 64), "a cell at address 65505, outside its 65536 bytes"},
        {calling(0, -1, 1, 64), "a cell at address 4294967295"},
        {calling(0, 64, 1, -32), "a cell at address 4294967264"},
        {calling(0, 64, -1, 64), "passed 4294967295 arguments"},
        {calling(5, 64, 1, 64), "the String handle 5, which names no text"},
        {calling(0, 64, 1, 64, "(call $put (i32.const 64) (i32.const 4) (i64.const -1))"), "names no text"},
        {calling(0, 64, 1, 64, "(call $put (i32.const 64) (i32.const 7) (i64.const 0))"), "the unknown tag 7"},
        {calling(0, 64, 0, 64), "gave `Log` 0 arguments, and it takes 1"},
        {calling(1, 64, 2, 64), "TypeError at first: the module gave `SetVariable` no String for its `name`"},
        {calling(2, 64, 2, 64), "gave `SetPosition` no Entity for its `entity`"},
        {calling(3, 64, 0, 64, "(global.set $node (i32.const 9))"), "nonesuch"},
        {running("(drop (call $join (i32.const 0) (i32.const -8) (i32.const 0)))"), "outside its"},
        {running("(drop (call $delay (i32.const -1) (f64.const 0)))"), "gave the entry -1"},
        {running("(if (local.get $entry) (then unreachable)) (drop (call $delay (i32.const 999) (f64.const nan)))"),
         "trapped"},
    });
}

TEST(WasmGuards, NoImportWorksOnceOneHasFailed) {
    WasmGame game;
    const Entity entity = game.spawn_scripted("a.wasm", running(R"(
        (call $log (i32.const 1))
        (drop (call $call (i32.const 3) (i32.const 0) (i32.const 0) (i32.const 64)))
        (call $log (i32.const 2)))"));
    game.step(2);
    EXPECT_EQ(game.error_code(entity), "ApiError");
    EXPECT_THAT(game.printed(), ElementsAre("1"));
}

TEST(WasmGuards, MemoryAndTablesGrowOnlyToTheirCaps) {
    WasmGame game;
    game.spawn_scripted("a.wasm", running(R"(
        (call $log (memory.grow (i32.const 255))) (call $log (memory.grow (i32.const 1)))
        (call $log (table.grow (ref.null func) (i32.const 65535))) (call $log (table.grow (ref.null func) (i32.const 1))))",
                                          "(table 1 funcref)", "1 65536"));
    game.step(2);
    EXPECT_THAT(game.printed(), ElementsAre("1", "-1", "1", "-1", "1", "-1", "1", "-1"));
}

TEST(WasmGuards, VariablesCountAgainstTheHeapLimit) {
    WasmGame game{{}, {.limits = {.heap_bytes = 1'000, .heap_bytes_per_instance = 0}}};
    GraphText graph;
    const std::string loop = graph.then(graph.add("OnStart") + ".out", "ForLoop", R"("end":1000)");
    graph.wire(loop + ".index", graph.then(loop + ".body", "SetVariable") + ".name");
    const Entity entity = game.spawn_scripted("a.wasm", module_of(graph.text()));
    game.step();
    EXPECT_THAT(game.error_text(entity), HasSubstr("`heap_bytes`"));
}

TEST(WasmGuards, EveryRunFindsTheModuleAsItsStartFunctionLeftIt) {
    const std::string fields = R"((global $g (mut i32) (i32.const 1)) (data (i32.const 900) "\0a") (data $d "x")
        (func $s (global.set $g (i32.const 100))) (start $s))";
    const std::string count = R"(
        (global.set $g (i32.add (global.get $g) (i32.const 1)))
        (i32.store (i32.const 900) (i32.add (i32.load (i32.const 900)) (i32.const 10)))
        (i32.store (i32.const 60000) (i32.add (i32.load (i32.const 60000)) (i32.const 1000)))
        (call $log (i32.add (global.get $g) (i32.add (i32.load (i32.const 900)) (i32.load (i32.const 60000))))))";
    const std::string drop = "(memory.init $d (i32.const 0) (i32.const 0) (i32.const 1)) (data.drop $d)";
    for (const std::string& body : {count, count + drop}) {
        for (const unsigned threads : {1U, 3U}) {
            WasmGame game{{}, {.threads = threads}};
            game.spawn_crowd("a.wasm", running(body, fields), 260);
            game.step(2);
            EXPECT_EQ(game.printed(), std::vector<std::string>(520, "1121"));
        }
    }
}

TEST(WasmGuards, DamagedModulesGiveOnlyClearErrors) {
    const std::set<std::string> codes{"InvalidModule",
                                      "InvalidImport",
                                      "InvalidExport",
                                      "InvalidManifest",
                                      "ModuleTooLarge",
                                      "ExecutionLimitExceeded",
                                      "VariableLimitExceeded",
                                      "ResourceLimitExceeded",
                                      "DivisionByZero",
                                      "TypeError",
                                      "ApiError",
                                      "StackOverflow",
                                      "NonFiniteTransform"};
    std::vector<std::string> modules{running("(table.fill (i32.const 0) (ref.func $f) (i32.const 1)) (call $f)", R"(
        (table 2 funcref) (elem (i32.const 0) $f) (data (i32.const 9) "ab") (data $d "x") (start $f)
        (func $f (memory.init $d (i32.const 0) (i32.const 0) (i32.const 1)) (drop (v128.load (i32.const 0)))))")};
    for (const GraphCase& one : conformance_cases()) {
        if (one.source.size() < 1'100) modules.insert(modules.end(), {module_of(one.source), modules.front()});
    }
    std::mt19937 random{1};
    std::set<std::string> met;
    for (unsigned round = 0; round < case_count(10); ++round) {
        WasmGame game{{.max_ops = 50}};
        unsigned count = 0;
        for (const std::string& module : modules) {
            game.spawn_scripted(std::format("{}.wasm", count++), damaged(module, random));
        }
        game.step(3);
        for (const LogRecord::Problem& problem : game.log.problems) {
            const Diagnostic& error = problem.diagnostic;
            met.insert(error.code);
            EXPECT_TRUE(codes.contains(error.code) && is_clear(error)) << render(error);
        }
    }
    EXPECT_TRUE(met.contains("InvalidModule") && met.contains("InvalidManifest"));
}

TEST(WasmPage, TheHandWrittenModuleRuns) {
    WasmGame game;
    game.spawn_scripted("a.wasm",
                        assembled(code_blocks("docs/wasm.md", "wat").at(0), code_blocks("docs/wasm.md", "json").at(3)));
    game.step(1, 0.25);
    EXPECT_THAT(game.printed(), ElementsAre("0.25"));
}

} // namespace
} // namespace troupe::testing
