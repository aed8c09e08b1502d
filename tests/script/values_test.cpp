#include "troupe/ron/parse.hpp"
#include "troupe/ron/write.hpp"
#include "troupe/script/script_prop.hpp"
#include "troupe/script/script_value.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace troupe::testing {
namespace {

using List = ScriptValue::List;
using Map = ScriptValue::Map;

std::string text_of(const ScriptValue& value) {
    return ron::write([&](ron::Visitor& visitor) { value.visit(visitor); });
}

TEST(ScriptValue, AVectorMayBeAMapOrAListOfThreeNumbers) {
    EXPECT_EQ(ScriptValue(List{1, 2.5, 3}).as_vec3(), (Vec3{1, 2.5, 3}));
    EXPECT_EQ(ScriptValue(Map{{"x", 1}, {"y", 2}, {"z", 3}}).as_vec3(), (Vec3{1, 2, 3}));
    EXPECT_FALSE(ScriptValue(List{1, "2", 3}).as_vec3());
    EXPECT_FALSE(ScriptValue(Map{{"x", 1}, {"y", 2}}).as_vec3());
}

TEST(ScriptValue, OnlyAnEmptyListServesAsAMap) {
    EXPECT_NE(ScriptValue(List{}).as_map(), nullptr);
    EXPECT_NE(ScriptValue(Map{}).as_list(), nullptr);
    EXPECT_EQ(ScriptValue(List{1}).as_map(), nullptr);
}

TEST(ScriptValue, EqualPartsMakeEqualValuesAndHashes) {
    const auto make = [](const ScriptValue& leaf) { return ScriptValue{Map{{"a", List{"text", leaf}}}}; };
    EXPECT_EQ(make(1), make(1));
    EXPECT_EQ(make(1).hash(), make(1).hash());
    EXPECT_NE(make(1), make(1.0));
    EXPECT_NE(make(1).hash(), make(1.0).hash());
    EXPECT_EQ(make(std::nan("1")).hash(), make(-std::nan("2")).hash());
    EXPECT_GT(make(std::string(1000, 'x')).bytes(), 1000U);
}

TEST(ScriptProp, AnOverrideConvertsToTheTypeOfTheDefault) {
    struct Case {
        ScriptValue declared;
        std::string given;
        std::string expected;
    };
    const Map red{{"r", 1}, {"g", 0}, {"b", 0}};
    const std::vector<Case> cases{
        {1.5, "2", "2.0"},
        {1.5, R"("2.5")", "2.5"},
        {1.5, R"("fast")", "None"},
        {1, "2.6", "3"},
        {1, "1e300", "None"},
        {false, "1", "true"},
        {"a", "7", R"("7")"},
        {"a", "[]", "None"},
        {Map{{"value", 1.5}, {"hint", "metres"}}, "2", "2.0"},
        {Map{{"default", 1}}, "2.0", "2"},
        {Map{{"x", 1}, {"y", 2}}, "(3, 4)", R"({"x": 3.0, "y": 4.0})"},
        {Map{{"x", 1}, {"y", 2}, {"z", 3}}, "(y: 5)", "(1.0, 5.0, 3.0)"},
        {Vec3{}, "[1, 2]", "None"},
        {red, "(0, 0.5, 1, 0.25)", R"({"a": 0.25, "b": 1.0, "g": 0.5, "r": 0.0})"},
        {red, "(hue: 1)", "None"},
    };
    for (const Case& each : cases) {
        ScriptProps overrides;
        overrides.set("p", ron::parse(SourceFile{"given", each.given}).value());
        const ScriptProp prop = read_props(Map{{"p", each.declared}}).value().at(0);
        EXPECT_EQ(text_of(prop.override_in(&overrides).value_or(ScriptValue{})), each.expected) << each.given;
    }
}

TEST(ScriptProp, ADefaultOfAnotherTypeIsRefusedByName) {
    EXPECT_THAT(read_props(Map{{"path", List{1}}}).error(), ::testing::HasSubstr("`path` is a list"));
    EXPECT_FALSE(read_props(3));
}

} // namespace
} // namespace troupe::testing
