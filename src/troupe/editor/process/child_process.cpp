#include "troupe/editor/process/child_process.hpp"

#include "troupe/editor/process/keeper.hpp"
#include "troupe/editor/process/spawner.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <format>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>

namespace troupe::editor {
namespace {

/// Nothing while it runs. `options` are those of `waitid`.
std::optional<ExitStatus> wait_for_child(pid_t child, int options) {
    siginfo_t info{};
    while (waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | options) != 0) {
        // If whoever started us ignores SIGCHLD, the kernel has dropped the status.
        if (errno != EINTR) return ExitStatus{};
    }
    if (info.si_pid == 0) return std::nullopt;
    return info.si_code == CLD_EXITED ? ExitStatus{.code = info.si_status} : ExitStatus{.signal = info.si_status};
}

void set_terminal_size(const Descriptor& terminal, TerminalSize size) {
    const winsize cells{.ws_row = static_cast<unsigned short>(size.rows),
                        .ws_col = static_cast<unsigned short>(size.columns)};
    ioctl(terminal.get(), TIOCSWINSZ, &cells);
}

} // namespace

std::string ExitStatus::describe() const {
    if (signal == 0) return std::format("exited with status {}", code);
    const char* name = sigabbrev_np(signal);
    return name != nullptr ? std::format("was ended by SIG{}", name) : std::format("was ended by signal {}", signal);
}

struct ChildProcess::State {
    State() = default;
    ~State();
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    /// These three fail with an `errno`.
    std::expected<void, int> start(const Launch& launch);
    std::expected<void, int> wire_terminal(Spawner& spawner, TerminalSize size);
    /// Gives the child's end.
    std::expected<Descriptor, int> open_pipe(Channel channel);

    [[nodiscard]] Descriptor& end_of(Channel channel) { return ends[std::to_underlying(channel)]; }
    /// True once the keeper is gone.
    bool await_keeper(int options);

    /// It is not reaped before the keeper, so that no other session can take its number meanwhile.
    pid_t id = 0;
    std::optional<Keeper> keeper;
    std::array<Descriptor, 2> ends;
    std::optional<ExitStatus> status;
};

ChildProcess::State::~State() {
    ends = {};
    await_keeper(0);
    if (id != 0 && !status) wait_for_child(id, WNOHANG);
}

bool ChildProcess::State::await_keeper(int options) {
    if (!keeper) return true;
    keeper->lifeline = {};
    if (!wait_for_child(keeper->id, options)) return false;
    keeper.reset();
    // In case the keeper was killed itself.
    kill(-id, SIGKILL);
    return true;
}

std::expected<void, int> ChildProcess::State::wire_terminal(Spawner& spawner, TerminalSize size) {
    Descriptor& terminal = end_of(Channel::Output);
    terminal = Descriptor{posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK)};
    std::array<char, 64> path{};
    termios modes{};
    if (!terminal || unlockpt(terminal.get()) != 0 || ptsname_r(terminal.get(), path.data(), path.size()) != 0 ||
        tcgetattr(terminal.get(), &modes) != 0) {
        return std::unexpected{errno};
    }
    modes.c_iflag |= IUTF8;
    tcsetattr(terminal.get(), TCSANOW, &modes);
    set_terminal_size(terminal, size);
    for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) spawner.open(number, path.data());
    return {};
}

std::expected<Descriptor, int> ChildProcess::State::open_pipe(Channel channel) {
    std::array<int, 2> pair{};
    if (pipe2(pair.data(), O_CLOEXEC) != 0) return std::unexpected{errno};
    end_of(channel) = Descriptor{pair[0]};
    fcntl(pair[0], F_SETFL, O_NONBLOCK);
    return Descriptor{pair[1]};
}

std::expected<void, int> ChildProcess::State::start(const Launch& launch) {
    Spawner spawner;
    std::vector<Descriptor> lent;
    if (launch.wiring == Wiring::Terminal) {
        if (auto wired = wire_terminal(spawner, launch.size); !wired) return wired;
    } else if (launch.wiring == Wiring::Pipes) {
        for (const Channel channel : {Channel::Output, Channel::Errors}) {
            std::expected<Descriptor, int> end = open_pipe(channel);
            if (!end) return std::unexpected{end.error()};
            spawner.share(channel == Channel::Output ? STDOUT_FILENO : STDERR_FILENO, *end);
            lent.push_back(std::move(*end));
        }
        spawner.open(STDIN_FILENO, "/dev/null");
    } else {
        for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) spawner.open(number, "/dev/null");
    }

    std::vector<std::string> changes = launch.variables;
    if (launch.folder.is_absolute()) changes.push_back("PWD=" + launch.folder.string());
    const std::expected<pid_t, int> child = spawner.spawn(launch.arguments, environment_with(changes), launch.folder);
    if (!child) return std::unexpected{child.error()};
    id = *child;
    if (launch.wiring == Wiring::Detached) return {};

    std::expected<Keeper, int> started = start_keeper(id);
    if (!started) {
        kill(-id, SIGKILL);
        status = wait_for_child(id, 0);
        return std::unexpected{started.error()};
    }
    keeper = std::move(*started);
    return {};
}

std::expected<ChildProcess, Diagnostic> ChildProcess::start(const Launch& launch) {
    auto state = std::make_unique<State>();
    if (const auto started = state->start(launch); !started) {
        return std::unexpected{Diagnostic{.code = "CannotStart",
                                          .message = std::format("cannot start `{}`: {}", launch.arguments.front(),
                                                                 std::generic_category().message(started.error()))}};
    }
    return ChildProcess{std::move(state)};
}

ChildProcess::ChildProcess(std::unique_ptr<State> state) : state_(std::move(state)) {}
ChildProcess::~ChildProcess() = default;
ChildProcess::ChildProcess(ChildProcess&&) noexcept = default;
ChildProcess& ChildProcess::operator=(ChildProcess&&) noexcept = default;

std::string_view ChildProcess::read(Channel channel, std::span<char> buffer) {
    const ssize_t count = ::read(state_->end_of(channel).get(), buffer.data(), buffer.size());
    return {buffer.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
}

std::size_t ChildProcess::write(std::string_view bytes) {
    const ssize_t count = ::write(state_->end_of(Channel::Output).get(), bytes.data(), bytes.size());
    return count > 0 ? static_cast<std::size_t>(count) : 0;
}

void ChildProcess::resize(TerminalSize size) {
    set_terminal_size(state_->end_of(Channel::Output), size);
}

void ChildProcess::stop() {
    if (state_->keeper) state_->keeper->lifeline = {};
}

std::optional<ExitStatus> ChildProcess::poll() {
    State& state = *state_;
    if (!state.status && wait_for_child(state.id, WNOHANG | WNOWAIT) && state.await_keeper(WNOHANG)) {
        state.status = wait_for_child(state.id, WNOHANG);
    }
    return state.status;
}

} // namespace troupe::editor
