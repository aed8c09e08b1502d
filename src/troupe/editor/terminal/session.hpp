#pragma once

#include "troupe/editor/process/child_process.hpp"
#include "troupe/editor/terminal/screen/emulator.hpp"

#include <chrono>

namespace troupe::editor::terminal {

/// A program on a pseudo-terminal, and the screen that it draws on. It needs no window.
class Session {
public:
    using Clock = std::chrono::steady_clock;

    enum class Activity : std::uint8_t { None, Printed, Flooding };

    [[nodiscard]] static std::expected<std::unique_ptr<Session>, Diagnostic> start(Launch launch);

    /// Takes what the program has printed, and gives it what has been typed. It leaves off soon after `deadline`, and
    /// a program that prints faster than that has to wait.
    Activity pump(Clock::time_point deadline);
    void resize(TerminalSize size);
    void stop() { process_.stop(); }

    [[nodiscard]] Emulator& emulator() { return emulator_; }
    [[nodiscard]] const Emulator& emulator() const { return emulator_; }
    /// As of the last `pump`.
    [[nodiscard]] const std::optional<ExitStatus>& ending() const { return ending_; }

private:
    Session(ChildProcess process, TerminalSize size) : process_(std::move(process)), emulator_(size) {}

    void send();

    ChildProcess process_;
    Emulator emulator_;
    /// What the program has not taken yet.
    std::string unsent_;
    std::optional<ExitStatus> ending_;
};

} // namespace troupe::editor::terminal
