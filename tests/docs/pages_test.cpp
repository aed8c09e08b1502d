#include "support/markdown.hpp"
#include "support/test_game.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>
#include <sstream>

namespace troupe::testing {
namespace {

using ::testing::IsEmpty;

constexpr const char* scripting_page = "docs/scripting.md";

std::string text_of(const std::filesystem::path& file) {
    return read_file(file, SIZE_MAX).value();
}

/// What lies between the first `opening` and the next `closing`, or nothing.
std::string between(const std::string& text, std::string_view opening, std::string_view closing) {
    const std::size_t found = text.find(opening);
    if (found == std::string::npos) return {};
    const std::size_t start = found + opening.size();
    return text.substr(start, text.find(closing, start) - start);
}

/// The lines of the tables in `markdown` that start with code.
std::vector<std::string> table_rows(const std::string& markdown) {
    std::vector<std::string> rows;
    std::istringstream text{markdown};
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with("| `")) rows.push_back(line);
    }
    return rows;
}

/// The first line of a script in the docs is a comment that names its file.
Entity spawn_block(TestGame& game, const std::string& block) {
    return game.spawn_scripted(between(block, "// ", "\n"), block);
}

TEST(Readme, TheScriptTurnsItsEntity) {
    TestGame game;
    const Entity entity = spawn_block(game, code_blocks("README.md", "rhai").at(0));
    game.step();
    EXPECT_THAT(game.warnings(), IsEmpty());
    EXPECT_GT(game.transform(entity).rotation.y, 0);
}

TEST(ScriptingPage, TheScriptsLogWhatIsShown) {
    std::vector<std::string> logs;
    for (const std::string& block : code_blocks(scripting_page, "rhai")) {
        TestGame game;
        spawn_block(game, block);
        game.step(3, 0.5);
        std::string log;
        for (const LogRecord::Line& line : game.log.lines) log += line.message + '\n';
        if (!log.empty()) logs.push_back(log);
    }
    ASSERT_FALSE(logs.empty());
    EXPECT_EQ(logs, code_blocks(scripting_page, "text"));
}

TEST(ScriptingPage, WhyNotGivesTheReasonsThatAreShown) {
    const std::string variables = code_blocks(scripting_page, "rhai").back();
    const std::vector<std::string> rows = table_rows(between(text_of(scripting_page), "| Body of", "\n\n"));
    ASSERT_FALSE(rows.empty());
    for (const std::string& row : rows) {
        TestGame game;
        game.spawn_crowd("a.rhai", std::format("fn update(dt) {{ {} }}\n{}", between(row, "`", "`"), variables), 200);
        game.step(4);
        const std::string reason = between(row, "`` ", " ``");
        EXPECT_EQ(game.host().stats().at(0).why_not, reason.empty() ? "" : "line 1: " + reason) << row;
        EXPECT_THAT(game.warnings(), IsEmpty()) << row;
    }
}

TEST(Pages, TheirCodeIsFromTheExamples) {
    for (const auto& [page, folder] : {std::pair{"docs/embedding.md", "examples/embedding"},
                                       std::pair{"docs/extensions.md", "examples/inventory_extension"}}) {
        std::string examples;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
            if (entry.is_regular_file()) examples += text_of(entry.path());
        }
        ASSERT_FALSE(code_blocks(page, "cpp").empty());
        for (const char* language : {"cpp", "rhai", "lua"}) {
            for (const std::string& block : code_blocks(page, language)) EXPECT_TRUE(examples.contains(block)) << block;
        }
    }
}

} // namespace
} // namespace troupe::testing
