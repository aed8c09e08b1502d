#include "troupe/base/text.hpp"

#include "troupe/base/float_text.hpp"

#include <gtest/gtest.h>

#include <array>
#include <limits>

namespace troupe {

TEST(Text, AFloatHasItsFewestDigitsAndAnExponentOnlyWhenHugeOrTiny) {
    EXPECT_EQ(FloatText{0.1F}.view(), "0.1");
    EXPECT_EQ(FloatText{-0.0F}.view(), "-0.0");
    EXPECT_EQ(FloatText{100000.0F}.view(), "100000.0");
    EXPECT_EQ(FloatText{123456789.0F}.view(), "123456790.0");
    EXPECT_EQ(FloatText{0.0001F}.view(), "0.0001");
    EXPECT_EQ(FloatText{0.00001F}.view(), "1e-05");
    EXPECT_EQ(FloatText{1e15}.view(), "1000000000000000.0");
    EXPECT_EQ(FloatText{1e16}.view(), "1e+16");
    EXPECT_EQ(FloatText{0.1 + 0.2}.view(), "0.30000000000000004");
    EXPECT_EQ(FloatText{std::numeric_limits<double>::lowest()}.view(), "-1.7976931348623157e+308");
    EXPECT_EQ(FloatText{-std::numeric_limits<float>::infinity()}.view(), "-inf");
    EXPECT_EQ(FloatText{-std::numeric_limits<float>::quiet_NaN()}.view(), "nan");
}

TEST(Text, CodePointsOfEveryLengthAreReadBack) {
    constexpr std::u32string_view codes = U"aé龍😀\U0010FFFF";
    std::string text;
    for (const char32_t code : codes) append_utf8(text, code);
    EXPECT_EQ(find_invalid_utf8(text), std::nullopt);
    EXPECT_EQ(count_code_points(text), codes.size());
    std::size_t offset = 0;
    for (const char32_t code : codes) EXPECT_EQ(decode_utf8(text, offset), code);
    EXPECT_EQ(offset, text.size());
}

TEST(Text, StrayTruncatedOverlongAndSurrogateBytesAreInvalid) {
    for (const std::string bad : {"\x80", "\xE9", "\xF0\x9F\x98", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
        EXPECT_EQ(find_invalid_utf8("é" + bad), 2U);
        std::size_t offset = 0;
        EXPECT_EQ(decode_utf8(bad, offset), U'\uFFFD');
        EXPECT_EQ(offset, 1U);
    }
}

TEST(Text, LoweringLeavesAllButAsciiLettersAlone) {
    EXPECT_EQ(ascii_lower("É@AZ[.RHAI"), "É@az[.rhai");
}

TEST(Text, OnlyACloseNameIsSuggested) {
    constexpr std::array<std::string_view, 4> names{"rotate_y", "rotate_x", "scale", "Transform"};
    EXPECT_EQ(nearest_name("sacle", names), "scale");
    EXPECT_EQ(nearest_name("TRANSFORM", names), "Transform");
    EXPECT_EQ(nearest_name("rotate_z", names), "rotate_x");
    EXPECT_EQ(did_you_mean("rotat_y", names), "did you mean `rotate_y`?");
    EXPECT_EQ(did_you_mean("jump", names), "");
}

} // namespace troupe
