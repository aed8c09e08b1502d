#include "troupe/base/source_file.hpp"

#include "troupe/base/text.hpp"

#include <gtest/gtest.h>

namespace troupe {

TEST(SourceFile, AnErrorShowsItsLineAndACaret) {
    const SourceFile file{"a.rhai", "\xEF\xBB\xBFlet a;\r\n\té = rotat_y(1);\r\n"};
    EXPECT_EQ(render(file.error({13, 7}, Phase::Compile, "Unknown", "no such function", "did you mean `rotate_y`?")),
              "a.rhai:2:6: error: no such function\n"
              "    2 |  é = rotat_y(1);\n"
              "      |      ^^^^^^^ did you mean `rotate_y`?");
}

TEST(SourceFile, AnErrorPastTheEndIsShownAtTheEnd) {
    const Diagnostic error = SourceFile{"a", "ab\ncd"}.error({99, 5}, Phase::Load, "Code", "message");
    EXPECT_EQ(error.line, 2U);
    EXPECT_EQ(error.column, 3U);
    EXPECT_EQ(error.excerpt, "cd");
    EXPECT_EQ(SourceFile("a", "").error({}, Phase::Load, "Code", "message").line, 1U);
}

TEST(SourceFile, InAFileWithNoLineFeedCarriageReturnsEndTheLines) {
    EXPECT_EQ(SourceFile("a", "// a\rb\r").text(), "// a\nb\n");
}

TEST(SourceFile, OnlyACarriageReturnBeforeALineFeedIsDropped) {
    EXPECT_EQ(SourceFile("a", "a\r\nb\rc\r").text(), "a\nb\rc\r");
}

TEST(SourceFile, ABinaryFileIsKeptAsItIs) {
    const std::string bytes{"\0asm\r\n\r", 7};
    EXPECT_EQ(SourceFile("a.wasm", bytes).text(), bytes);
}

TEST(SourceFile, TheCaretStopsAtTheEndOfItsLine) {
    EXPECT_EQ(SourceFile("a", "aé\nnext").error({0, 8}, Phase::Load, "Code", "message").caret_length, 2U);
}

TEST(SourceFile, ALongLineIsCutBetweenCodePoints) {
    std::string half;
    for (int i = 0; i < 1'000; ++i) half += "龍";
    const Diagnostic error = SourceFile{"a", half + "a!" + half}.error({3'001, 1}, Phase::Load, "Code", "message");
    EXPECT_EQ(error.column, 1'002U);
    EXPECT_LT(error.excerpt.size(), 300U);
    EXPECT_FALSE(error.excerpt.contains("\uFFFD"));
    EXPECT_EQ(count_code_points(error.excerpt.substr(0, error.excerpt.find('!'))), error.caret_offset);
}

TEST(SourceFile, AnExcerptHoldsNothingThatWouldUpsetATerminal) {
    EXPECT_EQ(SourceFile("a", "\x1b[2J\xFF").error({}, Phase::Load, "Code", "message").excerpt, " [2J\uFFFD");
}

} // namespace troupe
