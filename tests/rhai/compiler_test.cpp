#include "rhai/session.hpp"
#include "support/repeat.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace troupe::rhai {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// The debug text of a script's result, or the report of its error.
std::string result_of(const std::string& source, Mode mode = Mode::Plain) {
    const Outcome outcome = Session{mode}.run(source);
    return outcome.error.empty() ? outcome.value : outcome.report;
}

using troupe::testing::repeat;

std::size_t count_nodes(const vm::Node& node, vm::Kind kind) {
    std::size_t count = node.kind == kind ? 1 : 0;
    for (const vm::Node& child : node.children) count += count_nodes(child, kind);
    return count;
}

/// How many nodes of a kind the top level of `source` compiles to.
std::size_t count_nodes(const std::string& source, vm::Kind kind) {
    Session session;
    EXPECT_EQ(session.run(source).report, "");
    return count_nodes(session.program().main->body, kind);
}

TEST(RhaiLiterals, AFloatOutOfRangeRoundsToInfinityOrZeroHoweverItIsWritten) {
    const std::string zeros = repeat("0", 400);
    for (const std::string& large :
         std::vector<std::string>{"5e400", "0.5e400", "0.5E+400", "1" + zeros + "e-1", "1" + zeros}) {
        EXPECT_EQ(result_of(large + " > 1e308"), "true") << large;
        EXPECT_EQ(result_of("-" + large + " < -1e308"), "true") << large;
    }
    for (const std::string& small : std::vector<std::string>{"5e-400", "0." + zeros + "1", "00." + zeros + "1e1"}) {
        EXPECT_EQ(result_of(small), "0.0") << small;
    }
}

TEST(RhaiOrder, AChainRunsItsOperandsBeforeItsRootAndItsMethods) {
    Session session;
    session.run("fn p(n) { print(n); n } p(1).max(p(2)).max(p(3));");
    EXPECT_THAT(session.prints, ElementsAre("2", "3", "1"));
    EXPECT_EQ(result_of("let a = [1, 2]; a.pop().max(a.len * 10)"), "20");
    EXPECT_EQ(result_of("let i = 0; let a = [[1, 2], [3, 4]]; a[i][{ i = 1; i }]"), "2");
}

TEST(RhaiOrder, AFirstArgumentThatIsAVariableIsReadLast) {
    EXPECT_EQ(result_of("fn f(a, b) { a } let x = 1; let g = || x = 2; f(x, g.call())"), "2");
    EXPECT_EQ(result_of("let x = 1; fn g() { x = 2 } fn f(a, b) { a } f(x, g())", Mode::Entity), "2");
    EXPECT_EQ(result_of("let x = 1; fn g() { x = 2; 0 } x + g()", Mode::Entity), "1");
}

TEST(RhaiChains, AnOptionalLinkSkipsTheRestButNotItsOperands) {
    EXPECT_EQ(result_of("let u; [u?.a.b.c, u?[0].f(), u?.a?.b]"), "[(), (), ()]");
    EXPECT_EQ(result_of("let u; let n = 0; u?.f({ n = 1; 0 }); n"), "1");
    EXPECT_EQ(result_of("let m = #{ a: [[1]] }; let i = 0; m?.a?[i]?.push(2); m?.a[i][0] += 5; m"),
              R"(#{"a": [[6, 2]]})");
    EXPECT_EQ(result_of("let a = [[1], [2]]; [a.pop()?.len(), a]"), "[1, [[1]]]");
    EXPECT_THAT(result_of("const M = #{ a: [] }; M.a?.push(1);"), HasSubstr("constant"));
}

TEST(RhaiChains, OnlyAVariableIsChangedInPlace) {
    EXPECT_EQ(result_of("let a = [1]; ({ a }).push(2); (if true { a }).push(3); (a ?? 0).push(4); a"), "[1]");
    EXPECT_EQ(result_of("const A = [1]; ({ A }).pop()"), "1");
    EXPECT_EQ(result_of("fn fresh() { [1] } let a = fresh(); a.push(2); fresh()"), "[1]");
}

TEST(RhaiControl, WhatRhaiGetsWrongDoesWhatTheAuthorMeant) {
    EXPECT_EQ(result_of("let i = 0; do { i += 1; continue; } while i < 3; i"), "3");
    EXPECT_EQ(result_of("let x = 1; let f = || x; switch x { 1 => `one`, _ => `other` }"), R"("one")");
    EXPECT_EQ(result_of("switch 5 { 5 if false => 1, 0..9 => 2, _ => 3 }"), "2");
    EXPECT_EQ(result_of("let a = [1, 5]; a.map(|v| v < a.len)"), "[true, false]");
    EXPECT_EQ(result_of("[-0x10, 1E3]"), "[-16, 1000.0]");
}

