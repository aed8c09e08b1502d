// Shells in the real panel: their tabs, their screens and their keys.

#include "editor/process/process_list.hpp"
#include "editor/terminal/terminal_user.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <format>
#include <sstream>

namespace troupe::editor {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

/// After `setup`, every byte that the terminal sends goes to the file `keys`.
void record_keys(TerminalUser& user, std::string_view setup) {
    user.run(std::format(R"(stty raw -echo; printf '{}ready\r\n'; cat > keys)", setup));
    user.await_line("ready");
}

/// A little way into a line, by a part of its height, which is about two characters.
PixelPoint point_in_line(const TerminalUser& user, std::string_view text, float heights) {
    const Landmark line = user.at(TerminalUser::line(text));
    return {line.min.x + ((line.max.y - line.min.y) * heights), line.centre().y};
}

TEST(Terminal, ShellStartsTheUsersShellOnATerminalInTheProjectsRoot) {
    TerminalUser user;
    const auto shell = user.home.write("my shell", "#!/bin/sh\necho mine\nexec /bin/sh\n");
    permissions(shell, std::filesystem::perms::owner_all);
    const troupe::testing::Variable chosen{"SHELL", shell};
    user.start_shell();
    EXPECT_THAT(user.screen(), Contains("mine"));
    EXPECT_TRUE(user.shows(user.control("Tab 1/my shell")));
    user.run("pwd; echo $TERM; tty");
    user.await_line(::testing::StartsWith("/dev/pts/"));
    EXPECT_THAT(user.screen(), Contains(user.root().string()));
    EXPECT_THAT(user.screen(), Contains("xterm-256color"));
    user.run(R"(printf '\033]0;100%%s ##title\a')");
    user.await([&] { return user.shows(user.control("Tab 1/100%s ##title")); });
}

TEST(Terminal, TabsAreAddedSwitchedAndGoWhenTheirProgramEnds) {
    TerminalUser user;
    const troupe::testing::Variable missing{"SHELL", "/no/such/shell"};
    user.start_shell();
    user.run("echo one");
    user.await_line("one");
    user.start_shell();
    EXPECT_EQ(user.tab_count(), 2);
    EXPECT_THAT(user.screen(), Not(Contains("one")));

    user.click(user.control("Tab 1/sh"));
    EXPECT_THAT(user.screen(), Contains("one"));
    user.keys("Ctrl+D");
    user.await([&] { return user.tab_count() == 1; });
    EXPECT_THAT(user.complaints(), IsEmpty());
    user.run("exit 3");
    user.await([&] { return user.shows(user.control("Shell")); });
    EXPECT_THAT(user.complaints(), ElementsAre("`sh` exited with status 3"));
}

TEST(Terminal, ClosingATabOrTheEditorLeavesNoProcess) {
    TerminalUser user;
    const auto start_family = [&] {
        std::filesystem::remove(user.root() / "ids");
        user.start_shell();
        user.run(stubborn_family);
        user.await([&] { return exists(user.root() / "ids"); });
        EXPECT_THAT(living_processes(user.root() / "ids"), SizeIs(4));
    };
    start_family();
    user.click(user.control("Tab 1/Close"));
    EXPECT_EQ(user.tab_count(), 0);
    user.await([&] { return living_processes(user.root() / "ids").empty(); });
    EXPECT_THAT(user.complaints(), IsEmpty());

    start_family();
    user.restart();
    EXPECT_THAT(living_processes(user.root() / "ids"), IsEmpty());
}

TEST(Terminal, DrawsColoursWideCharactersAndTheAlternateScreen) {
    TerminalUser user;
    user.start_shell();
    user.run(
        R"(printf '\033[?1049h\033[H\033[48;2;200;10;30m  \033[m\n字字\033[48;5;21m  \033[m\n'; read x; printf '\033[?1049l')");
    user.await_line("字字");
    EXPECT_THAT(user.screen(), ElementsAre("", "字字"));
    EXPECT_THAT(user.color_at(point_in_line(user, "", 0.4F)), ElementsAre(200, 10, 30));
    EXPECT_THAT(user.color_at(point_in_line(user, "字字", 2)), ElementsAre(0, 0, 255));
    user.keys("Enter");
    user.await_line("$");
    EXPECT_THAT(user.screen(), Contains(::testing::StartsWith("$ printf")));
    EXPECT_THAT(user.screen(), Not(Contains("字字")));
}

TEST(Terminal, TheProgramLearnsOfANewSizeAndLongLinesWrapAfresh) {
    TerminalUser user;
    user.start_shell();
    const auto size = [&](const std::string& file) {
        user.run("stty size > " + file);
        user.await([&] { return user.read(file).ends_with('\n'); });
        std::pair<int, int> cells;
        std::istringstream{user.read(file)} >> cells.first >> cells.second;
        return cells;
    };
    const auto [rows, columns] = size("before");
    user.run(std::format("printf '%0{}d\\n' 12345", columns + 5));
    user.await_line("12345");

    const PixelPoint edge = user.at("Splitter/Left").centre();
    user.drag(edge, {edge.x - 80, edge.y});
    user.click("Tools/Maximise");
    const auto [more_rows, more_columns] = size("after");
    EXPECT_GT(more_rows, rows);
    EXPECT_GT(more_columns, columns + 5);
    EXPECT_THAT(user.screen(), Contains(std::string(static_cast<std::size_t>(columns), '0') + "12345"));
}

TEST(Terminal, ScrollsBackByWheelKeysAndBarAndReturnsAtAKey) {
    TerminalUser user;
    user.start_shell();
    user.run("seq 1001 1200");
    user.await_line("1200");
    user.await_line("$");
    const auto top = [&] { return std::stoi(user.screen().front()); };
    const int start = top();
    user.move_to(user.at(user.control("Screen")).centre());
    user.scroll(2);
    EXPECT_EQ(top(), start - 6);
    user.keys("Shift+PageUp");
    EXPECT_EQ(top(), start - 6 - (std::ssize(user.screen()) - 1));
    user.scroll(-100);
    EXPECT_EQ(top(), start);
    const Landmark bar = user.at(user.control("Scrollbar"));
    user.drag({bar.centre().x, bar.max.y - 10}, {bar.centre().x, bar.min.y - 50});
    EXPECT_EQ(user.screen().front(), "$ seq 1001 1200");
    user.type("x");
    user.await_line("$ x");
    EXPECT_EQ(top(), start);
}

TEST(Terminal, CopiesWhatADragOrADoubleClickSelects) {
    TerminalUser user;
    user.start_shell();
    user.run(R"(printf 'é 字\nsecond\nsee %0120d here\n' 7)");
    user.await_line(EndsWith("7 here"));
    const std::array<int, 3> plain = user.color_at(point_in_line(user, "é 字", 6));
    user.drag(point_in_line(user, "é 字", 0.05F), point_in_line(user, "second", 10));
    EXPECT_NE(user.color_at(point_in_line(user, "é 字", 6)), plain);
    user.keys("Ctrl+Shift+C");
    EXPECT_EQ(user.window().clipboard(), "é 字\nsecond");

    const std::vector<std::string> lines = user.screen();
    user.double_click(user.line(*(std::ranges::find(lines, "second") + 1)));
    user.click(user.control("Screen"), "mouse_right");
    user.click(user.control("Copy"));
    EXPECT_EQ(user.window().clipboard(), std::string(119, '0') + '7');
}

TEST(Terminal, AHiddenTabGetsItsAnswer) {
    TerminalUser user;
    user.start_shell();
    user.run(R"(stty raw -echo; until [ -e go ]; do sleep 0.02; done; printf '\033[3;5H\033[6n'; cat > answer)");
    user.start_shell();
    user.click("Tools/Console");
    user.write("go", "");
    user.await_file("answer", "\033[3;5R");
}

TEST(Terminal, KeysAndOneBracketedPasteGoToTheProgramAndNotToTheEditorOrTheGame) {
    TerminalUser user{
        {{"scenes/main.ron", R"((entities: [(name: "Ear", components: {"Script": (source: "scripts/ear.rhai")})]))"},
         {"scripts/ear.rhai", R"(fn update(dt) {
                            for key in ["Tab", "Escape", "KeyC", "KeyV", "ArrowUp", "ShiftLeft", "ControlLeft"] {
                                if is_key_just_pressed(key) { translate(1, 0, 0); }
                            }
                        })"}}};
    const auto keys_heard = [&] { return user.scene().transform(user.entity("Ear"))->translation.x; };
    user.click("Hierarchy/Ear");
    user.click("Play");
    user.keys("ArrowUp");
    ASSERT_EQ(keys_heard(), 1);

    user.start_shell();
    record_keys(user, R"(\033[?2004h)");
    user.window().set_clipboard("one\ntwo\nthree\n");
    for (const char* chord :
         {"Shift+Tab", "Escape", "Ctrl+C", "Ctrl+Shift+V", "Tab", "ArrowUp", "Delete", "F8", "Ctrl+Q"}) {
        user.keys(chord);
    }
    user.type("é");
    user.await_file("keys", "\033[Z\033\x03\033[200~one\rtwo\rthree\r\033[201~\t\033[A\033[3~\033[19~\x11é");
    EXPECT_EQ(keys_heard(), 1);
    EXPECT_EQ(user.workspace().play_state(), PlayState::Playing);
    EXPECT_THAT(user.selected_names(), ElementsAre("Ear"));
    EXPECT_EQ(user.window().clipboard(), "one\ntwo\nthree\n");
    EXPECT_FALSE(user.editor().is_closed());

    const std::string so_far = user.read("keys");
    user.click("Hierarchy/Ear");
    user.keys("F8");
    EXPECT_EQ(user.workspace().play_state(), PlayState::Stopped);
    user.click(user.control("Screen"));
    user.type("!");
    user.await_file("keys", so_far + '!');
}

TEST(Terminal, KeepsTheKeysThroughASplitterAStopAndAnAgentsPlayUntilTheGameIsClicked) {
    TerminalUser user{
        {{"scenes/main.ron", R"((entities: [(name: "Ear", components: {"Script": (source: "ear.rhai")})]))"},
         {"ear.rhai", R"(fn update() { if is_key_just_pressed("Tab") { translate(1, 0, 0); } })"}}};
    const auto keys_heard = [&] { return user.scene().transform(user.entity("Ear"))->translation.x; };
    user.start_shell();
    record_keys(user, "");
    const PixelPoint edge = user.at("Splitter/Left").centre();
    user.drag(edge, {edge.x + 20, edge.y});
    user.type("a");
    ASSERT_TRUE(user.workspace().play());
    user.frames(2);
    user.click("Stop");
    user.type("b");
    ASSERT_TRUE(user.workspace().play());
    user.frames(2);
    user.keys("Tab");
    user.await_file("keys", "ab\t");
    EXPECT_EQ(keys_heard(), 0);

    user.click("Viewport/game view");
    user.keys("Tab");
    EXPECT_EQ(keys_heard(), 1);

    user.move_to(user.at(user.control("Screen")).centre());
    const InputButton left = *InputButton::named("mouse_left");
    user.send({window_event::Button{left, true}, window_event::Button{left, false}, window_event::Text{"c"}});
    user.await_file("keys", "ab\tc");
}

TEST(Terminal, QuittingAsksWhileAProgramFillsTheScreen) {
    TerminalUser user;
    user.start_shell();
    record_keys(user, R"(\033[?1049h)");
    user.send({window_event::CloseRequested{}});
    EXPECT_FALSE(user.editor().is_closed());
    user.click("Dialog/Quit");
    EXPECT_TRUE(user.editor().is_closed());
}

TEST(Terminal, AProgramThatAsksGetsThePointerUnlessShiftIsHeld) {
    TerminalUser user;
    user.start_shell();
    record_keys(user, R"(\033[H\033[J\033[?1000;1006h)");
    const PixelPoint first = point_in_line(user, "ready", 0.1F);
    user.press("Shift");
    user.drag(first, point_in_line(user, "ready", 9));
    user.release("Shift");
    user.keys("Ctrl+Shift+C");
    EXPECT_EQ(user.window().clipboard(), "ready");
    user.click(first);
    user.scroll(1);
    user.await_file("keys", "\033[<0;1;1M\033[<0;1;1m\033[<64;1;1M");
}

TEST(Terminal, ALongPasteArrivesWhole) {
    TerminalUser user;
    user.start_shell();
    record_keys(user, "");
    std::string text;
    for (int number = 0; number < 20'000; ++number) text += std::format("{} ", number);
    user.window().set_clipboard(text);
    user.keys("Shift+Insert");
    user.await_file("keys", text);
}

TEST(Terminal, FramesGoOnThroughAFloodAndCtrlCEndsIt) {
    TerminalUser user;
    user.start_shell();
    user.run("yes");
    user.await_line("y");
    user.frames(10);
    user.keys("Ctrl+C");
    user.await_line(EndsWith("$"));

    // It asks questions and reads no answers.
    user.run(R"sh(stty raw; yes "$(printf '\033[6n\033[4hx\033[999b\033[41m\033[2J')" & exec cat /dev/urandom)sh");
    user.frames(20);
    user.click("Tools/Maximise");
    user.start_shell();
    user.run("echo still here");
    user.await_line("still here");
    user.click(user.control("Tab 1/Close"));
    EXPECT_EQ(user.tab_count(), 1);
}

} // namespace
} // namespace troupe::editor
