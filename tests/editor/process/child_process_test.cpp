#include "troupe/editor/process/child_process.hpp"

#include "editor/process/process_list.hpp"
#include "support/process.hpp"
#include "support/variable.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <csignal>
#include <format>
#include <fstream>

namespace troupe::editor {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using troupe::testing::eventually;

class Child : public ::testing::Test {
protected:
    ChildProcess start(const std::string& script, Launch launch = {}) const {
        launch.arguments = {"sh", "-c", script};
        launch.folder = folder.path();
        return ChildProcess::start(launch).value();
    }

    void collect(ChildProcess& child) {
        std::array<char, 256> buffer{};
        for (const auto& [channel, text] : {std::pair{Channel::Output, &out}, std::pair{Channel::Errors, &err}}) {
            for (std::string_view got; !(got = child.read(channel, buffer)).empty();) *text += got;
        }
    }

    std::string finish(ChildProcess child) {
        std::optional<ExitStatus> status;
        const bool has_ended = eventually([&] {
            status = child.poll();
            collect(child);
            return status.has_value();
        });
        return has_ended ? status.value_or(ExitStatus{}).describe() : "never ended";
    }

    ChildProcess start_family(Wiring wiring) const {
        std::filesystem::remove(ids);
        ChildProcess child =
            start(std::format("set -m 2>/dev/null; {}; sleep 600", stubborn_family), {.wiring = wiring});
        EXPECT_TRUE(eventually([&] { return exists(ids); }));
        EXPECT_THAT(living_processes(ids), SizeIs(4));
        return child;
    }

    troupe::testing::TempFolder folder;
    std::filesystem::path ids = folder.path() / "ids";
    std::string out;
    std::string err;
};

TEST_F(Child, GivesItsOutputItsErrorsAndHowItEnded) {
    EXPECT_EQ(finish(start("cat; pwd; echo oh >&2; exit 3")), "exited with status 3");
    EXPECT_EQ(out, folder.path().string() + '\n');
    EXPECT_EQ(err, "oh\n");
    EXPECT_EQ(finish(start("kill -KILL $$")), "was ended by SIGKILL");
}

TEST_F(Child, SaysWhyItCannotStart) {
    EXPECT_EQ(ChildProcess::start({.arguments = {"no such program"}}).error().message,
              "cannot start `no such program`: No such file or directory");
}

TEST_F(Child, HasOurVariablesAsChangedAndOurFolderOnItsPath) {
    const troupe::testing::Variable kept{"KEPT", "1"};
    const troupe::testing::Variable dropped{"DROPPED", "2"};
    finish(
        start("echo $KEPT ${DROPPED-gone} $ADDED; command -v editor_tests", {.variables = {"DROPPED", "ADDED=a=b"}}));
    EXPECT_EQ(out, std::format("1 gone a=b\n{}\n", std::filesystem::read_symlink("/proc/self/exe").string()));
}

TEST_F(Child, InheritsNoDescriptorAndNoIgnoredSignal) {
    const std::ofstream held{folder.path() / "held"};
    const auto before = std::signal(SIGPIPE, SIG_IGN);
    finish(start("ls -l /proc/$$/fd | grep -c held; grep SigIgn /proc/$$/status"));
    std::signal(SIGPIPE, before);
    EXPECT_EQ(out, "0\nSigIgn:\t0000000000000000\n");
}

TEST_F(Child, ControlsATerminalThatHasASizeAndSendsSignals) {
    ChildProcess child = start("trap 'stty size' WINCH; stty size </dev/tty; while :; do sleep 0.01; done",
                               {.wiring = Wiring::Terminal, .size = {11, 47}});
    const auto prints = [&](std::string_view text) {
        return eventually([&] {
            collect(child);
            return out.contains(text);
        });
    };
    ASSERT_TRUE(prints("11 47\r\n"));
    child.resize({30, 100});
    ASSERT_TRUE(prints("30 100\r\n"));
    EXPECT_EQ(child.write("\x03"), 1);
    EXPECT_THAT(finish(std::move(child)), HasSubstr("SIGINT"));
}

TEST_F(Child, LeavesNothingWhenStoppedOrDestroyed) {
    ChildProcess stopped = start_family(Wiring::Pipes);
    stopped.stop();
    EXPECT_EQ(finish(std::move(stopped)), "was ended by SIGHUP");
    EXPECT_THAT(living_processes(ids), IsEmpty());

    start_family(Wiring::Terminal);
    EXPECT_THAT(living_processes(ids), IsEmpty());
}

TEST_F(Child, LeavesNothingWhenItEndsByItself) {
    EXPECT_EQ(finish(start(stubborn_family)), "exited with status 0");
    ASSERT_TRUE(exists(ids));
    EXPECT_THAT(living_processes(ids), IsEmpty());
}

TEST_F(Child, GoesOnWithoutUsIfDetached) {
    start("for try in $(seq 600); do [ -e go ] && exec touch went; sleep 0.02; done", {.wiring = Wiring::Detached});
    folder.write("go", "");
    EXPECT_TRUE(eventually([&] { return exists(folder.path() / "went"); }));
}

} // namespace
} // namespace troupe::editor
