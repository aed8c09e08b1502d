// The program itself, with keys that come through the X server and its keyboard layout.

#ifdef TROUPE_PROGRAM

#include "editor/process/process_list.hpp"
#include "editor/terminal/terminal_user.hpp"
#include "support/xvfb.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <format>

namespace troupe::editor {
namespace {

using troupe::testing::eventually;

TEST(TerminalWindow, RealKeysReachTheProgramAndKillingTheEditorLeavesNoProcess) {
    TROUPE_NEEDS_XVFB();
    const Preferences usual;
    TerminalUser rehearsal{{}, {.size = {usual.window_width, usual.window_height}}};
    const PixelPoint tab = rehearsal.at("Tools/Terminal").centre();
    rehearsal.click(tab);
    const PixelPoint button = rehearsal.at(rehearsal.control("Shell")).centre();
    const std::filesystem::path& root = rehearsal.root();
    const auto shell = rehearsal.home.write(
        "recorder", std::format("#!/bin/sh\nstty raw -echo; printf '\\033[?2004h\\033[48;5;21m\\033[2J'; : > keys\n"
                                "{}\nexec cat > keys\n",
                                stubborn_family));
    permissions(shell, std::filesystem::perms::owner_all);

    const troupe::testing::Xvfb screen{1920, 1200};
    troupe::testing::Process program{"env", screen.showing({"SHELL=" + shell.string(), TROUPE_PROGRAM, "edit"}), root};
    const std::string window = screen.await_window("^main.ron");
    const auto is_blue = [&] {
        const auto color = screen.pixel(window, static_cast<int>(button.x), static_cast<int>(button.y));
        return std::ranges::equal(color, std::array{0, 0, 255});
    };
    ASSERT_TRUE(eventually([&] {
        for (const PixelPoint point : {tab, button}) {
            screen.xdotool({"mousemove", "--window", window, std::format("{:.0f}", point.x),
                            std::format("{:.0f}", point.y), "click", "1", "sleep", "0.2"});
        }
        return exists(root / "ids") && is_blue();
    })) << program.err();

    screen.xdotool({"key", "a", "A", "colon", "Tab", "shift+Tab", "Up", "ctrl+Left", "Escape", "ctrl+c", "ctrl+q",
                    "ctrl+space", "alt+b", "alt+greater", "F5", "BackSpace", "Return"});
    using namespace std::string_literals;
    const std::string expected = "aA:\t\033[Z\033[A\033[1;5D\033\x03\x11\0\033b\033>\033[15~\x7f\r"s;
    EXPECT_TRUE(eventually([&] { return rehearsal.read("keys").contains('\r'); }));
    EXPECT_EQ(rehearsal.read("keys"), expected);

    EXPECT_THAT(living_processes(root / "ids"), ::testing::SizeIs(4));
    EXPECT_EQ(program.stop(SIGKILL).status, -SIGKILL);
    EXPECT_TRUE(eventually([&] { return living_processes(root / "ids").empty(); }));
}

} // namespace
} // namespace troupe::editor

#endif
