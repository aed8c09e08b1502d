#pragma once

#include "editor/driver.hpp"
#include "support/variable.hpp"
#include "troupe/editor/console/log_book.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <stdexcept>

/// The first line of a test that runs vi. Where there is none, the test is skipped, or fails under CI.
#define TROUPE_NEEDS_VI()                                                                                              \
    if (std::system("command -v vi >/dev/null") != 0) {                                                                \
        if (std::getenv("TROUPE_REQUIRE_ALL") != nullptr) FAIL() << "install vim-tiny";                                \
        GTEST_SKIP() << "install vim-tiny";                                                                            \
    }

namespace troupe::editor {

/// Keeps the shell, the editor and the settings of whoever runs the tests out of them.
struct PlainAccount {
    troupe::testing::TempFolder home;
    troupe::testing::Variable home_folder{"HOME", home.path()};
    troupe::testing::Variable shell{"SHELL", "/bin/sh"};
    troupe::testing::Variable profile{"ENV", home.write(".shrc", "PS1='$ '\n")};
    troupe::testing::Variable visual{"VISUAL", ""};
    troupe::testing::Variable text_editor{"EDITOR", "vi"};
    troupe::testing::Variable locale{"LC_ALL", "C.UTF-8"};
};

/// A driver who works the Terminal.
class TerminalUser : public PlainAccount, public Driver {
public:
    using Driver::Driver;

    /// Of the panel's controls, and of a line on the screen.
    static std::string control(std::string_view name) { return "Tools/Terminal/" + std::string{name}; }
    static std::string line(std::string_view text) { return control("Screen/" + std::string{text}); }

    /// Waits for its prompt.
    void start_shell() {
        click("Tools/Terminal");
        click(control(shows(control("+ Shell")) ? "+ Shell" : "Shell"));
        await_line("$");
    }

    void run(std::string_view command) {
        type(command);
        keys("Enter");
    }

    /// Each line of the screen, once.
    [[nodiscard]] std::vector<std::string> screen() const { return shown_under(line("")); }

    void await_line(const ::testing::Matcher<std::string>& wanted) {
        await([&] { return ::testing::Value(screen(), ::testing::Contains(wanted)); });
    }

    void await_file(const std::string& path, std::string_view content) {
        await([&] { return read(path).size() >= content.size() && exists(root() / path); });
        EXPECT_EQ(read(path), content);
    }

    /// As `until`, but a failure shows the screen.
    void await(FunctionRef<bool()> holds) {
        try {
            until(holds);
        } catch (const std::runtime_error& error) {
            throw std::runtime_error{error.what() + (", with " + ::testing::PrintToString(screen()))};
        }
    }

    [[nodiscard]] std::size_t tab_count() const {
        std::size_t count = 0;
        while (shows(control("Tab " + std::to_string(count + 1) + "/Close"))) ++count;
        return count;
    }

    /// The Console's warnings and errors.
    [[nodiscard]] std::vector<std::string> complaints() {
        std::vector<std::string> messages;
        for (const LogBook::Entry& entry : editor().log().entries()) {
            if (entry.level >= LogLevel::Warn) messages.push_back(entry.message);
        }
        return messages;
    }
};

} // namespace troupe::editor
