#include "troupe/ron/parse.hpp"
#include "troupe/ron/write.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

namespace troupe::ron {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

Value parsed(std::string text) {
    auto result = parse(SourceFile{"a.ron", std::move(text)});
    if (!result) ADD_FAILURE() << render(result.error());
    return std::move(result).value_or(Value{});
}

Diagnostic refusal(const std::string& text, const Limits& limits = {}) {
    const auto result = parse(SourceFile{"a.ron", text}, limits);
    if (result) ADD_FAILURE() << "accepted: " << text;
    return result.error_or(Diagnostic{});
}

std::string nested(std::size_t depth) {
    return std::string(depth, '[') + std::string(depth, ']');
}

struct Spelling {
    std::string_view text;
    std::string_view plain;
};

void expect_read_as(std::initializer_list<Spelling> spellings) {
    for (const auto& [text, plain] : spellings) EXPECT_EQ(write(parsed(std::string{text})), plain) << text;
}

void expect_refused(std::initializer_list<const char*> texts) {
    for (const char* text : texts) EXPECT_EQ(refusal(text).code, "RonSyntax") << text;
}

} // namespace

TEST(RonParse, IntegersTakeASignARadixUnderscoresAndASuffix) {
    expect_read_as({{"[+7, 007, -0, 1_0_, 0xdead_BEEF, -0x10, 0o17, 0b1_01]", "[7, 7, 0, 10, 3735928559, -16, 15, 5]"},
                    {"[255u8, -128i8, 127_i8, 0xffu16, 5i128, 0x1f32]", "[255, -128, 127, 255, 5, 7986]"},
                    {R"([b'a', b'\xff', b'\n'])", "[97, 255, 10]"}});
    expect_refused({"256u8", "128i8", "-129i8", "-1u32", "1u7", "0x", "0x_1", "0XFF", "0o8", "0b1.0", "-", "+_1",
                    "0x1_0000_0000_0000_0000", "b'é'", R"(b'\u{41}')"});
}

TEST(RonParse, AnIntegerBeyond64BitsIsAFloat) {
    EXPECT_EQ(parsed("18446744073709551615").as_unsigned(), std::numeric_limits<std::uint64_t>::max());
    EXPECT_EQ(parsed("18446744073709551615").as_int(), std::nullopt);
    EXPECT_EQ(parsed("-9223372036854775808").as_int(), std::numeric_limits<std::int64_t>::min());
    EXPECT_EQ(parsed("18446744073709551616"), Value::float64(0x1p64));
    EXPECT_EQ(parsed("-9223372036854775809"), Value::float64(-0x1p63));
}

TEST(RonParse, FloatsTakeEveryFormOfTheGrammar) {
    expect_read_as({{"[1., .5, -.5, 1.e2, 1E-2, 1e+_2, 1_0.2_5, 1f32, 2.5f64]",
                     "[1.0, 0.5, -0.5, 100.0, 0.01, 100.0, 10.25, 1.0, 2.5]"},
                    {"[inf, +inf, -inf, NaN, -NaN, inff32, NaNf64]", "[inf, inf, -inf, NaN, NaN, inf, NaN]"},
                    {"[1e999, -1e999, 1e-999, -0.001e-99999999999999999999, 1e99999999999999999999]",
                     "[inf, -inf, 0.0, -0.0, inf]"},
                    {"[infinity, nan]", "[infinity, nan]"}});
    expect_refused({"1._5", "._5", "1e+", "1.5u8", "1.5f16", "-infinity", "1,5"});
}

TEST(RonParse, AFloatIsRoundedOnceFromItsDigits) {
    EXPECT_EQ(parsed("7.038531e-26").as_float(), 7.038531e-26F);
    EXPECT_EQ(parsed("7.038531e-26").as_double(), 7.038531e-26);
    EXPECT_EQ(parsed("3.4028235e38").as_float(), std::numeric_limits<float>::max());
    EXPECT_EQ(parsed("3.5e38").as_float(), std::nullopt);
}

