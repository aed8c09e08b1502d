#include "signals.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

#include <fcntl.h>
#include <unistd.h>

namespace troupe::cli {
namespace {

/// A signal handler can reach nothing but a global.
std::atomic<bool> interrupted = false;

void handle(int signal, void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
}

void note_interrupt(int /*signal*/) {
    interrupted = true;
}

bool is_ignored(int signal) {
    struct sigaction action{};
    return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

} // namespace

void guard_standard_streams() {
    for (const int signal : {SIGPIPE, SIGXFSZ}) handle(signal, SIG_IGN);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // `open` takes the lowest free number. Being read-only, it still fails every write.
        if (fcntl(stream, F_GETFD) == -1) open("/dev/null", O_RDONLY);
    }
}

void catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM}) handle(signal, note_interrupt);
    // Under `nohup` the run is meant to outlast its terminal.
    if (!is_ignored(SIGHUP)) handle(SIGHUP, note_interrupt);
}

bool was_interrupted() {
    return interrupted;
}

} // namespace troupe::cli
