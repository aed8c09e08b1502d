#include "cli/process.hpp"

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

std::filesystem::path troupe_program() {
    return TROUPE_PROGRAM;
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
    const int error = posix_spawnp(&id_, program.c_str(), &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(pipe_ends[1]);
    if (error != 0) throw std::system_error{error, std::generic_category(), "cannot run " + program.string()};
}

Process::~Process() {
    if (id_ != 0) stop(SIGKILL);
}

bool Process::await(std::string_view text, std::size_t times) const {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
    while (occurrences(text_of(streams_.path() / "err"), text) < times) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    return true;
}

void Process::send(int signal) const {
    kill(id_, signal);
}

Outcome Process::stop(int signal) {
    send(signal);
    return finish();
}

Outcome Process::finish() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {.status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status),
            .out = text_of(streams_.path() / "out"),
            .err = text_of(streams_.path() / "err")};
}

Outcome troupe_in(const std::filesystem::path& folder, Arguments arguments) {
    return Process{troupe_program(), std::move(arguments), folder}.finish();
}

} // namespace troupe::testing
