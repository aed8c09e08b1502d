// Files opened in the user's own programs.

#include "editor/terminal/terminal_user.hpp"
#include "support/process.hpp"
#include "troupe/editor/terminal/programs.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <format>

namespace troupe::editor {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using troupe::testing::Variable;

Driver::Files project_with_script(const std::string& text) {
    return {{"scenes/main.ron", R"((entities: [(name: "Box", components: {"Script": (source: "scripts/box.rhai")})]))"},
            {"scripts/box.rhai", text}};
}

/// A program that writes its arguments to the file `arguments`, one a line.
std::string stand_in(const TerminalUser& user, const std::string& name) {
    const auto file = user.home.write(name, "#!/bin/sh\nprintf '%s\\n' \"$@\" > arguments\n");
    permissions(file, std::filesystem::perms::owner_all);
    return file;
}

/// Waits for the selected entity's error at that line.
void click_error_at(TerminalUser& user, int line) {
    const std::string link = std::format("Inspector/Script/Open scripts/box.rhai:{}", line);
    user.await([&] { return user.shows(link); });
    user.click(link);
}

TEST(TextEditor, ViChangesAPlayingScriptAndTheSceneFollows) {
    TROUPE_NEEDS_VI();
    TerminalUser user{project_with_script("fn update(dt) {\n    set_position(1, 0, 0);\n}\n")};
    const auto x = [&] { return user.scene().transform(user.entity("Box"))->translation.x; };
    user.click("Play");
    EXPECT_EQ(x(), 1);
    user.start_shell();
    user.run("vi scripts/box.rhai");
    user.await_line("fn update(dt) {");
    user.keys("ArrowDown");
    user.type("f1cl42");
    user.keys("Escape");
    user.await_line("    set_position(42, 0, 0);");
    user.run(":w");
    user.await([&] { return x() == 42; });
    user.run(":q");
    user.await_line("$ vi scripts/box.rhai");
    EXPECT_THAT(user.complaints(), IsEmpty());
}

TEST(TextEditor, AnErrorOpensViAtItsLineAndTheNextMovesTheSameVi) {
    TROUPE_NEEDS_VI();
    TerminalUser user{project_with_script("// one\nlet a = ;\n// three\nlet b = ;\n")};
    user.click("Hierarchy/Box");
    click_error_at(user, 2);
    user.await_line("// one");
    EXPECT_TRUE(user.shows(user.control("Tab 1/box.rhai")));
    user.run("dd:w");
    click_error_at(user, 3);
    EXPECT_EQ(user.tab_count(), 1);
    user.run("dd:wq");
    user.await([&] { return user.tab_count() == 0; });
    EXPECT_EQ(user.read("scripts/box.rhai"), "// one\n// three\n");
}

TEST(TextEditor, VisualComesFirstMayHaveArgumentsAndGetsThePathAsText) {
    const std::string path = "-a 'b' \"c\" $(touch run).txt";
    TerminalUser user{{{path, "text"}}};
    const Variable visual{"VISUAL", std::format("'{}' --flag 'two words'", stand_in(user, "ed it"))};
    user.double_click("Assets/" + path);
    user.await_file("arguments", std::format("--flag\ntwo words\n./{}\n", path));
    EXPECT_FALSE(exists(user.root() / "run"));
}

TEST(TextEditor, ARowOfTheConsoleOpensAtItsLine) {
    TerminalUser user{project_with_script("fn init() {\n    print(\"here\");\n}\n")};
    const Variable text_editor{"EDITOR", stand_in(user, "my editor")};
    user.click("Play");
    user.double_click("Tools/Console/Row/here");
    user.await_file("arguments", "+2\nscripts/box.rhai\n");
}

TEST(TextEditor, OneWithAWindowTakesNoTab) {
    TerminalUser user{project_with_script("\nlet a = ;\n")};
    const Variable visual{"VISUAL", std::format("'{}' --wait", stand_in(user, "code"))};
    user.click("Hierarchy/Box");
    click_error_at(user, 2);
    user.await_file("arguments", "--wait\n-g\nscripts/box.rhai:2\n");
    EXPECT_THAT(user.shown_under(user.control("")), IsEmpty());
}

TEST(TextEditor, AFileThatIsNoTextGoesToTheDesktop) {
    TerminalUser user{{{"picture.png", "png"}}};
    const Variable path{"PATH", user.home.path()};
    user.double_click("Assets/picture.png");
    EXPECT_THAT(user.complaints(), ElementsAre(HasSubstr("Cannot open `picture.png`: cannot start `xdg-open`")));
    stand_in(user, "xdg-open");
    user.double_click("Assets/picture.png");
    user.await_file("arguments", (user.root() / "picture.png\n").string());
}

TEST(TextEditor, OneThatFailsSaysWhy) {
    TerminalUser user{{{"notes.txt", ""}}};
    const Variable visual{"VISUAL", "no-such-editor -x"};
    user.double_click("Assets/notes.txt");
    user.await([&] { return !user.complaints().empty(); });
    EXPECT_THAT(user.complaints(),
                ElementsAre(::testing::ContainsRegex("`no-such-editor -x` .* status 127: .*not found")));
    EXPECT_EQ(user.tab_count(), 0);
}

TEST(TextEditor, EachIsToldTheLineInItsOwnWay) {
    const auto told = [](std::string_view editor) {
        const std::vector<std::string> arguments = terminal::edit_command(editor, "+a b", 7).arguments;
        return std::vector(std::ranges::find(arguments, "sh") + 1, arguments.end());
    };
    EXPECT_THAT(told("nano"), ElementsAre("+7", "./+a b"));
    EXPECT_THAT(told("env A=1 hx"), ElementsAre("./+a b:7"));
    EXPECT_THAT(told("kate -b"), ElementsAre("--line", "7", "./+a b"));
    EXPECT_THAT(told("emacs"), ElementsAre("-nw", "+7", "./+a b"));
}

TEST(TextEditor, WithNoneNamedItIsNanoOrElseVi) {
    const PlainAccount account;
    const Variable none{"EDITOR", " "};
    const Variable path{"PATH", account.home.path()};
    EXPECT_EQ(terminal::users_editor(), "vi");
    permissions(account.home.write("nano", ""), std::filesystem::perms::owner_all);
    EXPECT_EQ(terminal::users_editor(), "nano");
}

TEST(Pictures, Terminal) {
    TROUPE_NEEDS_VI();
    Driver::Files game;
    for (const auto& file : std::filesystem::recursive_directory_iterator{"examples/bricks"}) {
        if (file.is_regular_file()) game[relative(file, "examples/bricks")] = troupe::testing::text_of(file);
    }
    TerminalUser user{game, {.size = {1280, 860}}};
    // The smallest vi has no colours, and skips what is between `if` and `endif`.
    user.home.write(".vimrc", "set nocompatible number background=dark laststatus=2\nif 1\nsyntax on\n"
                              "autocmd BufRead *.rhai set syntax=rust\nendif\n");
    user.preferences().layout = {.left_width = 220, .right_width = 280, .bottom_height = 420, .assets_height = 420};
    user.click("Hierarchy/Ball");
    user.click("Play");
    user.start_shell();
    user.double_click("Assets/scripts/ball.rhai");
    user.await_line(EndsWith("fn fixed_update(dt) {"));
    user.run("/10.0");
    user.type("r2");
    user.run(":w");
    user.await_line(HasSubstr("written"));
    user.move_to({400, 20});
    EXPECT_THAT(user.screen(), Contains(HasSubstr("speed = 20.0")));
    EXPECT_EQ(user.workspace().play_state(), PlayState::Playing);
    EXPECT_THAT(user.complaints(), IsEmpty());
}

} // namespace
} // namespace troupe::editor