TEST(RhaiControl, ASwitchKeepsItsSubjectWhileGuardsRun) {
    EXPECT_EQ(result_of("let x = 1; switch x { 1 if ({ x = 2; false }) => 0, 2 => 2, 1 => 1 }"), "1");
}

TEST(RhaiControl, ASwitchMatchesTheItemsOfArraysAndMapsExactly) {
    EXPECT_EQ(result_of("switch [1, 2.0] { [1] => 0, [1, 2] => 1, [1, 2.0] => 2 }"), "2");
    EXPECT_EQ(result_of("switch #{ k: ['a'] } { #{ j: ['a'] } => 0, #{ k: [`a`] } => 1, #{ k: ['a'] } => 2 }"), "2");
}

TEST(RhaiControl, ABreakInAConditionLeavesTheLoopAroundIt) {
    EXPECT_EQ(result_of("let u; loop { while u ?? break 7 { } }"), "7");
}

TEST(RhaiControl, ARangeMayBeOpenAtEitherEnd) {
    EXPECT_EQ(result_of(R"(let s = "hello"; [s[..2], s[3..], s[..=0]])"), R"(["he", "lo", "h"])");
    EXPECT_EQ(result_of("switch 99 { ..5 => 1, 5.. => 2 }"), "2");
}

TEST(RhaiClosures, ParametersConstantsAndCaughtErrorsCanBeCaptured) {
    EXPECT_EQ(result_of("fn f(n) { let g = || n += 1; g.call(); n } f(1)"), "2");
    EXPECT_EQ(result_of("const K = 2; (|| || K).call().call()"), "2");
    EXPECT_EQ(result_of("let f; try { throw 4 } catch (e) { f = || e } f.call()"), "4");
    EXPECT_THAT(result_of("const K = [1].len; (|| K = 2).call()"), HasSubstr("constant"));
}

TEST(RhaiConstants, ArithmeticThatFailsIsLeftToFailWhenItRuns) {
    EXPECT_EQ(result_of("let r; try { 1 / 0 } catch (e) { r = e.error } r"), R"("ErrorArithmetic")");
    EXPECT_THAT(result_of("const M = -9223372036854775808; -M"), HasSubstr("error"));
}

TEST(RhaiScopes, EvalSharesVariablesWithClosuresAndNestedEvals) {
    EXPECT_EQ(result_of(R"(let x = 1; let f = eval("|| x += 1"); f.call(); f.call(); x)"), "3");
    EXPECT_EQ(result_of(R"~(eval("eval(`let y = 4`)"); let f = || y; f.call())~"), "4");
    EXPECT_EQ(result_of(R"(let o = []; for (v, i) in [5, 6] { o.push(eval("v + i")); } o)"), "[5, 7]");
    EXPECT_EQ(result_of(R"(const K = 3; fn f() { eval("global::K") } f())"), "3");
    EXPECT_EQ(result_of(R"~(fn bump() { n += 1 } let n = 0; eval("bump!()"); n)~"), "1");
    EXPECT_THAT(result_of(R"~(const L = [1]; eval("L.push(2)"))~"), HasSubstr("constant"));
    EXPECT_THAT(result_of(R"(eval("fn f() { }"))"), HasSubstr("cannot define a function"));
}

TEST(RhaiScopes, AnErrorInEvalPointsAtTheCall) {
    EXPECT_EQ(Session{}.run("\n\neval(`1;\n[][0]`)").line, 3);
    EXPECT_THAT(result_of(R"(eval("|| [][0]").call())"), HasSubstr("out of bounds"));
}

TEST(RhaiScopes, ACallInTheCallersScopeMayNestAndRecurse) {
    EXPECT_EQ(result_of("fn down(n) { if n > 0 { sum += n; down!(n - 1) } } let sum = 0; down!(4); sum"), "10");
    EXPECT_EQ(result_of("fn add(a, b) { a + b + c } let c = 100; call!(add.curry(1), 10)"), "111");
}

