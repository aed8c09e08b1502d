#include "rhai/session.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>

namespace troupe::rhai {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Imports behave alike whether their path is a literal or is computed.
class RhaiImports : public ::testing::TestWithParam<bool> {
protected:
    [[nodiscard]] static std::string import(std::string_view name) {
        return std::format(R"(import {}"{}" as {};)", GetParam() ? R"("" + )" : "", name, name);
    }

    Session session;
};

TEST_P(RhaiImports, AModuleRunsOnceHoweverOftenItIsImported) {
    session.modules = {{"a", R"(import "c" as c;)"}, {"c", "print(1); export const N = 2;"}};
    EXPECT_EQ(session.run(import("a") + import("c") + import("c") + "c::N + a::c::N").value, "4");
    EXPECT_THAT(session.prints, ElementsAre("1"));
}

TEST_P(RhaiImports, AModulesFunctionsKeepItsConstantsAndImports) {
    session.modules = {{"a", R"(import "b" as b; const K = [3].pop(); fn make() { |x| b::twice(x) + global::K })"},
                       {"b", "fn twice(x) { x * 2 }"}};
    EXPECT_EQ(session.run(import("a") + "fn f() { a::make() } f().call(10)").value, "23");
}

TEST_P(RhaiImports, AModuleMayCallAFunctionThatOnlyTheMainScriptHas) {
    session.modules = {{"m", "fn own() { 1 } fn run() { [own(), outer(), 2.doubled(), abs(-3)] }"}};
    const std::string functions = "fn own() { 0 } fn outer() { 7 } fn doubled() { this * 2 } fn abs(x) { 0 }";
    EXPECT_EQ(session.run(import("m") + functions + "m::run()").value, "[1, 7, 4, 3]");
}

TEST_P(RhaiImports, ALaterLetDoesNotReplaceAnExport) {
    session.modules = {{"m", "export let a = 1; let a = 2; let b = 3; export b; let b = 4; export b as c;"}};
    EXPECT_EQ(session.run(import("m") + "[m::a, m::b, m::c]").value, "[1, 3, 4]");
}

TEST_P(RhaiImports, AnImportInEvalLastsToTheEndOfTheBlock) {
    session.modules = {{"m", "fn one() { 1 }"}};
    EXPECT_EQ(session.run("eval(`" + import("m") + "`); m::one() + eval(`m::one()`)").value, "2");
    EXPECT_THAT(session.run("{ eval(`" + import("m") + "`); } m::one()").report, HasSubstr("no module"));
}

TEST_P(RhaiImports, AnImporterCannotChangeAnExport) {
    session.modules = {{"m", "export let list = [1];"}};
    EXPECT_THAT(session.run(import("m") + "m::list.push(2);").report, HasSubstr("constant"));
    EXPECT_THAT(session.run(import("m") + "m::list = 2;").report, HasSubstr("constant"));
}

TEST_P(RhaiImports, AFunctionCannotUseAnImportThatHasNotRun) {
    session.modules = {{"m", "fn one() { 1 }"}};
    EXPECT_THAT(session.run("fn f() { m::one() } f();" + import("m")).report, HasSubstr("imported"));
}

TEST_P(RhaiImports, ACycleIsReportedWithItsChain) {
    session.modules = {{"a", R"(import "b" as b;)"}, {"b", R"(import "a" as a;)"}};
    EXPECT_THAT(session.run(import("a")).report, HasSubstr("cycle: a.rhai -> b.rhai -> a.rhai"));
}

TEST_P(RhaiImports, AnEndlessChainIsRefused) {
    session.options.resolver = [](const SourceFile& importer, std::string_view) {
        return std::make_shared<SourceFile>(importer.name() + "x", R"(import "next";)");
    };
    EXPECT_THAT(session.run(import("next")).report, HasSubstr("`limits.nesting`"));
}

TEST_P(RhaiImports, ABrokenModuleFailsAtTheImportAndNamesItsOwnPlace) {
    session.modules = {{"m", "\n\nlet = 1;"}};
    const Outcome outcome = session.run("print(1);\n" + import("m"));
    EXPECT_EQ(outcome.error, "runtime");
    EXPECT_THAT(outcome.report, AllOf(HasSubstr("main.rhai:2:"), HasSubstr("m.rhai:3:5")));
    EXPECT_THAT(session.prints, ElementsAre("1"));
}

TEST_P(RhaiImports, TheResolverLearnsEveryPathThatIsTried) {
    session.modules = {{"a", R"(import "gone" as gone;)"}};
    EXPECT_THAT(session.run(import("a")).report, HasSubstr("cannot import `gone`: there is no such file"));
    EXPECT_THAT(session.paths_tried, ElementsAre("a", "gone"));
}

TEST_P(RhaiImports, AWrongNameInAModuleComesWithAHint) {
    session.modules = {{"m", "export let speed = 1; let own = 2; fn attack() { } private fn plan() { }"}};
    EXPECT_THAT(session.run(import("m") + "m::sped").report, HasSubstr("did you mean `speed`?"));
    EXPECT_THAT(session.run(import("m") + "m::own").report, HasSubstr("needs `export`"));
    EXPECT_THAT(session.run(import("m") + "m::atack()").report, HasSubstr("did you mean `attack`?"));
    EXPECT_THAT(session.run(import("m") + "m::plan()").report, HasSubstr("`private`"));
}

TEST_P(RhaiImports, InAnEntityAModulesFunctionsSeeItsVariables) {
    session.options.mode = Mode::Entity;
    session.modules = {{"m", "export let count = 0; fn next() { count += 1; count }"}};
    session.run(import("m") + "let count = 50; fn update() { [m::next(), m::count, count] }");
    session.call("update");
    EXPECT_EQ(session.call("update").value, "[2, 2, 50]");
}

INSTANTIATE_TEST_SUITE_P(Paths, RhaiImports, ::testing::Bool(),
                         [](const auto& computed) { return computed.param ? "Computed" : "Literal"; });

std::vector<std::string> shown_globals(const vm::Program& program) {
    std::vector<std::string> names;
    for (const vm::Global& global : program.globals) {
        if (!global.hidden) names.push_back(global.name);
    }
    return names;
}

TEST(RhaiEntity, EveryFunctionAndClosureSeesTheTopLevel) {
    Session session{Mode::Entity};
    session.run("let bump = || hp += STEP; let hp = 1; const STEP = 2;"
                "fn inner() { bump.call(); hp += global::STEP; } fn update() { inner(); let hp = hp * 10; hp }");
    EXPECT_EQ(session.call("update").value, "50");
    EXPECT_EQ(session.call("update").value, "90");
}

TEST(RhaiEntity, OnlyTheScriptsOwnLatestVariablesAreShown) {
    Session session{Mode::Entity};
    session.modules = {{"m", "export let inner = 1;"}};
    const Outcome outcome =
        session.run(R"(import "m" as m; let a = 1; let f = || a; let a = 2; let b; let b; { let c; } [f.call(), a])");
    EXPECT_EQ(outcome.value, "[1, 2]");
    EXPECT_THAT(shown_globals(session.program()), ElementsAre("f", "a", "b"));
}

TEST(RhaiEntity, AConstantStaysConstantAndAVariableWaitsForItsLet) {
    Session session{Mode::Entity};
    session.run("const K = 1; const L = [K.abs()]; fn set() { K = 2 } fn grow() { L.push(1) }");
    EXPECT_THAT(session.call("set").report, HasSubstr("constant"));
    EXPECT_THAT(session.call("grow").report, HasSubstr("constant"));
    EXPECT_THAT(session.run("print(late); let late = 1;").report, HasSubstr("declared further down"));
}

TEST(RhaiEntity, EvalAndScopedCallsSeeTheTopLevelToo) {
    Session session{Mode::Entity};
    session.run(R"(let hp = 1; fn hit() { hp += bonus } )"
                R"(fn update() { let bonus = 2; hit!(); eval("hp *= bonus"); [hp, is_def_var("hp")] })");
    EXPECT_EQ(session.call("update").value, "[6, true]");
}

TEST(RhaiEntity, AHostMayDeclareVariables) {
    Session session{Mode::Entity};
    session.options.variables = {"given"};
    EXPECT_EQ(session.run("fn f() { given } given = 3; f()").value, "3");
    EXPECT_THAT(shown_globals(session.program()), ElementsAre("given"));
}

TEST(RhaiRepl, EachLineCarriesOnFromTheLast) {
    Session session{Mode::Entity};
    session.modules = {{"m", "fn one() { 1 }"}};
    session.run(R"(import "m" as m; let x = 1; fn f() { g() + x })");
    session.run("fn g() { 10 } let x = x + m::one();");
    EXPECT_EQ(session.run("let = ;").error, "compile");
    EXPECT_EQ(session.run("f()").value, "12");
    EXPECT_EQ(session.run("fn g() { 20 } f()").value, "22");
}

} // namespace
} // namespace troupe::rhai
