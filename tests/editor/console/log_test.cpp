// The Console's parts that need no window.

#include "support/temp_folder.hpp"
#include "troupe/base/text.hpp"
#include "troupe/editor/console/command_history.hpp"
#include "troupe/editor/console/line_splitter.hpp"
#include "troupe/editor/console/log_view.hpp"
#include "troupe/editor/console/shell_command.hpp"
#include "troupe/editor/model/workspace.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <format>
#include <random>
#include <thread>

namespace troupe::editor {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::IsEmpty;

/// Each as "message" or "message*count".
std::vector<std::string> rows_in(const LogBook& book) {
    std::vector<std::string> rows;
    for (const LogBook::Entry& entry : book.entries()) {
        rows.push_back(entry.count == 1 ? entry.message : std::format("{}*{}", entry.message, entry.count));
    }
    return rows;
}

/// One frame, in which each of that many entities prints the lines.
void print_frame(LogBook& book, std::initializer_list<std::string_view> lines, std::uint64_t entities = 1) {
    for (std::uint64_t id = 1; id <= entities; ++id) {
        for (const std::string_view line : lines) {
            book.add({.level = LogLevel::Info, .message = line, .script = "a.rhai", .entity_id = {id}});
        }
    }
    book.end_frame();
}

Diagnostic script_fault(std::string message = "division by zero") {
    return {.code = "Arithmetic", .message = std::move(message), .file = "a.rhai", .line = 2, .excerpt = "1 / n"};
}

std::vector<std::string> lines_from(std::string_view bytes, std::size_t piece = SIZE_MAX) {
    std::vector<std::string> lines;
    const auto keep = [&](std::string_view text, std::uint64_t lost) { lines.push_back(readable_text(text, lost)); };
    LineSplitter splitter;
    for (; !bytes.empty(); bytes.remove_prefix(std::min(piece, bytes.size())))
        splitter.feed(bytes.substr(0, piece), keep);
    splitter.finish(keep);
    return lines;
}

/// Gives the most rows that one frame added.
std::uint64_t run_to_its_end(LogBook& book, const std::string& text) {
    const troupe::testing::TempFolder folder;
    ShellCommand command{book};
    command.start(text, folder.path());
    std::uint64_t most = 0;
    while (command.is_running()) {
        const std::uint64_t before = book.entries().back().id;
        if (!command.update()) std::this_thread::yield();
        most = std::max(most, book.entries().back().id - before);
    }
    return most;
}

TEST(LogBook, ACrowdThatPrintsTheSameLinesInEveryFrameTakesARowForEach) {
    LogBook book;
    for (int frame = 0; frame < 3; ++frame) print_frame(book, {"look", "walk"}, 100);
    book.end_frame();
    print_frame(book, {"look", "walk"}, 100);
    EXPECT_THAT(rows_in(book), ElementsAre("look*400", "walk*400"));
}

TEST(LogBook, ALineThatComesBackAfterAnotherIsReadAfterIt) {
    LogBook book;
    for (const char* line : {"open", "shut", "open", "open"}) print_frame(book, {line});
    EXPECT_THAT(rows_in(book), ElementsAre("open", "shut", "open*2"));

    book.clear();
    print_frame(book, {"1", "2", "1"});
    print_frame(book, {"landed", "1"});
    EXPECT_THAT(rows_in(book), ElementsAre("1", "2", "1", "landed", "1"));
}

TEST(LogBook, NothingIsFoldedIntoAnEarlierPlayAndItsProblemsNoLongerCount) {
    LogBook book;
    for (int play = 0; play < 2; ++play) {
        book.add({.channel = play_log_channel, .message = "Play"});
        EXPECT_EQ(book.count_of(LogLevel::Error), 0);
        print_frame(book, {"tick"});
        book.add(script_fault("no item 3"), "A", 2);
        book.add(script_fault("no item 4"), "B", 3);
        EXPECT_EQ(book.count_of(LogLevel::Error), 1);
    }
    EXPECT_THAT(rows_in(book), ElementsAre("Play", "tick", "no item 3*5", "Play", "tick", "no item 3*5"));
    EXPECT_EQ(book.rows_of(LogLevel::Error), 2);
}

TEST(LogBook, AFloodPushesOutOnlyItsOwnKind) {
    LogBook book;
    book.add(script_fault(), "A", 1);
    book.add({.level = LogLevel::Warn, .message = "careful"});
    book.add(LogBook::Kind::Output, LogLevel::Info, "built");
    for (std::size_t line = 0; line < 3 * LogBook::capacity; ++line) print_frame(book, {std::to_string(line)});
    const std::vector<std::string> rows = rows_in(book);
    EXPECT_THAT(std::span{rows}.first(3), ElementsAre("division by zero", "careful", "built"));
    EXPECT_EQ(rows.back(), "29999");
    EXPECT_LE(rows.size(), 3 + LogBook::capacity);
    EXPECT_EQ(rows.size() + book.dropped(), 3 + (3 * LogBook::capacity));

    for (int line = 0; line < 400; ++line) print_frame(book, {std::to_string(line) + std::string(20'000, 'x')});
    EXPECT_LE(book.entries().size(), 3 + (LogBook::capacity_bytes / most_log_bytes));
    EXPECT_EQ(book.count_of(LogLevel::Error), 1);
}

TEST(LogText, IsValidAndSaysWhatWasCutOff) {
    using namespace std::string_view_literals;
    EXPECT_EQ(readable_text("caf\xE9 \0 é\t\r\n\x1b"sv), "caf\uFFFD \\x00 é\t\n\\x1b");
    EXPECT_EQ(readable_text(std::string(most_log_bytes, 'x')).size(), most_log_bytes);
    EXPECT_THAT(readable_text(std::string(most_log_bytes - 1, 'x') + "éyz"), EndsWith("xé… (2 more bytes)"));
}

TEST(LogText, WrapsAtSpacesAndByTheWidthOfEachCharacter) {
    EXPECT_THAT(wrap_text("one two three four\n\n\tb", {8, 12}),
                ElementsAre("one two ", "three four", "", "        b"));
    EXPECT_THAT(wrap_text("日本語abc", {4, 4}), ElementsAre("日本", "語ab", "c"));
    EXPECT_THAT(wrap_text("a\nb\nc", {}, 2), ElementsAre("a", "b…"));
    EXPECT_THAT(wrap_text("", {}), ElementsAre(""));
}

TEST(LineSplitter, LeavesWhatATerminalWouldShow) {
    EXPECT_THAT(lines_from("a\r\n\n10%\r20%\r\nab\bé\bc\a\nlast"), ElementsAre("a", "", "20%", "ac", "last"));
    EXPECT_THAT(lines_from("\x1b[1;31mred\x1b(B\x1b[m \x1b]8;;file:x\x1b\\link\x1b]0;title\a!"),
                ElementsAre("red link!"));
    EXPECT_THAT(lines_from("a\x1b]never ended\nb\x1b"), ElementsAre("a", "b"));
    EXPECT_THAT(lines_from(""), IsEmpty());
}

TEST(LineSplitter, GivesTheSameValidLinesHoweverTheBytesAreCutUp) {
    constexpr std::string_view alphabet = "ab;m[]\\\x1b\a\b\r\n\xC3\xA9\xFF";
    std::seed_seq seed{9};
    std::mt19937 random{seed};
    for (int round = 0; round < 300; ++round) {
        std::string bytes(80, ' ');
        std::ranges::generate(bytes, [&] { return alphabet[random() % alphabet.size()]; });
        const std::vector<std::string> lines = lines_from(bytes);
        ASSERT_EQ(lines_from(bytes, 1 + (random() % 7)), lines);
        for (const std::string& line : lines) ASSERT_EQ(find_invalid_utf8(line), std::nullopt);
    }
}

TEST(LineSplitter, HoldsLittleOfALineOfAHundredMegabytes) {
    LineSplitter splitter;
    std::vector<std::string> lines;
    const auto keep = [&](std::string_view text, std::uint64_t lost) { lines.push_back(readable_text(text, lost)); };
    const std::string megabyte(1'000'000, 'x');
    for (int count = 0; count < 100; ++count) splitter.feed(megabyte, keep);
    EXPECT_LT(splitter.unfinished().size(), 2 * most_log_bytes);
    splitter.feed("\nnext\n", keep);
    EXPECT_THAT(lines, ElementsAre(EndsWith("x… (99,983,616 more bytes)"), "next"));
}

TEST(ShellCommand, LogsTheCommandEachLineAndTheStatus) {
    LogBook book;
    run_to_its_end(book, "echo same; echo same; cat; printf oops >&2; exit 3");
    EXPECT_THAT(rows_in(book),
                ElementsAre(EndsWith("exit 3"), "same", "same", "oops", "The command exited with status 3"));
    EXPECT_EQ(book.entries()[2].level, LogLevel::Info);
    EXPECT_EQ(book.entries()[3].level, LogLevel::Warn);
    EXPECT_EQ(book.count_of(LogLevel::Warn) + book.count_of(LogLevel::Error), 0);
}

TEST(ShellCommand, ReadsAMillionLinesAFewThousandAFrame) {
    LogBook book;
    EXPECT_LT(run_to_its_end(book, "seq 1000000"), 2 * ShellCommand::lines_a_frame);
    const std::vector<std::string> rows = rows_in(book);
    EXPECT_EQ(rows.front(), "seq 1000000");
    EXPECT_THAT(std::span{rows}.last(2), ElementsAre("1000000", "The command exited with status 0"));
    EXPECT_EQ(rows.size() + book.dropped(), 1'000'002);
    EXPECT_LE(rows.size(), LogBook::capacity + 2);
}

TEST(ShellCommand, SaysWhyItCannotStart) {
    LogBook book;
    const troupe::testing::TempFolder folder;
    ShellCommand command{book};
    command.start("true", folder.path() / "gone");
    EXPECT_FALSE(command.is_running());
    ASSERT_EQ(book.entries().size(), 2);
    EXPECT_EQ(book.entries().back().level, LogLevel::Error);
}

TEST(LogView, FollowsTheBookAsIfItWereMadeAfresh) {
    LogBook book;
    LogView kept{book};
    LogFilter filter;
    std::seed_seq seed{4};
    std::mt19937 random{seed};
    for (int step = 0; step < 1'000; ++step) {
        const std::string word = std::format("word {} of a long line", random() % 20);
        switch (random() % 40) {
        case 0: book.clear(); break;
        case 1: book.add({.channel = play_log_channel, .message = "Play"}); break;
        case 2: filter.search = filter.search.empty() ? "WORD 1" : ""; break;
        case 3: filter.levels.at(random() % 4) ^= true; break;
        case 4:
        case 5: book.add({.message = word, .notes = {"a note"}}, "", 1); break;
        default: book.add({.level = static_cast<LogLevel>(random() % 4), .message = word});
        }
        const WrapWidths widths{10, step < 500 ? 12U : 30U};
        LogView fresh{book};
        fresh.refresh(filter, widths);
        kept.refresh(filter, widths);
        ASSERT_EQ(kept.text(), fresh.text()) << step;
        ASSERT_EQ(kept.line_count(), fresh.line_count()) << step;
    }
}

TEST(CommandHistory, GoesBackAndComesForwardToWhatWasBeingTyped) {
    CommandHistory history;
    for (const char* command : {"ls", "make", "ls"}) history.add(command);
    EXPECT_EQ(history.older("dra"), "ls");
    EXPECT_EQ(history.older("ls"), "make");
    EXPECT_EQ(history.older("make"), "make");
    EXPECT_EQ(history.newer("make"), "ls");
    EXPECT_EQ(history.newer("ls"), "dra");
    EXPECT_EQ(history.newer("draft"), "draft");
}

} // namespace
} // namespace troupe::editor
