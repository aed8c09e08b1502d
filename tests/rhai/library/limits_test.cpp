#include "rhai/library/library_fixture.hpp"

#include <limits>

namespace troupe::rhai {
namespace {

using ::testing::StartsWith;

using LibraryLimits = LibraryFixture;

/// 2^100 items, in 101 arrays.
constexpr const char* doubled = "fn doubled(a) { for i in 0..100 { a = [a, a]; } a } ";

TEST_F(LibraryLimits, AVastValueIsRefusedBeforeItIsBuilt) {
    for (const char* source : {
             "let a = []; a.pad(1 << 60, 0)",
             "let b = blob(); b.pad(9223372036854775807, 0)",
             "blob(1 << 40)",
             R"(let s = ""; s.pad(1 << 60, 'é'))",
             R"(let s = ""; s.pad(9223372036854775807, "龍😀"))",
             R"(let s = ""; s.pad(20000, 'a'); s.replace("a", s))",
             R"(let s = ""; s.pad(20000, 'a'); s.replace("", s))",
             "blob(5000000).to_array()",
         }) {
        EXPECT_THAT(run(std::format("try {{ {} }} catch {{ }}", source)), StartsWith("ValueSizeLimit")) << source;
    }
}

TEST_F(LibraryLimits, AValueMayReachTheSizeLimitButNotPassIt) {
    limits.value_bytes = 1600;
    const std::vector<std::pair<std::string, int>> builders{
        {"let a = []; a.pad(n, 0); a.len", 100},
        {"let a = []; a.pad(50, 0); let b = []; b.pad(n - 50, 0); a.splice(1, 0, b); a.len", 100},
        {"blob(n).len", 1600},
        {R"(let s = ""; s.pad(n, 'é'); s.len)", 800},
        {R"(let s = ""; s.pad(n, 'a'); s.replace('a', "bcde"); s.len / 4)", 400},
        {R"(let s = ""; s.pad(n, 'ΐ'); s.to_upper().len / 3)", 266},
        {R"(let s = ""; s.pad(n, 'a'); s.to_chars().len)", 100},
        {R"(let s = ""; s.pad(n - 1, ','); s.split(',').len)", 100},
        {R"(let s = ""; s.pad(n, 'a'); s.to_debug().len - 2)", 1598},
    };
    for (const auto& [source, most] : builders) {
        EXPECT_EQ(run(std::format("let n = {}; {}", most, source)), std::to_string(most)) << source;
        EXPECT_THAT(run(std::format("let n = {}; {}", most + 1, source)), StartsWith("ValueSizeLimit")) << source;
    }
}

TEST_F(LibraryLimits, WorkOnLargeValuesSpendsOperations) {
    // Building each subject, and a hundred turns of a loop, fit; a hundred passes over the subject do not.
    limits.operations = 5000;
    const std::map<std::string, std::vector<std::string>> work{
        {"let x = []; x.pad(1600, 1);",
         {"x.contains(2)", "x.reverse()", "x.sort()", "x.extract(0)", "x + x", "x == x", "x.to_string()",
          "x.insert(0, 1)", "x.shift()", "let y = x; y.dedup()", "let y = x; y.push(1)", "x.map(Fn(\"abs\"))"}},
        {R"(let x = ""; x.pad(12800, 'é');)",
         {"x.contains('b')", "x.index_of(\"b\")", "x.to_upper()", "x.split()", "x.split_rev('b')", "x.remove('b')",
          "x.sub_string(1)", "x.to_blob()", "x.to_debug()", "x + \"a\"", "x < x", "x.starts_with(x)", "#{}.contains(x)",
          "x.set(0, if i % 2 == 0 { 'a' } else { 'é' })"}},
        {"let x = blob(25600);", {"x.contains(1)", "x.as_string()", "x.reverse()", "x == x", "x.to_string()"}},
        {"let x = #{}; for k in 0..1000 { x[`${k}`] = k; }", {"x.keys()", "x + x", "x == x", "x.to_json()"}},
    };
    for (const auto& [subject, calls] : work) {
        ASSERT_EQ(run(subject + "for i in 0..100 { x.len(); } 0"), "0") << subject;
        for (const std::string& call : calls) {
            EXPECT_THAT(run(std::format("{} for i in 0..100 {{ {}; }}", subject, call)), StartsWith("OperationLimit"))
                << call;
        }
    }
}

TEST_F(LibraryLimits, WorkAtTheEndOfALargeValueDoesNotCopyIt) {
    limits.operations = 5000;
    const std::map<std::string, std::string> work{
        {"let x = []; x.pad(16000, 1);", "x.push(1); x += [2]; x += 3; x.pop(); x.truncate(16000); x.set(5, x.len);"
                                         "x.some(|v| true); x.find(|| true); x.contains(1);"},
        {R"(let x = ""; x.pad(256000, 'a');)",
         R"(x += 1.5; x += 'b'; x.pop(); x.pop(2); x[9] = x[i]; x.index_of("a");)"},
        {R"(let x = ""; x.pad(128000, 'é');)", "x += x[-1]; x.pop(); x.sub_string(-2); x.trim();"},
    };
    for (const auto& [subject, calls] : work) {
        EXPECT_EQ(run(std::format("{} for i in 0..100 {{ {} }} 0", subject, calls)), "0") << calls;
    }
}

TEST_F(LibraryLimits, ASearchForANearMatchIsNotQuadratic) {
    EXPECT_EQ(run(R"(let s = ""; s.pad(1000000, 'a'); let half = s.sub_string(500000);
                     [s.contains(half + "b"), s.split_rev("b" + half).len])"),
              "[false, 1]");
}

TEST_F(LibraryLimits, AValueThatSharesItsPartsIsComparedQuicklyAndNeverPrintedWhole) {
    limits.operations = std::numeric_limits<std::uint64_t>::max();
    limits.value_bytes = 100'000;
    EXPECT_EQ(run(std::string{doubled} + "[doubled(1) == doubled(1.0), [doubled(1), 1] == [doubled(1), 2]]"),
              "[true, false]");
    for (const char* use : {"print(doubled(1))", "`${doubled(1)}`", "#{ a: doubled(1) }.to_json()"}) {
        EXPECT_THAT(run(std::string{doubled} + use), StartsWith("ValueSizeLimit")) << use;
    }
}

TEST_F(LibraryLimits, DeeplyNestedValuesArePrintedAndComparedWithoutRecursion) {
    EXPECT_EQ(run(R"(fn nested(a) { for i in 0..50000 { a = #{ k: [a] }; } a }
                     let a = nested(1);
                     [a == nested(1), a == nested(2), a.to_string().len, a.to_json().len])"),
              "[true, false, 500001, 400001]");
}

TEST_F(LibraryLimits, JsonMayNestToTheLimitButNoDeeper) {
    const auto parse_nested = [&](std::uint64_t depth) {
        return run(std::format(
            R"(let s = `{{"a":`; s.pad({0} + 4, '['); s.pad(2 * {0} + 3, ']'); parse_json(s + '}}').len())", depth));
    };
    EXPECT_EQ(parse_nested(limits.nesting), "1");
    EXPECT_THAT(parse_nested(limits.nesting + 1),
                ::testing::HasSubstr("the limit of 256 (the setting `limits.nesting`)"));
    limits.nesting = 100'000;
    EXPECT_EQ(parse_nested(limits.nesting), "1");
}

} // namespace
} // namespace troupe::rhai
