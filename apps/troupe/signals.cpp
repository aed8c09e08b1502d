#include "signals.hpp"

#include <atomic>
#include <initializer_list>

#include <fcntl.h>
#include <unistd.h>

namespace troupe::cli {
namespace {

constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP};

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

} // namespace

void guard_standard_streams() {
    for (const int signal : {SIGPIPE, SIGXFSZ}) handle(signal, SIG_IGN);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // `open` takes the lowest free number. Being read-only, it still fails every write.
        if (fcntl(stream, F_GETFD) == -1) open("/dev/null", O_RDONLY);
    }
}

InterruptCatcher::InterruptCatcher() {
    interrupted = false;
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
    return interrupted;
}

} // namespace troupe::cli
