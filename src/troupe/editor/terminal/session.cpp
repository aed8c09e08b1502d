#include "troupe/editor/terminal/session.hpp"

#include <array>
#include <utility>

namespace troupe::editor::terminal {
namespace {

/// A program can ask for answers for ever and read none.
constexpr std::size_t most_unsent_bytes = std::size_t{1} << 20U;

/// Programs go by these to learn which terminal they are in, so those of the one that started the editor must go.
constexpr std::array terminal_variables{"TERM=xterm-256color",
                                        "COLORTERM=truecolor",
                                        "TERM_PROGRAM=troupe",
                                        "TERM_PROGRAM_VERSION",
                                        "COLUMNS",
                                        "LINES",
                                        "TERMCAP",
                                        "COLORFGBG",
                                        "TMUX",
                                        "TMUX_PANE",
                                        "STY",
                                        "WINDOWID",
                                        "VTE_VERSION",
                                        "XTERM_VERSION",
                                        "KITTY_WINDOW_ID"};

} // namespace

std::expected<std::unique_ptr<Session>, Diagnostic> Session::start(Launch launch) {
    launch.wiring = Wiring::Terminal;
    launch.variables.insert(launch.variables.begin(), terminal_variables.begin(), terminal_variables.end());
    return ChildProcess::start(launch).transform(
        [&](ChildProcess process) { return std::unique_ptr<Session>{new Session{std::move(process), launch.size}}; });
}

Session::Activity Session::pump(Clock::time_point deadline) {
    ending_ = process_.poll();
    Activity activity = Activity::None;
    // Small, since a few bytes can ask for a whole screen of work.
    std::array<char, 1024> buffer{};
    while (activity != Activity::Flooding) {
        const std::string_view bytes = process_.read(Channel::Output, buffer);
        if (bytes.empty()) break;
        emulator_.feed(bytes);
        activity = Clock::now() < deadline ? Activity::Printed : Activity::Flooding;
    }
    send();
    return activity;
}

void Session::send() {
    if (const std::string output = emulator_.take_output(); unsent_.size() < most_unsent_bytes) unsent_ += output;
    if (!unsent_.empty()) unsent_.erase(0, process_.write(unsent_));
}

void Session::resize(TerminalSize size) {
    if (size == emulator_.grid().size()) return;
    emulator_.resize(size);
    process_.resize(emulator_.grid().size());
}

} // namespace troupe::editor::terminal
