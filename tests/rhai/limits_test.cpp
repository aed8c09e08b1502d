#include "support/repeat.hpp"
#include "troupe/rhai/engine.hpp"

#include "support/temp_folder.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>

namespace troupe::rhai {
namespace {

using ::testing::HasSubstr;

/// The debug text of a script's result; or, if it fails, the setting that its error names, or else the whole error.
std::string outcome(const std::string& source, const Limits& limits = {}) {
    const auto result = Engine{{.limits = limits, .on_print = [](std::string_view) {}}}.eval(source);
    if (result) return result->to_debug();
    const std::string& message = result.error().front().message;
    const std::size_t at = message.find("limits.");
    return at != std::string::npos ? message.substr(at, message.find('`', at) - at) : render(result.error());
}

using troupe::testing::repeat;

TEST(RhaiOperationLimit, EachTurnOfALoopCostsOne) {
    for (const char* loop : {"for i in 0..N { n += 1 }", "while n < N { n += 1 }", "do { n += 1 } until n == N;",
                             "loop { n += 1; if n == N { break } }", "while n < N { n += 1; continue; }",
                             "do { n += 1; continue; } while n < N;", "for i in 0..N { n += 1; continue; }"}) {
        EXPECT_EQ(outcome(std::format("const N = 998; let n = 0; {} n", loop), {.operations = 1000}), "998") << loop;
        EXPECT_EQ(outcome(std::format("const N = 1002; let n = 0; {} n", loop), {.operations = 1000}),
                  "limits.operations")
            << loop;
    }
}

TEST(RhaiOperationLimit, TheDefaultIsTenMillion) {
    EXPECT_EQ(outcome("for i in 0..9_999_990 { } 1"), "1");
    EXPECT_EQ(outcome("for i in 0..10_000_010 { } 1"), "limits.operations");
}

TEST(RhaiOperationLimit, CallsCallbacksAndBuiltInsAreCharged) {
    // Each of these costs about N operations.
    for (const char* work :
         {"fn f(n) { if n > 1 { f(n / 2); f(n / 2) } } f(N / 2)", "let a = []; a.pad(N, 0); a.map(|x| x)",
          "let a = []; a.pad(N, 0); a.for_each(|| this)", "let a = []; a.pad(N, 0); a.map(Fn(`abs`))",
          "let a = []; a.pad(N * 16, 0)", "let s = ``; s.pad(N * 256, 'x')", "blob(N * 256)", "sleep(N * 1e-6)",
          "let a = []; a.pad(1600, 0); for i in 0..N / 100 { a.contains(1) }",
          "let a = []; a.pad(1600, 0); for i in 0..N / 100 { let b = a; b[0] = 1; }"}) {
        EXPECT_EQ(outcome(std::format("const N = 400; {}; 1", work), {.operations = 1000}), "1") << work;
        EXPECT_EQ(outcome(std::format("const N = 1600; {}; 1", work), {.operations = 1000}), "limits.operations")
            << work;
    }
}

TEST(RhaiOperationLimit, NoScriptCanCatchIt) {
    for (const char* source : {"try { loop { } } catch { }", "loop { try { loop { continue } } catch { } }",
                               "try { [1].map(|x| loop { }) } catch { }", "try { eval(`loop { }`) } catch { }",
                               "try { [2, 1].sort(|a, b| loop { }) } catch { }", "loop { try { throw 1 } catch { } }",
                               "try { sleep(1e300) } catch { }"}) {
        EXPECT_EQ(outcome(source, {.operations = 5000}), "limits.operations") << source;
    }
}

TEST(RhaiOperationLimit, EachCallHasTheWholeBudgetAndConversionsAreCharged) {
    Engine engine{{.limits = {.operations = 1000}}};
    engine.register_fn("count", [](const std::vector<int>& list) { return list.size(); });
    CompiledScript script = engine.compile("fn work(list, times) { for i in 0..times { list.count() } }").value();
    const std::vector<int> list(1600);
    EXPECT_TRUE(script.call("work", list, 9));
    EXPECT_EQ(script.call("work", list, 11).error().front().code, "OperationLimit");
    EXPECT_TRUE(script.call("work", list, 9));
}

struct Recursion {
    const char* name;
    /// It goes down N levels, and gives 0.
    const char* source;
    int calls_per_level;
};

void PrintTo(const Recursion& route, std::ostream* out) {
    *out << route.name;
}

class RhaiCallDepth : public ::testing::TestWithParam<Recursion> {};

TEST_P(RhaiCallDepth, AThousandCallsMayNestAndNoMore) {
    const auto at_depth = [](int levels) { return std::format("const N = {}; {}", levels, GetParam().source); };
    const int levels = 1000 / GetParam().calls_per_level;
    EXPECT_EQ(outcome(at_depth(levels)), "0");
    EXPECT_EQ(outcome(at_depth(levels + 1)), "limits.call_depth");
    EXPECT_EQ(outcome(at_depth(11), {.call_depth = 10}), "limits.call_depth");
}

TEST_P(RhaiCallDepth, AHighSettingNeverOverflowsTheStack) {
    const std::string source = std::format("const N = 1 << 40; {}", GetParam().source);
    EXPECT_THAT(outcome(source, {.call_depth = 20'000}),
                ::testing::AnyOf("limits.call_depth", HasSubstr("overflow the stack")));
}

INSTANTIATE_TEST_SUITE_P(
    Routes, RhaiCallDepth,
    ::testing::Values(Recursion{"Function", "fn f(n) { if n > 1 { f(n - 1) } else { 0 } } f(N)", 1},
                      Recursion{"Try", "fn f(n) { try { if n > 1 { f(n - 1) } } catch { } 0 } f(N)", 1},
                      Recursion{"Method", "fn f(n) { if n > 1 { this.f(n - 1) } else { 0 } } let m = #{}; m.f(N)", 1},
                      Recursion{"Pointer", "fn f(n) { if n > 1 { Fn(`f`).call(n - 1) } else { 0 } } f(N)", 1},
                      Recursion{"Closure", "let f; f = |n| if n > 1 { f.call(n - 1) } else { 0 }; f.call(N)", 1},
                      Recursion{"MapField", "let m = #{ f: |n| if n > 1 { this.f(n - 1) } else { 0 } }; m.f(N)", 1},
                      Recursion{"CallersScope", "fn f(n) { if n > 1 { f!(n - 1) } else { 0 } } f!(N)", 1},
                      Recursion{"Callback", "fn f(n) { if n > 1 { [n - 1].map(Fn(`f`))[0] } else { 0 } } f(N)", 1},
                      Recursion{"Sort", "fn f(n) { [1, 2].sort(|a, b| if n > 1 { f(n - 1) } else { 0 }); 0 } f(N)", 2},
                      Recursion{"Eval", "fn f(n) { eval(`if n > 1 { f(n - 1) } else { 0 }`) } f(N)", 2}),
    [](const auto& route) { return route.param.name; });

TEST(RhaiNestingLimit, SourceNests256Deep) {
    const std::pair<const char*, const char*> forms[] = {{"(", ")"}, {"{", "}"}, {"abs(", ")"}, {"[", "][0]"}};
    for (const auto& [open, close] : forms) {
        const auto nested = [&](std::size_t depth) { return repeat(open, depth) + "1" + repeat(close, depth); };
        EXPECT_EQ(outcome(nested(256)), "1") << open;
        EXPECT_EQ(outcome(nested(257)), "limits.nesting") << open;
        EXPECT_EQ(outcome(nested(9), {.nesting = 8}), "limits.nesting") << open;
        EXPECT_EQ(outcome(nested(20'000), {.nesting = UINT64_MAX}), "limits.nesting") << open;
    }
}

TEST(RhaiNestingLimit, TheDeepestSourceCompilesAtTheDeepestCall) {
    const std::string text = repeat("[", 255) + "1" + repeat("][0]", 255);
    EXPECT_EQ(
        outcome(std::format("fn f(n) {{ if n > 1 {{ [n - 1].map(Fn(`f`))[0] }} else {{ eval(`{}`) }} }} f(999)", text)),
        "1");
}

TEST(RhaiNestingLimit, JsonNests256Deep) {
    const auto parsed = [](std::size_t depth) {
        return outcome(
            std::format(R"(parse_json(`{{"a": {}{}}}`).len())", repeat("[", depth - 1), repeat("]", depth - 1)));
    };
    EXPECT_EQ(parsed(256), "1");
    EXPECT_EQ(parsed(257), "limits.nesting");
    EXPECT_EQ(parsed(20'000), "limits.nesting");
}

TEST(RhaiValueLimit, AStringArrayOrBlobMayBeAsLargeAsTheLimitAndNoLarger) {
    constexpr Limits limits{.value_bytes = 4096};
    // Each makes `v` of length N; an item of an array takes 16 bytes.
    const std::pair<const char*, int> makers[] = {
        {"let v = ``; for i in 0..N { v += 'x' }", 4096},
        {"let v = ``; v.pad(N, 'x');", 4096},
        {"let v = ``; v.pad(N - 1, 'x'); v = `${v}x`;", 4096},
        {"let v = `y`; v.pad(N - 1, 'x'); v.replace(`y`, `zz`);", 4096},
        {"let v = blob(N);", 4096},
        {"let v = blob(); for i in 0..N { v.push(1) }", 4096},
        {"let v = []; for i in 0..N { v.push(i) }", 256},
        {"let v = []; v.pad(N, 0);", 256},
        {"let v = []; v.pad(N - 1, 0); v = [1] + v;", 256},
        {"let v = blob(N).to_array();", 256},
        {"let v = ``; v.pad(N, 'x'); v = v.to_chars();", 256},
    };
    for (const auto& [make, most] : makers) {
        EXPECT_EQ(outcome(std::format("const N = {}; {} v.len()", most, make), limits), std::to_string(most)) << make;
        EXPECT_EQ(outcome(std::format("const N = {}; try {{ {} }} catch {{ }}", most + 1, make), limits),
                  "limits.value_bytes")
            << make;
    }
}

TEST(RhaiValueLimit, AMapIsLimitedToo) {
    const auto filled = [](int keys) {
        return outcome(std::format("let m = #{{}}; for i in 0..{} {{ m[`${{i}}`] = i }} m.len()", keys),
                       {.value_bytes = 4096});
    };
    EXPECT_EQ(filled(128), "128");
    EXPECT_EQ(filled(257), "limits.value_bytes");
}

TEST(RhaiValueLimit, TheDefaultIs64MiBAndAVastRequestIsRefusedAtOnce) {
    constexpr Limits unhurried{.operations = UINT64_MAX};
    EXPECT_EQ(outcome("blob(64 << 20).len()"), "67108864");
    for (const char* source : {"blob((64 << 20) + 1)", "blob(1 << 62)", "[].pad(1 << 62, 0)", "``.pad(1 << 62, 'x')",
                               "let s = ``; s.pad(1 << 62, `é`)"}) {
        EXPECT_EQ(outcome(source, unhurried), "limits.value_bytes") << source;
    }
}

TEST(RhaiValueLimit, TheTextOfAValueThatSharesItsPartsIsLimited) {
    for (const char* use : {"print(a)", "debug(a)", "`${a}`", "a.to_string()", "#{ a: a }.to_json()", "`` + a"}) {
        EXPECT_EQ(outcome(std::format("let a = [1]; for i in 0..60 {{ a = [a, a] }} {}", use), {.value_bytes = 4096}),
                  "limits.value_bytes")
            << use;
    }
}

TEST(RhaiValueLimit, WhatAHostGivesIsLimitedToo) {
    Engine engine{{.limits = {.value_bytes = 64}}};
    engine.register_fn("text", [](std::size_t size) { return std::string(size, 'x'); });
    EXPECT_TRUE(engine.eval("text(64)"));
    EXPECT_EQ(engine.eval("text(65)").error().front().code, "ValueSizeLimit");
    EXPECT_EQ(engine.compile("fn f(a) { }")->call("f", std::vector<int>(5)).error().front().code, "ValueSizeLimit");
}

TEST(RhaiHeapLimit, AllOfAScriptsValuesCountAndWhatIsDroppedDoesNot) {
    constexpr Limits limits{.heap_bytes = 1 << 20};
    EXPECT_EQ(outcome("let a = []; for i in 0..15 { a.push(blob(1 << 16)) } 1", limits), "1");
    EXPECT_EQ(outcome("let a = []; try { for i in 0..16 { a.push(blob(1 << 16)) } } catch { }", limits),
              "limits.heap_bytes");
    EXPECT_EQ(outcome("for i in 0..100 { let b = blob(1 << 18); } 1", limits), "1");
    for (const char* link : {"[a]", "#{ a: a }", "{ let b = a; || b }", "Fn(`f`).curry(a)"}) {
        EXPECT_EQ(outcome(std::format("let a; loop {{ a = {}; }}", link), limits), "limits.heap_bytes") << link;
    }
}

TEST(RhaiScriptLimit, TextFilesAndModulesMayBeAsLargeAsTheLimitAndNoLarger) {
    const troupe::testing::TempFolder folder;
    Engine engine{{.limits = {.script_bytes = 64}, .import_root = folder.path()}};
    const std::string largest = "1" + std::string(63, ' ');
    EXPECT_TRUE(engine.eval(largest));
    EXPECT_TRUE(engine.eval_file(folder.write("fits.rhai", largest)));
    EXPECT_TRUE(engine.eval(R"(import "fits";)"));
    for (const auto& result : {engine.eval(largest + ' '), engine.eval_file(folder.write("over.rhai", largest + ' ')),
                               engine.eval(R"(import "over";)"), engine.eval("let s = ``; s.pad(65, ' '); eval(s)")}) {
        ASSERT_FALSE(result);
        EXPECT_THAT(render(result.error()), HasSubstr("64 bytes (`limits.script_bytes`)"));
    }
}

TEST(RhaiDeepValues, AreBuiltPrintedComparedAndDropped) {
    const auto with_two = [](std::string_view link, std::string_view use) {
        return outcome(std::format("fn make() {{ let a = 0; for i in 0..30_000 {{ a = {}; }} a }}"
                                   "let a = make(); let b = make(); {}",
                                   link, use));
    };
    EXPECT_EQ(with_two("[a]", "print(a); [a == b, a != [b], b in [a], a.to_debug().len]"), "[true, true, true, 60001]");
    EXPECT_EQ(with_two("#{ k: a }", "[a == b, a.to_json().len, `${a}`.len]"), "[true, 180001, 240001]");
    EXPECT_EQ(with_two("{ let inner = a; || inner }", "type_of(a.call())"), R"("Fn")");
    EXPECT_EQ(with_two("Fn(`f`).curry(a)", "a"), "Fn(f)");
    EXPECT_THAT(with_two("[a]", "throw a"), HasSubstr("the script threw [[[["));
    EXPECT_EQ(with_two("[a]", "a").size(), 60'001);
}

TEST(RhaiDeepValues, MayBeConstantsMadeOfOneAnother) {
    std::string source = "const A0 = [];";
    for (int depth = 1; depth <= 20'000; ++depth) source += std::format("const A{0} = [A{1}, A{1}];", depth, depth - 1);
    source += "A20000.len()";
    EXPECT_EQ(outcome(source), "2");
    EXPECT_EQ(outcome("eval(`" + source + "`)"), "2");
}

TEST(RhaiCycles, ClosuresThatHoldThemselvesAreFreedWithTheirScript) {
    auto witness = std::make_shared<int>();
    Engine engine;
    engine.register_fn("witness", [&] { return witness; });
    for (const char* source : {"let w = witness(); let f; f = || [f, w]; f", "let m = [witness()]; m.push(|| m); m",
                               "let w = witness(); let f; eval(`f = || [f, w]`); f"}) {
        {
            const auto result = engine.eval(source);
            EXPECT_EQ(witness.use_count(), 2) << source;
        }
        EXPECT_EQ(witness.use_count(), 1) << source;
    }
}

// A copy is charged for, so one on each of these turns would cost hundreds of times the budget.
TEST(RhaiCopies, AppendingDoesNotCopy) {
    for (const char* turn : {"a.push(i)", "push(a, i)", "a += [i]", "a = a + [i]", "m.a.push(i)", "m.a += i",
                             "a.grow()", "grow_captured.call()", "s += `0123456789`", "s = s + i",
                             "s.append(`0123456789`)", "m.s += `0123456789`", "m[`${i}`] = i"}) {
        const std::string source =
            std::format("fn grow() {{ this.push(0) }} let a = []; let s = ``; let m = #{{ a: [], s: `` }};"
                        "let c = []; let grow_captured = || c.push(0); for i in 0..5000 {{ {}; }} 1",
                        turn);
        EXPECT_EQ(outcome(source, {.operations = 20'000}), "1") << turn;
    }
    EXPECT_EQ(outcome("let a = []; for i in 0..5000 { let b = a; a.push(i); } 1", {.operations = 20'000}),
              "limits.operations");
}

TEST(RhaiCopies, NorDoesAppendingToAValueThatIsAboutToBeReplaced) {
    const auto looped = [](std::string_view turn) {
        return std::format(
            "fn pushed(list, item) {{ list.push(item); list }} fn joined(a, b) {{ a + b }}"
            "fn grow() {{ this.s = this.s + `0123456789`; }} let a = []; let s = ``; let t = `0123456789`;"
            "let m = #{{ a: [], s: `` }}; let k = `s`; for i in 0..5000 {{ {}; }} 1",
            turn);
    };
    constexpr Limits limits{.operations = 20'000};
    for (const char* turn : {"s = s + t + i.to_string()", "s = `${s}${t}`", "s = joined(s, t)", "a = pushed(a, i)",
                             "a = joined(a, [i])", "a = a + [i] + [i]", "try { s = s + t + i; } catch { }"}) {
        EXPECT_EQ(outcome(looped(turn), limits), "1") << turn;
    }
    // These hold for top-level variables that last, too.
    for (const char* turn : {"s = s + `0123456789` + i + ','", "m.s = m.s + t", "m.a = m.a + [i]", "m.grow()"}) {
        EXPECT_EQ(outcome(looped(turn), limits), "1") << turn;
        EXPECT_TRUE(Engine{{.limits = limits}}.compile(looped(turn))->run()) << turn;
    }
}

TEST(RhaiCopies, NoScriptCanTellThatACopyWasSpared) {
    const std::pair<const char*, const char*> steps[] = {
        {"let old = s; s = s + `a` + 1; [old, s]", R"(["s0", "s0a1"])"},
        {"s = s + `a` + s; s", R"("s0as0")"},
        {"let old = m; m.s = m.s + `a` + 1; [old.s, m.s]", R"(["s0", "s0a1"])"},
        {"m.s = m.s + `a` + m; m.s", R"("s0a#{\"s\": \"s0\"}")"},
        {"m.s = m.s + `a` + m.s; m.s", R"("s0as0")"},
        {"m.t = m.s + `a`; m", R"(#{"s": "s0", "t": "s0a"})"},
        {"let t = s + `a`; [s, t]", R"(["s0", "s0a"])"},
        {"s.tag = 1; s = s + `a` + 1; s.tag", "0"},
        {"try { s = s + `a` + fail(1); } catch { } s", R"("s0")"},
        {"try { s = fail(s); } catch { } s", R"("s0")"},
        {"try { return fail(s); } catch { } s", R"("s0")"},
        {"loop { s = s + `a` + (() ?? break); } s", R"("s0")"},
        {"s = { let t = ``; for i in 0..2 { t += same(s); } t }; s", R"("s0s0")"},
        {"s.pad(99, 'x'); let t = `${s}a`; s = `${s}bb`; [t.len, s.len]", "[100, 101]"},
    };
    const std::string start = "fn fail(v) { throw 0 } fn same(v) { v } let s = `s` + 0; let m = #{ s: `s` + 0 };";
    for (const auto& [source, result] : steps) EXPECT_EQ(outcome(start + source), result) << source;
}

TEST(RhaiCopies, PassingALargeArrayDoesNotCopyIt) {
    // There is room for the array once, not twice.
    constexpr Limits limits{.heap_bytes = 1'500'000};
    const std::string start = "let a = []; a.pad(1 << 16, 0); fn same(list) { list } fn change(list) { list[0] = 1 }";
    EXPECT_EQ(outcome(start + "let b = same(a); let m = #{ a: a }; let f = same.curry(a); f.call().len", limits),
              "65536");
    EXPECT_EQ(outcome(start + "change(a); a.len", limits), "limits.heap_bytes");
}

} // namespace
} // namespace troupe::rhai
