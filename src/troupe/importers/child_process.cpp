#include "troupe/importers/child_process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace troupe::importers {
namespace {

bool write_all(int file, const void* data, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t wrote = write(file, static_cast<const char*>(data) + done, size - done);
        if (wrote < 0 && errno != EINTR) return false;
        if (wrote > 0) done += static_cast<std::size_t>(wrote);
    }
    return true;
}

std::expected<void, ChildFailure> read_all(int file, void* data, std::size_t size, std::chrono::milliseconds patience) {
    for (std::size_t done = 0; done < size;) {
        pollfd wanted{.fd = file, .events = POLLIN};
        const int ready = poll(&wanted, 1, static_cast<int>(patience.count()));
        if (ready == 0) return std::unexpected{ChildFailure::TooSlow};
        const ssize_t got = ready < 0 ? -1 : read(file, static_cast<char*>(data) + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR)) return std::unexpected{ChildFailure::Crashed};
        if (got > 0) done += static_cast<std::size_t>(got);
    }
    return {};
}

void confine(const ChildLimits& limits) {
    const auto limit = [](auto resource, std::uint64_t most) {
        const rlimit bound{most, most + 1};
        setrlimit(resource, &bound);
    };
    // A crash here is an answer: not one for the host's handlers, a core file or the terminal.
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGXCPU}) std::signal(fault, SIG_DFL);
    limit(RLIMIT_CORE, 0);
    const int nowhere = open("/dev/null", O_WRONLY);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);

    limit(RLIMIT_CPU, static_cast<std::uint64_t>(limits.time.count()));
    if (std::uint64_t pages = 0; std::ifstream{"/proc/self/statm"} >> pages) {
        limit(RLIMIT_AS, (pages * static_cast<std::uint64_t>(getpagesize())) + limits.memory_bytes);
    }
}

[[noreturn]] void serve(int file, const ChildLimits& limits, FunctionRef<std::string()> work) {
    try {
        confine(limits);
        const std::string answer = work();
        const std::uint64_t size = answer.size();
        _exit(write_all(file, &size, sizeof size) && write_all(file, answer.data(), answer.size()) ? 0 : 1);
    } catch (...) {
        // It must not unwind into this copy of the game.
        _exit(1);
    }
}

/// The answer comes with its length, since a host that ignores `SIGCHLD` leaves no exit status to go by.
std::expected<std::string, ChildFailure> receive(int file, const ChildLimits& limits) {
    // For a child that is stuck rather than busy, on a lock that another thread held at the fork.
    const std::chrono::milliseconds patience = limits.time * 6;
    std::uint64_t size = 0;
    if (auto got = read_all(file, &size, sizeof size, patience); !got) return std::unexpected{got.error()};
    if (size > limits.memory_bytes) return std::unexpected{ChildFailure::Crashed};
    std::string answer(size, '\0');
    return read_all(file, answer.data(), size, patience).transform([&] { return std::move(answer); });
}

} // namespace

std::expected<std::string, ChildFailure> run_in_child(const ChildLimits& limits, FunctionRef<std::string()> work) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return std::unexpected{ChildFailure::NotStarted};
    const auto [from_child, to_parent] = ends;
    const pid_t child = fork();
    if (child == 0) {
        close(from_child);
        serve(to_parent, limits, work);
    }
    close(to_parent);
    std::expected<std::string, ChildFailure> answer =
        child < 0 ? std::unexpected{ChildFailure::NotStarted} : receive(from_child, limits);
    close(from_child);
    if (child < 0) return answer;

    if (!answer && answer.error() == ChildFailure::TooSlow) kill(child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) return std::unexpected{ChildFailure::TooSlow};
    return answer;
}

} // namespace troupe::importers
