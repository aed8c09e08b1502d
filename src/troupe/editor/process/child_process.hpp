#pragma once

#include "troupe/base/diagnostic.hpp"

#include <cstddef>
#include <cstdint>
#include <expected>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

struct TerminalSize {
    int rows = 24;
    int columns = 80;

    bool operator==(const TerminalSize&) const = default;
};

enum class Wiring : std::uint8_t {
    /// It has no input and no terminal. Its output and its errors are read apart.
    Pipes,
    /// A pseudo-terminal is its controlling terminal. All that it prints is `Channel::Output`.
    Terminal,
    /// Nothing connects it to us, and it is never stopped: for a program with a window of its own.
    Detached,
};

enum class Channel : std::uint8_t { Output, Errors };

struct Launch {
    /// The first is the program, which is looked for on our own PATH unless it has a slash.
    std::vector<std::string> arguments;
    std::filesystem::path folder;
    /// On top of our own environment: `NAME=value` sets one, and a bare `NAME` removes it.
    std::vector<std::string> variables;
    Wiring wiring = Wiring::Pipes;
    TerminalSize size;
};

struct ExitStatus {
    int code = 0;
    /// What ended it, or 0 if it exited with `code`.
    int signal = 0;

    [[nodiscard]] bool succeeded() const { return code == 0 && signal == 0; }
    /// "exited with status 3", or "was ended by SIGKILL".
    [[nodiscard]] std::string describe() const;
    bool operator==(const ExitStatus&) const = default;
};

/// A program in a session of its own, with the running program's folder on its PATH. It inherits none of our
/// descriptors, blocked signals or ignored ones.
///
/// When it ends, is stopped, or we end (even by SIGKILL), all that is left of its session is hung up on, and killed if
/// it is still there half a second later. Only a process that has started another session, as a daemon does, goes on.
/// Nothing here waits, except the destructor.
class ChildProcess {
public:
    [[nodiscard]] static std::expected<ChildProcess, Diagnostic> start(const Launch& launch);
    /// Stops it and waits until it is gone. Call `stop` and keep it until `poll` answers, and there is no wait.
    ~ChildProcess();
    ChildProcess(ChildProcess&&) noexcept;
    ChildProcess& operator=(ChildProcess&&) noexcept;

    /// The part of `buffer` that it filled, which is empty if nothing is waiting.
    [[nodiscard]] std::string_view read(Channel channel, std::span<char> buffer);
    /// To its terminal. Gives how many bytes were taken, which may be none while the program does not read.
    [[nodiscard]] std::size_t write(std::string_view bytes);
    void resize(TerminalSize size);

    void stop();
    /// Call it once a frame. It answers once the whole session is gone. What was printed before then can still be
    /// read, so poll first, and then read until nothing is left.
    [[nodiscard]] std::optional<ExitStatus> poll();

private:
    struct State;
    explicit ChildProcess(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace troupe::editor
