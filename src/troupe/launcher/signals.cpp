#include "troupe/launcher/signals.hpp"

#include "troupe/player/exit_status.hpp"

#include <atomic>
#include <cstdint>
#include <ctime>
#include <initializer_list>
#include <string_view>

#include <fcntl.h>
#include <unistd.h>

namespace troupe::launcher {
namespace {

constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP};

/// Signals closer than this are one request: `timeout` sends its own twice.
constexpr std::int64_t patience_ms = 1000;
constexpr std::int64_t never = -1;

/// Of the first interrupt. A signal handler can reach nothing but a global.
std::atomic<std::int64_t> interrupted_at_ms = never;

void handle(int signal, void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
}

void note_interrupt(int /*signal*/) {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    const std::int64_t now = (time.tv_sec * 1000) + (time.tv_nsec / 1'000'000);
    std::int64_t first = never;
    if (interrupted_at_ms.compare_exchange_strong(first, now) || now - first < patience_ms) return;

    constexpr std::string_view message = "\nerror: interrupted again, so the work is left unfinished\n";
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
    _exit(static_cast<int>(ExitStatus::Refused));
}

} // namespace

void guard_standard_streams() {
    for (const int signal : {SIGPIPE, SIGXFSZ}) handle(signal, SIG_IGN);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // `open` takes the lowest free number. Being read-only, it still fails every write.
        if (fcntl(stream, F_GETFD) == -1) open("/dev/null", O_RDONLY);
    }
}

InterruptCatcher::InterruptCatcher() {
    interrupted_at_ms = never;
    for (std::size_t index = 0; index < interrupts.size(); ++index) {
        sigaction(interrupts[index], nullptr, &before_[index]);
        // Under `nohup` the run is meant to outlast its terminal.
        if (interrupts[index] != SIGHUP || before_[index].sa_handler != SIG_IGN)
            handle(interrupts[index], note_interrupt);
    }
}

InterruptCatcher::~InterruptCatcher() {
    for (std::size_t index = 0; index < interrupts.size(); ++index)
        sigaction(interrupts[index], &before_[index], nullptr);
}

bool was_interrupted() {
    return interrupted_at_ms != never;
}

} // namespace troupe::launcher