TEST(RhaiScopes, EvalCannotEscapeTheLimits) {
    EXPECT_THAT(result_of(R"~(fn f() { eval("f()") } f())~"), HasSubstr("limit"));
    EXPECT_THAT(Session(Mode::Plain, {.operations = 20'000}).run(R"(loop { eval("1") })").report,
                HasSubstr("`limits.operations`"));
    EXPECT_THAT(Session(Mode::Plain, {.heap_bytes = 1 << 20}).run(R"(loop { eval("|| 1") })").report,
                HasSubstr("`limits.heap_bytes`"));
}

TEST(RhaiErrors, AreToldInTheScriptsOwnTerms) {
    EXPECT_THAT(result_of("const LIST = [1]; LIST.push(2)"), HasSubstr("cannot change the constant `LIST`"));
    EXPECT_THAT(result_of("[[]].map(|a| a[0])"), HasSubstr("in a closure, called from"));
    EXPECT_THAT(result_of("eval(`[][0]`)"), ::testing::Not(HasSubstr("called from")));
    EXPECT_THAT(result_of("try {\n[][0] } catch {\nthrow; }"),
                HasSubstr("length 0 (caught on line 2, and thrown again)"));
}

TEST(RhaiErrors, AnUnknownNameComesWithAHint) {
    EXPECT_THAT(result_of("let speed = 1; sped + 1"), HasSubstr("^^^^ did you mean `speed`?"));
    EXPECT_THAT(result_of(R"(let speed = 1; eval("sped"))"), HasSubstr("did you mean `speed`?"));
    EXPECT_THAT(result_of("const K = 1; fn f() { K } f()"), HasSubstr("did you mean `global::K`?"));
    EXPECT_THAT(result_of("let k = 1; fn f() { k } f()"), HasSubstr("pass it as an argument"));
    EXPECT_THAT(result_of("let f = || 1; f()"), HasSubstr("`f.call(...)`"));
    EXPECT_THAT(result_of("PI"), HasSubstr("did you mean `PI()`?"));
}

TEST(RhaiDepth, TheDeepestSourceThatParsesAlsoCompilesAndRuns) {
    const std::pair<const char*, const char*> forms[] = {{"-(", ")"},
                                                         {"[", "][0]"},
                                                         {"#{a:", "}?.a"},
                                                         {"abs(", ")"},
                                                         {"x.max(", ")"},
                                                         {"if x > 0 {", "}"},
                                                         {"loop { break ", "}"},
                                                         {"switch x { 1 => {", "}}"},
                                                         {"try {", "} catch {}"},
                                                         {"for (a, b) in [1] { return ", "}"}};
    for (const auto& [open, close] : forms) {
        const std::size_t depth = *open == '-' ? 128 : 255;
        EXPECT_EQ(result_of("let x = 1;" + repeat(open, depth) + "x" + repeat(close, depth)), "1") << open;
    }
    EXPECT_EQ(result_of("let x = 1; let f = " + repeat("|| ", 256) + "x; f" + repeat(".call()", 256)), "1");
    EXPECT_EQ(result_of("let x = 1; x" + repeat(" + x", 1000)), "1001");
    EXPECT_EQ(result_of("let x = 1; x" + repeat(".abs()", 1000)), "1");
    EXPECT_EQ(result_of("let x; x" + repeat(" ?? x", 1000) + " ?? 1"), "1");
    EXPECT_EQ(result_of("let x = 1;" + repeat("if x < 0 { 0 } else ", 5000) + "{ 1 }"), "1");
}

TEST(RhaiDepth, RecursionThroughACallbackStopsBeforeTheStackEnds) {
    EXPECT_EQ(Session{}.run("fn f(x) { [x].map(f) } f(1)").error, "runtime");
}

TEST(RhaiIr, OrdinaryCodeGivesThePlainestTree) {
    using enum vm::Kind;
    EXPECT_EQ(count_nodes("for i in 0..3 { } for i in range(0, 3) { }", ForRange), 2);
    EXPECT_EQ(count_nodes("let x = 1; x = x + 2;", Update), 1);
    EXPECT_EQ(count_nodes("let x = 1; switch x { 1 => 2, 3 | 4 => 5, 6..9 => 7 }", If), 1);
    EXPECT_EQ(count_nodes("let a = [1]; a.push(a.len().max(a[0])); a.map(|v| v).filter(|v| true);", Let), 1);
    EXPECT_EQ(count_nodes("let a = 1; let b = 2; const C = 3; || a + C", NewCell), 1);
    EXPECT_EQ(count_nodes("const A = 2; const B = A * 1.5; [[A, -B], #{ k: 1 << A }]", Constant), 3);
}

} // namespace
} // namespace troupe::rhai
