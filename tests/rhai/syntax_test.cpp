#include "rhai/case_file.hpp"
#include "support/repeat.hpp"
#include "troupe/rhai/syntax/parse.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

namespace troupe::rhai {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Diagnostics errors_of(const std::string& text, const Limits& limits = {}) {
    const SourceFile source{"test.rhai", text};
    const auto script = parse(source, limits);
    return script ? Diagnostics{} : script.error();
}

std::vector<std::uint32_t> error_lines(const std::string& text) {
    std::vector<std::uint32_t> lines;
    for (const Diagnostic& error : errors_of(text)) lines.push_back(error.line);
    return lines;
}

using troupe::testing::repeat;

TEST(RhaiSyntax, ACaseFailsToParseExactlyWhereRhaiRefusesIt) {
    for (const std::string& family : case_families()) {
        for (const Case& test : read_cases(family)) {
            const auto expected = test.error == "compile" ? std::vector{test.line} : std::vector<std::uint32_t>{};
            EXPECT_EQ(error_lines(test.source), expected) << test.source << '\n' << render(errors_of(test.source));
        }
    }
}

TEST(RhaiSyntax, AnErrorShowsItsPlaceAndTheFix) {
    EXPECT_EQ(render(errors_of("let é = 1;").front()).substr(0, 21), "test.rhai:1:5: error:");
    EXPECT_THAT(render(errors_of("if a = 1 { }")), HasSubstr("^ did you mean `==`?"));
    EXPECT_THAT(render(errors_of("var a = 1;")), HasSubstr("^^^ a variable is declared with `let`"));
    EXPECT_THAT(render(errors_of("let a = 1\nlet b;")), HasSubstr("missing at the end of line 1"));
    EXPECT_THAT(render(errors_of("\nfn f() {\n\n")), HasSubstr("the block that opens on line 2"));
}

TEST(RhaiSyntax, OneParseFindsAnErrorInEachBrokenStatement) {
    EXPECT_THAT(error_lines("let a = ;\n"
                            "fn f() {\n"
                            "    let b = (1 + 2;\n"
                            "    print(b)\n"
                            "    let c = #{ x: 1,, };\n"
                            "}\n"
                            "break;\n"),
                ElementsAre(1, 3, 5, 7));
}

TEST(RhaiSyntax, OneMistakeGivesOneError) {
    EXPECT_THAT(error_lines("fn a() {\n  if x {\n}\nfn b() { }\nfn c() { }\n"), ElementsAre(4));
    EXPECT_THAT(error_lines("fn a() {\n  if x\n    y();\n  }\n}\nfn b() { }\n"), ElementsAre(3));
    EXPECT_THAT(error_lines("fn a(x y) {\n  x;\n  y;\n}\nfn b() { }\n"), ElementsAre(1));
    EXPECT_THAT(error_lines("let s = \"one\ntwo\";\nprint(s);\n"), ElementsAre(1));
    EXPECT_THAT(error_lines("let s = `${1 +} and\n${2}`;\nprint(s);\n"), ElementsAre(1));
}

TEST(RhaiSyntax, ErrorsAreCapped) {
    EXPECT_EQ(errors_of(repeat("let = 1;\n", 1000)).size(), 20);
}

TEST(RhaiSyntax, FilesAsPeopleSaveThemParse) {
    EXPECT_THAT(errors_of("\xEF\xBB\xBF#!/usr/bin/env troupe\r\nlet a =\t\"é\"; // ü\r\n"), IsEmpty());
    EXPECT_THAT(errors_of(""), IsEmpty());
}

TEST(RhaiSyntax, InvalidUtf8IsRefusedWhereItIs) {
    const Diagnostics errors = errors_of("let a = 1;\nlet s = \"caf\xE9\";");
    ASSERT_EQ(errors.size(), 1);
    EXPECT_EQ(errors[0].code, "InvalidUtf8");
    EXPECT_EQ(errors[0].line, 2);
    EXPECT_EQ(errors[0].column, 13);
}

TEST(RhaiSyntax, NestingIsAllowedUpToTheLimit) {
    const std::pair<const char*, const char*> forms[] = {{"(", ")"},
                                                         {"[", "]"},
                                                         {"{", "}"},
                                                         {"#{a:", "}"},
                                                         {"f(", ")"},
                                                         {"a[", "]"},
                                                         {"a.f(", ")"},
                                                         {"!", ""},
                                                         {"|| ", ""},
                                                         {"|| {", "}"},
                                                         {"`${", "}`"},
                                                         {"if a {", "}"},
                                                         {"loop {", "}"},
                                                         {"switch a { 1 => {", "}}"},
                                                         {"try {", "} catch {}"},
                                                         {"2 ** ", ""}};
    for (const auto& [open, close] : forms) {
        const auto nested = [&](std::size_t depth) { return repeat(open, depth) + "x" + repeat(close, depth); };
        EXPECT_THAT(errors_of(nested(256)), IsEmpty()) << open;
        EXPECT_THAT(render(errors_of(nested(257))), HasSubstr("256 levels (`limits.nesting`)")) << open;
        EXPECT_EQ(errors_of(nested(20'000)).size(), 1) << open;
    }
}

TEST(RhaiSyntax, AChainMayBeAThousandLongAndElseIfHasNoBound) {
    for (const char* link : {" + a", ".b()", "[0]", " && a"}) {
        EXPECT_THAT(errors_of("a" + repeat(link, 1000)), IsEmpty()) << link;
        EXPECT_THAT(render(errors_of("a" + repeat(link, 20'000))), HasSubstr("`limits.nesting`")) << link;
    }
    EXPECT_THAT(errors_of(repeat("if a { } else ", 5000) + "{ }"), IsEmpty());
}

TEST(RhaiSyntax, AScriptMayBeAsLargeAsTheLimit) {
    EXPECT_THAT(errors_of("1 + 2", {.script_bytes = 5}), IsEmpty());
    EXPECT_THAT(render(errors_of("1 + 23", {.script_bytes = 5})), HasSubstr("`limits.script_bytes`"));
}

TEST(RhaiSyntax, ADamagedProgramParsesOrIsRefusedWithAPlace) {
    std::mt19937 random{1}; // NOLINT(bugprone-random-generator-seed): the test must repeat.
    const std::string_view pieces = "(){}[]`\"'\\#$|;,.=-/*0e\n";
    for (const Case& program : read_cases("programs")) {
        for (int round = 0; round < 10; ++round) {
            std::string text = program.source;
            text[random() % text.size()] = pieces[random() % pieces.size()];
            text.resize(text.size() - random() % 40);
            for (const Diagnostic& error : errors_of(text)) EXPECT_GT(error.line, 0) << text;
        }
    }
}

} // namespace
} // namespace troupe::rhai
