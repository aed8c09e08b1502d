#include "support/markdown.hpp"
#include "support/test_game.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/backends/lua/lua_module.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>
#include <span>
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

/// The files of an example, each of which starts with a comment that names it.
using ExampleFiles = std::vector<std::pair<std::string, std::string>>;

/// What three frames log, of the scene or the one script at `path`.
std::string log_of(const ExampleFiles& files, const std::string& path) {
    TestGame game;
    game.app.add_module<LuaModule>();
    for (const auto& [name, text] : files) game.folder.write(name, text);
    if (path.ends_with(".ron")) {
        EXPECT_TRUE(load_scene(game.app, path));
    } else {
        game.scene().insert(game.scene().spawn().value(), Script{path});
    }
    game.step(3, 0.5);
    std::string log;
    for (const LogRecord::Line& line : game.log.lines) log += line.message + '\n';
    return log;
}

/// An example ends with its log. If its last file is a scene it is one game, and otherwise each script gives that log.
TEST(ScriptingPage, TheExamplesLogWhatIsShown) {
    const std::string page = text_of(scripting_page);
    ExampleFiles files;
    for (std::size_t at = page.find("```"); at != std::string::npos;
         at = page.find("```", page.find("```", at + 3) + 3)) {
        const std::string block = between(page.substr(at), "\n", "```");
        if (!page.substr(at).starts_with("```text")) {
            files.emplace_back(between(block, " ", "\n"), block);
            continue;
        }
        ASSERT_FALSE(files.empty()) << block;
        const bool has_scene = files.back().first.ends_with(".ron");
        for (const auto& [path, text] : std::span{files}.last(has_scene ? 1 : files.size())) {
            EXPECT_EQ(log_of(files, path), block) << text;
        }
        files.clear();
    }
    // The next test runs the one that is left.
    EXPECT_EQ(files.size(), 1);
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
    std::string examples;
    for (const char* folder : {"examples/embed", "examples/embedding", "examples/inventory_extension"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
            if (entry.is_regular_file()) examples += text_of(entry.path());
        }
    }
    EXPECT_TRUE(examples.contains(code_blocks("docs/embedding.md", "cmake").at(1)));
    for (const char* page : {"docs/embedding.md", "docs/extensions.md"}) {
        ASSERT_FALSE(code_blocks(page, "cpp").empty());
        for (const char* language : {"cpp", "rhai", "lua"}) {
            for (const std::string& block : code_blocks(page, language)) EXPECT_TRUE(examples.contains(block)) << block;
        }
    }
}

} // namespace
} // namespace troupe::testing
