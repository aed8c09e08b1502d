#include "support/process.hpp"

#include "troupe/base/file.hpp"

#include <array>
#include <chrono>
#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace troupe::testing {
namespace {

std::vector<char*> environment_without_display() {
    std::vector<char*> kept;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        const std::string_view text = *variable;
        const bool names_display =
            text.starts_with("DISPLAY=") || text.starts_with("WAYLAND_DISPLAY=") || text.starts_with("SDL_VIDEO");
        if (!names_display && !text.starts_with("TROUPE_SCALE=")) kept.push_back(*variable);
    }
    kept.push_back(nullptr);
    return kept;
}

} // namespace

bool eventually(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    return true;
}

std::string text_of(const std::filesystem::path& file) {
    return read_file(file, SIZE_MAX).value();
}

std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

Process::Process(const std::filesystem::path& program, Arguments arguments, const std::filesystem::path& folder,
                 Output output) {
    arguments.insert(arguments.begin(), program);
    std::vector<char*> words(arguments.size() + 1);
    for (std::size_t index = 0; index < arguments.size(); ++index) words[index] = arguments[index].data();

    std::array<int, 2> pipe_ends{};
    if (pipe2(pipe_ends.data(), O_CLOEXEC) != 0) throw std::system_error{errno, std::generic_category(), "pipe"};
    close(pipe_ends[0]);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    for (const auto& [stream, name] : {std::pair{STDOUT_FILENO, "out"}, std::pair{STDERR_FILENO, "err"}}) {
        posix_spawn_file_actions_addopen(&actions, stream, streams_.write(name, "").c_str(), O_WRONLY, 0);
        if (output == Output::ClosedPipe) posix_spawn_file_actions_adddup2(&actions, pipe_ends[1], stream);
    }
    const int error =
        posix_spawnp(&id_, program.c_str(), &actions, nullptr, words.data(), environment_without_display().data());
    posix_spawn_file_actions_destroy(&actions);
    close(pipe_ends[1]);
    if (error != 0) throw std::system_error{error, std::generic_category(), "cannot run " + program.string()};
}

Process::~Process() {
    if (id_ != 0) stop(SIGKILL);
}

bool Process::await(std::string_view text, std::size_t times) const {
    const auto is_there = [&] { return occurrences(err(), text) >= times; };
    return eventually([&] { return has_ended() || is_there(); }) && is_there();
}

bool Process::has_ended() const {
    siginfo_t ending{};
    return id_ == 0 || waitid(P_PID, static_cast<id_t>(id_), &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ending.si_pid != 0;
}

void Process::send(int signal) const {
    // To `kill`, 0 means every process of the group.
    if (id_ != 0) kill(id_, signal);
}

Outcome Process::stop(int signal) {
    send(signal);
    return finish();
}

Outcome Process::finish() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {.status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status), .out = out(), .err = err()};
}

} // namespace troupe::testing
