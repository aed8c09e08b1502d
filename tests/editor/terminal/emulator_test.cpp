// The terminal with neither window nor process.

#include "troupe/editor/terminal/screen/emulator.hpp"

#include "troupe/base/text.hpp"
#include "troupe/editor/terminal/keys.hpp"
#include "troupe/editor/terminal/screen/text_span.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <format>
#include <random>

namespace troupe::editor::terminal {
namespace {

/// From that line on, with `|` between lines, less the empty ones at the end.
std::string lines_from(const Emulator& emulator, std::int64_t first) {
    std::string text;
    for (std::int64_t line = first; line < emulator.grid().end(); ++line)
        text += text_of_line(emulator.grid(), line) + '|';
    return text.substr(0, text.find_last_not_of('|') + 1);
}

std::string screen_of(const Emulator& emulator) {
    return lines_from(emulator, emulator.grid().top());
}

std::string screen_after(std::string_view bytes) {
    Emulator emulator{{4, 10}};
    emulator.feed(bytes);
    return screen_of(emulator);
}

Pen pen_after(std::string_view attributes) {
    Emulator emulator{{4, 10}};
    emulator.feed(std::format("\033[{}mx", attributes));
    return emulator.grid().cell({0, 0}).pen;
}

TEST(Emulator, MovesErasesInsertsAndScrollsInsideMargins) {
    EXPECT_EQ(screen_after("one\r\ntwo\033[1;2H\033[K\033[3;3Hx"), "o|two|  x");
    EXPECT_EQ(screen_after("abcdef\033[3G\033[2P\033[G\033[@"), " abef");
    EXPECT_EQ(screen_after("a\r\nb\r\nc\r\nd\033[2;3r\033[3H\n"), "a|c||d");
    EXPECT_EQ(screen_after("a\r\nb\r\nc\r\nd\033[2H\033[L"), "a||b|c");
    EXPECT_EQ(screen_after("\033(0lqk\033(Bq"), "┌─┐q");
}

TEST(Emulator, HasIndexedAndDirectColoursInEverySpelling) {
    EXPECT_EQ(pen_after("38;5;208").ink, rgb(255, 135, 0));
    EXPECT_EQ(pen_after("48:5:232").paper, rgb(8, 8, 8));
    for (const char* direct : {"38;2;1;2;3", "38:2:1:2:3", "38:2::1:2:3"})
        EXPECT_EQ(pen_after(direct).ink, rgb(1, 2, 3));
    EXPECT_EQ(pen_after("31").ink, pen_after("38;5;1").ink);
    EXPECT_EQ(pen_after("31;39").ink, default_ink);
    EXPECT_EQ(pen_after("4:3").underline, Underline::Curly);
    EXPECT_TRUE(pen_after("2").faint);
    EXPECT_FALSE(pen_after("2;22").faint);
    EXPECT_FALSE(pen_after("58;2;1;1;1").bold);
    EXPECT_TRUE(pen_after("0;38;2;1;2;3;48;2;4;5;6;58;2;7;8;9;3;4;1").bold);
}

TEST(Emulator, AWideCharacterTakesTwoCellsAndIsNeverHalved) {
    EXPECT_EQ(screen_after("字\033[3Gx"), "字x");
    EXPECT_EQ(screen_after("123456789字"), "123456789|字");
    EXPECT_EQ(screen_after("字字\033[2Gx"), " x字");
    EXPECT_EQ(screen_after("e\u0301\033[2Gx"), "e\u0301x");
}

TEST(Emulator, TheAlternateScreenLeavesTheOtherAsItWasEvenAcrossAResize) {
    Emulator emulator{{4, 10}};
    emulator.feed("0123456789ab\r\n$ \033[?1049h\033[Hvi\n\n\n\n\n\rend");
    EXPECT_EQ(lines_from(emulator, emulator.grid().first()), "|||end");
    emulator.resize({4, 20});
    emulator.feed("\033[?1049lx");
    EXPECT_EQ(screen_of(emulator), "0123456789ab|$ x");
    EXPECT_EQ(screen_after("a\033[?47hb\033[?47l"), "a");
}

TEST(Emulator, KeepsTheLatestLinesAndForgetsThemWhenAsked) {
    Emulator emulator{{4, 10}};
    for (std::size_t line = 0; line < Emulator::most_history + 10; ++line) emulator.feed(std::format("{}\r\n", line));
    EXPECT_EQ(emulator.grid().top() - emulator.grid().first(), Emulator::most_history);
    EXPECT_EQ(text_of_line(emulator.grid(), emulator.grid().first()), "7");
    emulator.feed("\033[3J");
    EXPECT_EQ(lines_from(emulator, emulator.grid().first()), "10007|10008|10009");
}

TEST(Emulator, AResizeWrapsTheTextAfreshAndLosesNone) {
    Emulator emulator{{2, 10}};
    emulator.feed("first\r\nabcdefghijklmn字opqrstuvwxyz");
    emulator.resize({3, 5});
    EXPECT_EQ(lines_from(emulator, 0), "first|abcde|fghij|klmn|字opq|rstuv|wxyz");
    emulator.resize({3, 40});
    emulator.feed("!");
    EXPECT_EQ(screen_of(emulator), "first|abcdefghijklmn字opqrstuvwxyz!");
}

TEST(Emulator, AnswersQueriesAndTakesATitle) {
    Emulator emulator{{4, 10}};
    emulator.feed("\033[2;7H\033[6n\033]11;?\a\033]0;a\xff title\033\\");
    EXPECT_EQ(emulator.take_output(), "\033[2;7R\033]11;rgb:1515/1616/1b1b\033\\");
    EXPECT_EQ(emulator.title(), "a\uFFFD title");
}

TEST(Emulator, APasteIsBracketedOnRequestAndCannotEndItsBracket) {
    Emulator emulator{{4, 10}};
    emulator.paste("a\r\nb\n");
    EXPECT_EQ(emulator.take_output(), "a\rb\r");
    emulator.feed("\033[?1;2004h");
    emulator.paste("é\t\033[201~\x03!");
    EXPECT_EQ(emulator.take_output(), "\033[200~é\t[201~!\033[201~");
}

TEST(Emulator, KeysAreSpeltAsXtermDoes) {
    Emulator emulator{{4, 10}};
    const auto key = [](std::string_view name) { return InputButton::named(name).value(); };
    const auto bytes_of = [&](const window_event::Keystroke& stroke) {
        send_key(emulator, stroke);
        return emulator.take_output();
    };
    EXPECT_EQ(bytes_of({.key = key("KeyA"), .symbol = 'a'}), "");
    EXPECT_EQ(bytes_of({.key = key("KeyQ"), .symbol = 'a', .ctrl = true}), "\x01");
    EXPECT_EQ(bytes_of({.key = key("KeyC"), .symbol = U'с', .ctrl = true}), "\x03");
    EXPECT_EQ(bytes_of({.key = key("Space"), .symbol = ' ', .ctrl = true}), std::string(1, '\0'));
    EXPECT_EQ(bytes_of({.key = key("KeyB"), .symbol = 'b', .alt = true}), "\033b");
    EXPECT_EQ(bytes_of({key("Backspace")}), "\x7f");
    EXPECT_EQ(bytes_of({.key = key("Enter"), .shift = true}), "\n");
    EXPECT_EQ(bytes_of({key("F5")}), "\033[15~");
    EXPECT_EQ(bytes_of({.key = key("ArrowLeft"), .ctrl = true}), "\033[1;5D");
    EXPECT_EQ(bytes_of({.key = key("Numpad8"), .symbol = '8', .num_lock = true}), "");
    EXPECT_EQ(bytes_of({key("Numpad8")}), "\033[A");
    emulator.feed("\033[?1h");
    EXPECT_EQ(bytes_of({key("ArrowUp")}), "\033OA");
}

TEST(Emulator, TakesWhatLibvtermAloneCannot) {
    EXPECT_EQ(screen_after("\033[2" + std::string(100, ';') + "Hx"), "|x");
    EXPECT_EQ(screen_after("\033[5bx"), "x");
    EXPECT_EQ(screen_after("x\033[11b"), "xxxxxxxxxx|xx");
    EXPECT_EQ(screen_after("\xc2\x85\xc2\x85x"), "x");
    EXPECT_EQ(screen_after("ab\033[s\033[3;3H\033[ux"), "abx");
    EXPECT_EQ(screen_after("\033]0;" + std::string(100'000, 't') + "\ax"), "x");

    Emulator emulator{{20, 40}};
    emulator.feed("a\xe5");
    emulator.feed("\xad\x97\033[15;20r\033[20;40H\0337\033[H");
    emulator.resize({3, 5});
    emulator.feed("\033[T\0338x");
    EXPECT_EQ(screen_of(emulator), "|a字|    x");
}

/// Far more often a sequence than plain noise would be.
std::string hostile_output(std::mt19937& dice) {
    const auto pick = [&](const auto& choices) { return choices[dice() % std::size(choices)]; };
    constexpr std::array numbers{"",  "0",  "1",  "2",  "3",  "4",    "5",          "6",
                                 "7", "20", "38", "47", "69", "1049", "99999999999"};
    constexpr std::array pieces{"字",       "\u0301",
                                "😀",       "\u200b",
                                "\r\n",     "\t",
                                "\b",       "\0337",
                                "\0338",    "\033M",
                                "\033c",    "\033#6",
                                "\033(0",   "\033]0;",
                                "\033P$q",  "\a",
                                "\033[!p",  "\033[?69h",
                                "\033[?6h", "\033[4h",
                                "\033H",    "some words to wrap"};
    std::string bytes;
    for (int count = 0; count < 12; ++count) {
        if (dice() % 2 == 0) bytes += pick(pieces);
        if (dice() % 4 == 0) bytes += static_cast<char>(dice());
        bytes += dice() % 4 == 0 ? "\033[?" : "\033[";
        for (auto more = dice() % 16 == 0 ? 20 : dice() % 2; more > 0; --more) {
            bytes += std::format("{}{}", pick(numbers), pick(std::string_view{";;;:"}));
        }
        bytes += pick(numbers);
        if (dice() % 8 == 0) bytes += pick(std::string_view{" '$\""});
        bytes += dice() % 2 == 0 ? pick(std::string_view{"hlrsHm"}) : static_cast<char>('@' + (dice() % 63));
    }
    return bytes.substr(0, dice() % bytes.size());
}

bool is_sound(const Emulator& emulator) {
    const Grid& grid = emulator.grid();
    for (std::int64_t line = grid.top(); line < grid.end(); ++line) {
        if (std::ssize(grid.line(line).cells) > grid.size().columns) return false;
        for (int column = 0; column <= grid.size().columns; ++column) {
            if ((grid.cell({line, column - 1}).width == 2) != (grid.cell({line, column}).width == 0)) return false;
        }
    }
    const Place cursor = emulator.cursor();
    return cursor.line >= grid.top() && cursor.line < grid.end() && cursor.column >= 0 &&
           cursor.column < grid.size().columns && !find_invalid_utf8(screen_of(emulator) + emulator.title());
}

TEST(Emulator, AnyBytesAndResizesLeaveASoundScreen) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        std::mt19937 dice{seed + static_cast<unsigned>(GTEST_FLAG_GET(random_seed) * 1'000)};
        Emulator emulator{{6, 12}};
        for (int step = 0; step < 30; ++step) {
            if (dice() % 3 == 0) emulator.resize({static_cast<int>(dice() % 12), static_cast<int>(dice() % 24)});
            emulator.feed(hostile_output(dice));
            ASSERT_TRUE(is_sound(emulator)) << "seed " << seed << ", step " << step;
        }
        emulator.feed("\x18\033c\033[Hok");
        ASSERT_EQ(screen_of(emulator), "ok") << "seed " << seed;
    }
}

} // namespace
} // namespace troupe::editor::terminal