TEST(RonParse, EscapesStandForTheirCharacters) {
    using namespace std::string_view_literals;
    EXPECT_EQ(parsed(R"("\"\'\\\n\r\t\0\x41\xc3\xa9\u{1F600}")").as_string(), "\"'\\\n\r\t\0Aé😀"sv);
    EXPECT_EQ(parsed(R"(r##"a "# \n"##)").as_string(), R"(a "# \n)");
    EXPECT_EQ(parsed(R"(b"\xff\0é")"), Value::bytes("\xff\0é"sv));
    EXPECT_EQ(parsed(R"(br#"\x"#)"), Value::bytes("\\x"));
    EXPECT_EQ(parsed(R"('\u{9f8d}')").as_char(), U'龍');
    expect_refused({R"("\xff")", R"("\u{d800}")", R"("\u{110000}")", R"("\u{0000041}")", R"("\u41")", R"("\)", "'ab'",
                    "''", "'", R"('\xe9')", "r#", "r##x"});
}

TEST(RonParse, ARawIdentifierIsNeverAKeyword) {
    EXPECT_EQ(parsed("r#true"), Value::identifier("true"));
    EXPECT_EQ(parsed("r#Some(1)"), Value::tuple({Value::integer(1)}, "Some"));
    EXPECT_NE(parsed("(r#2d.max-hp: 1)").find("2d.max-hp"), nullptr);
    expect_read_as({{"(true: 1, None: 2, inf: 3)", "(true: 1, None: 2, inf: 3)"}, {"[r, b, br]", "[r, b, br]"}});
}

TEST(RonParse, SomeHoldsExactlyOneValue) {
    expect_read_as({{"Some(Some(None),)", "Some(Some(None))"}});
    expect_refused({"Some", "Some()", "Some(1, 2)", "Some(a: 1)", "None(1)", "true()"});
}

TEST(RonParse, BlanksAndAttributesMayStandBeforeTheValue) {
    expect_read_as({{"\xEF\xBB\xBF\v\f\u0085\u200E\u2028 1 // no newline", "1"},
                    {"# ! [ enable ( implicit_some , unwrap_newtypes ) ] #![type = \"a::B\"] 1", "1"}});
    expect_refused({"", "/*/ 1", "#![enable()] 1", "#![disable(implicit_some)] 1", "#![type = 1] 1"});
    EXPECT_EQ(refusal("#![enable(implicit_sum)] 1").hint, "did you mean `implicit_some`?");
}

TEST(RonParse, EveryNodeAndFieldNameKnowsItsPlace) {
    const std::string text = "Door ( /* c */ size : Some( [1, -2.5] ) , kind: Oak , )";
    const Value door = parsed(text);
    const auto source = [&](const Value& value) { return text.substr(value.span().offset, value.span().length); };
    EXPECT_EQ(source(door), text);
    EXPECT_EQ(source(door.entries()[0].key), "size");
    EXPECT_EQ(source(*door.find("size")), "Some( [1, -2.5] )");
    EXPECT_EQ(source(door.find("size")->items()[0].items()[1]), "-2.5");
    EXPECT_EQ(source(*door.find("kind")), "Oak");
}

TEST(RonParse, AnErrorShowsThePlaceAndTheFix) {
    EXPECT_EQ(render(refusal("(\r\n    é: 1 next: 2,\r\n)")), "a.ron:2:10: error: expected `,` or `)`, found `next`\n"
                                                              "    2 |     é: 1 next: 2,\n"
                                                              "      |          ^^^^ is a comma missing before this?");
    EXPECT_THAT(refusal("(name: “curly”)").hint, HasSubstr("straight quotes"));
    EXPECT_THAT(refusal(R"("C:\games")").hint, HasSubstr("raw string"));
    EXPECT_THAT(refusal("Point { x: 1 }").hint, HasSubstr("round brackets"));
    EXPECT_THAT(refusal("[1,\u00A02]").message, HasSubstr("U+00A0"));
}

TEST(RonParse, ATruncatedFileNamesTheBracketThatIsOpen) {
    const Diagnostic error = refusal("(\n  a: [\n    1,\n\n");
    EXPECT_THAT(render(error), StartsWith("a.ron:3:7: error:"));
    EXPECT_EQ(error.hint, "the `[` on line 2 is still open");
}

TEST(RonParse, InvalidUtf8IsLocatedEvenInAComment) {
    const Diagnostic error = refusal("1\n// caf\xE9");
    EXPECT_EQ(error.code, "InvalidUtf8");
    EXPECT_THAT(render(error), StartsWith("a.ron:2:7:"));
}

TEST(RonParse, NestingStopsAtTheLimitAndNamesItsSetting) {
    EXPECT_EQ(write(parsed(nested(256))), nested(256));
    const Diagnostic error = refusal(nested(257));
    EXPECT_EQ(error.code, "NestingLimit");
    EXPECT_EQ(error.column, 257U);
    EXPECT_THAT(render(error), ::testing::AllOf(HasSubstr("256"), HasSubstr("limits.nesting")));
    EXPECT_EQ(refusal("Some(A((b: {1: 2})))", {.nesting = 3}).code, "NestingLimit");
}

TEST(RonParse, NoSettingLetsNestingOverflowTheStack) {
    const Limits unbounded{.nesting = std::numeric_limits<std::uint64_t>::max()};
    EXPECT_EQ(refusal(nested(100'000), unbounded).code, "NestingLimit");
    const auto deepest = parse(SourceFile{"a.ron", nested(deepest_nesting)}, unbounded);
    EXPECT_EQ(write(Value{deepest.value()}), nested(deepest_nesting));
}

TEST(RonValue, TheLastOfTwoEqualKeysIsFound) {
    EXPECT_EQ(parsed(R"({"a": 1, a: 2, 3: 4})").find("a")->as_int(), 2);
    EXPECT_EQ(parsed("[1]").find("a"), nullptr);
}

TEST(RonValue, SettingAKeyChangesOnlyThatCopy) {
    const Value original = parsed(R"(ALongStructName(text: "more than eight bytes"))");
    Value copy = original;
    EXPECT_TRUE(copy.set("added", Value::boolean(true)));
    EXPECT_TRUE(copy.set("text", Value::none()));
    EXPECT_FALSE(copy.set("not a name", Value::none()));
    EXPECT_FALSE(Value::list({}).set("a", Value::none()));
    EXPECT_EQ(write(copy), "ALongStructName(text: None, added: true)");
    EXPECT_EQ(write(original), R"(ALongStructName(text: "more than eight bytes"))");
}

TEST(RonValue, AValueMayBeAssignedOneOfItsOwnParts) {
    Value value = parsed(R"([["more than eight bytes"]])");
    value = std::move(value.items()[0]);
    value = value.items()[0];
    EXPECT_EQ(value.as_string(), "more than eight bytes");
}

TEST(RonWrite, ThePrettyFormGivesEachFieldALine) {
    const Value value = parsed(R"((at: (1.0, 2.0), tags: [], map: {"a": Some((b: [1]))}, unit: ()))");
    EXPECT_EQ(write(value, Style::Pretty), R"((
    at: (1.0, 2.0),
    tags: [],
    map: {
        "a": Some((
            b: [
                1,
            ],
        )),
    },
    unit: (),
))");
}

TEST(RonWrite, AFloatTakesTheFewestDigitsOfItsWidth) {
    EXPECT_EQ(write(Value::float32(0.1F)), "0.1");
    EXPECT_EQ(write(Value::float64(0.1F)), "0.10000000149011612");
    EXPECT_EQ(write(Value::float32(-0.0F)), "-0.0");
    EXPECT_EQ(write(Value::float64(100'000)), "100000.0");
    EXPECT_EQ(write(Value::float64(1e300)), "1e+300");
}

TEST(RonWrite, TextIsEscapedOnlyWhereItMustBe) {
    EXPECT_EQ(write(Value::string("é龍😀'\"\\\r\n\x1b")), R"("é龍😀'\"\\\r\n\u{1b}")");
    EXPECT_EQ(write(Value::string("caf\xE9")), "\"caf\uFFFD\"");
}

} // namespace troupe::ron
