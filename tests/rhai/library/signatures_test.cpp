#include "rhai/library/library_fixture.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>

namespace troupe::rhai {
namespace {

using ::testing::HasSubstr;
using vm::Type;

struct Signature {
    std::string line;
    std::string name;
    std::vector<std::string> parameters;
};

/// The signatures under the heading of Rhai's list that starts with `section`.
std::vector<Signature> signatures(std::string_view section) {
    std::vector<Signature> found;
    std::ifstream file{"tests/cases/rhai/functions.txt"};
    bool wanted = false;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with('#'))
            wanted = line.substr(2) == section || line.substr(2).starts_with(std::string{section} + " the");
        if (!wanted || line.empty() || line.starts_with('#')) continue;
        const std::size_t open = line.find('(');
        Signature& signature = found.emplace_back(line, line.substr(0, open));
        std::istringstream parameters{line.substr(open + 1, line.size() - open - 2)};
        for (std::string type; std::getline(parameters >> std::ws, type, ',');) signature.parameters.push_back(type);
    }
    return found;
}

struct Sample {
    Type type;
    std::string source;
};

Sample sample_of(const std::string& type) {
    const std::map<std::string, Sample> samples{
        {"()", {Type::Unit, "()"}},          {"Fn", {Type::Fn, "Fn(\"abs\")"}},
        {"any", {Type::Bool, "true"}},       {"array", {Type::Array, "[1]"}},
        {"blob", {Type::Blob, "blob(1)"}},   {"bool", {Type::Bool, "true"}},
        {"char", {Type::Char, "'c'"}},       {"f64", {Type::Float, "1.5"}},
        {"i64", {Type::Int, "1"}},           {"map", {Type::Map, "#{ a: 1 }"}},
        {"range", {Type::Range, "0..2"}},    {"range=", {Type::Range, "0..=2"}},
        {"string", {Type::String, "\"s\""}}, {"timestamp", {Type::Timestamp, "timestamp()"}}};
    return samples.at(type);
}

/// Declares `a` and `b` as values of the parameters' types.
std::string declarations(const Signature& signature) {
    std::string source;
    char variable = 'a';
    for (const std::string& type : signature.parameters) {
        source += std::format("let {} = {}; ", variable++, sample_of(type).source);
    }
    return source;
}

using LibrarySignatures = LibraryFixture;

TEST_F(LibrarySignatures, EveryFunctionOfRhaiHasANative) {
    const std::vector<Signature> functions = signatures("Functions");
    ASSERT_GT(functions.size(), 300U);
    for (const Signature& function : functions) {
        // The compiler has these, since they describe the script.
        if (function.name == "get_fn_metadata_list") continue;
        const auto fits = [&](const vm::Native* native) {
            return std::ranges::equal(native->parameters, function.parameters,
                                      [](const vm::Parameter& parameter, const std::string& type) {
                                          return type == "any" ? parameter.types == vm::TypeSet::any()
                                                               : parameter.types.has(sample_of(type).type);
                                      });
        };
        EXPECT_TRUE(std::ranges::any_of(natives.named(function.name), fits)) << function.line;
    }
}

TEST_F(LibrarySignatures, EveryPropertyOfRhaiWorks) {
    const std::vector<Signature> properties = signatures("Properties");
    ASSERT_GT(properties.size(), 30U);
    for (const Signature& property : properties) {
        const std::string name = property.name.substr(4);
        const std::string use =
            property.name.starts_with("set") ? "a.{0} = b; a.{0} == b" : "`${{a.{0}}}` == `${{{0}(a)}}`";
        EXPECT_EQ(run(declarations(property) + std::vformat(use, std::make_format_args(name))), "true")
            << property.line;
    }
}

TEST_F(LibrarySignatures, EveryOperatorOfRhaiWorks) {
    const std::vector<Signature> operators = signatures("Operators");
    ASSERT_GT(operators.size(), 30U);
    for (const Signature& op : operators) {
        const std::string use = op.parameters.size() == 1 ? op.name + "a" : "a " + op.name + " b";
        EXPECT_EQ(run(std::format("{} let result = {{ {} }}; 0", declarations(op), use)), "0") << op.line;
    }
}

TEST_F(LibrarySignatures, OnlyWhatReachesTheHostOrCallsBackIsImpure) {
    std::vector<std::string_view> impure;
    for (const std::string_view name : natives.names()) {
        const auto reaches_host = [](const vm::Native* native) { return !native->pure && !native->calls_back; };
        if (std::ranges::any_of(natives.named(name), reaches_host)) impure.push_back(name);
        for (const vm::Native* native : natives.named(name)) EXPECT_FALSE(native->pure && native->calls_back) << name;
    }
    EXPECT_THAT(impure, ::testing::ElementsAre("debug", "elapsed", "exit", "print", "sleep", "timestamp"));
}

using LibraryMessages = LibraryFixture;

TEST_F(LibraryMessages, SayWhatWasWrongAndHowToMendIt) {
    EXPECT_EQ(run(R"(let s = "añ"; s[2])"), "StringBounds: index 2 is out of bounds for a string of length 2");
    EXPECT_EQ(run("let a = []; a.lenn"), "PropertyNotFound: array has no property `lenn` [did you mean `len`?]");
    EXPECT_THAT(run("let a = []; a.pop"), HasSubstr("write `pop()`"));
    EXPECT_THAT(run("let a = [1]; a - 1"), HasSubstr("`-` is not defined for array and i64"));
    EXPECT_THAT(run(R"(parse_int("12px"))"), HasSubstr(R"("12px" is not a 64-bit integer)"));
    EXPECT_THAT(run(R"(parse_json("{\n \"é\" 1}"))"), HasSubstr("line 2, column 6: expected `:`"));
}

TEST_F(LibraryMessages, AnUncaughtValueIsShownBriefly) {
    EXPECT_EQ(run(R"(throw "out of mana")"), "Thrown: out of mana");
    EXPECT_EQ(run("throw #{ code: 1 }"), R"(Thrown: the script threw #{"code": 1})");
    const std::string vast = run(R"(let a = ["é"]; for i in 0..100 { a = [a, a]; } throw a)");
    EXPECT_THAT(vast, ::testing::EndsWith("..."));
    EXPECT_LT(vast.size(), 1100U);
}

} // namespace
} // namespace troupe::rhai
