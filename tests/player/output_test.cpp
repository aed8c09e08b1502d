#include "troupe/base/function_ref.hpp"
#include "troupe/player/console.hpp"
#include "troupe/player/frame_times.hpp"
#include "troupe/player/json_visitor.hpp"
#include "troupe/player/log_record.hpp"
#include "troupe/player/problem_rows.hpp"
#include "troupe/ron/parse.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <sstream>

namespace troupe::player {
namespace {

using ::testing::EndsWith;

/// The items that `write` gives, without the array around them.
std::string items_of(FunctionRef<void(JsonWriter&)> write) {
    std::ostringstream out;
    JsonWriter json{out};
    json.begin_array();
    write(json);
    json.end();
    return out.str().substr(1, out.str().size() - 3);
}

std::string json_of_ron(const std::string& text) {
    const SourceFile file{"value.ron", text};
    return items_of([&](JsonWriter& json) {
        JsonVisitor visitor{json};
        ron::visit(ron::parse(file, {}).value(), visitor);
    });
}

TEST(JsonWriter, FloatsHaveTheFewestDigitsThatReadBack) {
    const auto write = [](JsonWriter& json) {
        for (const float value : {0.1F, -0.0F, 2.0F, 1e20F}) json.number(value);
        json.number(0.1 + 0.2);
    };
    EXPECT_EQ(items_of(write), "0.1, -0.0, 2.0, 1e+20, 0.30000000000000004");
}

TEST(JsonWriter, NumbersThatJsonLacksAreNull) {
    const auto write = [](JsonWriter& json) {
        json.number(std::numeric_limits<float>::quiet_NaN());
        json.number(-std::numeric_limits<double>::infinity());
    };
    EXPECT_EQ(items_of(write), "null, null");
}

TEST(JsonWriter, AnyBytesMakeAValidString) {
    using namespace std::string_view_literals;
    const auto write = [](JsonWriter& json) { json.string("\"\\\n\0\x1b é \xff \xed\xa0\x80"sv); };
    const std::string text = items_of(write);
    EXPECT_THAT(text, ::testing::StartsWith(R"("\"\\\n\u0000\u001b é � �)"));
    EXPECT_FALSE(text.contains('\xed'));
}

TEST(JsonVisitor, StructsAndMapsAreObjectsAndOptionsAreUnwrapped) {
    EXPECT_EQ(json_of_ron(R"((a: Some(1), b: None, c: Cube, d: {"k": Some([true, 'x'])}, e: (1, 2)))"),
              R"({"a": 1, "b": null, "c": "Cube", "d": {"k": [true, "x"]}, "e": [1, 2]})");
}

TEST(JsonVisitor, AVariantWithAPayloadIsAnObjectWithOneKey) {
    EXPECT_EQ(json_of_ron("[Capsule(1, 2), Box(wide: true)]"), R"([{"Capsule": [1, 2]}, {"Box": {"wide": true}}])");
}

TEST(JsonVisitor, KeysOfEveryKindBecomeStrings) {
    EXPECT_EQ(json_of_ron("{1: 2, (3, (x: 4)): {true: None}, {5: 6}: 7}"),
              R"({"1": 2, "3, 4": {"true": null}, "5, 6": 7})");
}

TEST(ProblemRows, OnePlaceAndCodeIsOneRowThatShowsTheFirst) {
    ProblemRows rows;
    const Diagnostic problem{.code = "Boom", .message = "first", .file = "a.rhai", .line = 3, .column = 9};
    Diagnostic again = problem;
    again.message = "second";
    Diagnostic elsewhere = problem;
    elsewhere.column = 10;
    EXPECT_TRUE(rows.add(problem, "A", 2));
    EXPECT_TRUE(rows.add(elsewhere, "B"));
    EXPECT_FALSE(rows.add(again, "C", 5));
    ASSERT_EQ(rows.rows().size(), 2);
    EXPECT_EQ(rows.rows()[0].problem.message, "first");
    EXPECT_EQ(rows.rows()[0].entity, "A");
    EXPECT_EQ(rows.rows()[0].count, 7);
}

TEST(Console, ACrowdThatPrintsIsCutShortAndHidesNoWarning) {
    std::ostringstream out;
    Console console{out};
    const auto print = [&](std::uint64_t lines) {
        for (std::uint64_t line = 0; line < lines; ++line) console.show({.level = LogLevel::Info, .message = "x"}, 1);
    };
    print(Console::burst + 1'500);
    console.show({.level = LogLevel::Warn, .message = "mind", .entity = "Door"}, 1);
    EXPECT_EQ(out.str(), "");
    console.flush();
    EXPECT_THAT(out.str(), EndsWith("[frame 1] warn: Door: mind\n(1,500 more lines not shown)\n"));

    out.str("");
    print(Console::burst);
    console.flush();
    EXPECT_EQ(std::ranges::count(out.str(), 'x'), Console::lines_a_frame);
}

TEST(Console, AHugeLineIsCutBetweenCharacters) {
    std::ostringstream out;
    Console console{out};
    console.show({.level = LogLevel::Info, .message = std::string(Console::max_line_bytes - 1, 'x') + "éé"}, 1);
    console.flush();
    EXPECT_THAT(out.str(), EndsWith("x... (4 more bytes)\n"));
}

TEST(LogRecord, KeepsTheFirstLinesAndCountsTheRest) {
    LogRecord record;
    for (std::size_t line = 0; line < LogRecord::max_lines; ++line) record.add({}, 1);
    EXPECT_EQ(record.dropped(), 0);
    record.add({}, 2);
    EXPECT_EQ(record.dropped(), 1);
}

TEST(FrameTimes, PercentilesAreExactForAShortRun) {
    FrameTimes times;
    EXPECT_EQ(times.percentile(50), 0);
    for (int ms = 200; ms > 0; --ms) times.add(ms);
    EXPECT_EQ(times.percentile(50), 100);
    EXPECT_EQ(times.percentile(99), 198);
}

TEST(FrameTimes, ALongRunIsSampledFromStartToEnd) {
    FrameTimes times;
    constexpr std::size_t frames = 4 * FrameTimes::capacity;
    for (std::size_t frame = 0; frame < frames; ++frame) times.add(static_cast<double>(frame) / frames);
    EXPECT_NEAR(times.percentile(50), 0.5, 0.01);
    EXPECT_NEAR(times.percentile(99), 0.99, 0.01);
}

} // namespace
} // namespace troupe::player
