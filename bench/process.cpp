#include "process.hpp"

#include <array>
#include <chrono>
#include <format>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace troupe::bench {
namespace {

std::string read_to_end(int descriptor) {
    std::string text;
    std::array<char, 4096> buffer{};
    for (ssize_t size = 0; (size = read(descriptor, buffer.data(), buffer.size())) > 0;)
        text.append(buffer.data(), static_cast<std::size_t>(size));
    return text;
}

/// A child's peak memory starts at its parent's.
void forget_own_peak() {
    malloc_trim(0);
    std::ofstream{"/proc/self/clear_refs"} << 5;
}

} // namespace

std::string describe(const Command& command) {
    std::string line;
    for (const std::string& word : command) line += (line.empty() ? "" : " ") + word;
    return line;
}

ProcessResult run_process(Command command, int expected_status) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    std::array<int, 2> pipe_ends{};
    if (pipe2(pipe_ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
    const auto [read_end, write_end] = pipe_ends;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, write_end, STDOUT_FILENO);
    const int remarks = memfd_create("stderr", MFD_CLOEXEC);
    posix_spawn_file_actions_adddup2(&actions, remarks, STDERR_FILENO);

    forget_own_peak();
    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    const int spawn_error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(write_end);
    ProcessResult result{.output = read_to_end(read_end)};
    close(read_end);
    if (spawn_error != 0) throw std::system_error(spawn_error, std::generic_category(), "cannot run " + command[0]);

    int status = 0;
    rusage usage{};
    if (wait4(child, &status, 0, &usage) < 0) throw std::system_error(errno, std::generic_category(), "wait4");
    result.wall_ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    result.peak_rss_bytes = static_cast<double>(usage.ru_maxrss) * 1024;

    lseek(remarks, 0, SEEK_SET);
    const std::string said = read_to_end(remarks);
    close(remarks);
    if (WIFEXITED(status) && WEXITSTATUS(status) == expected_status) return result;
    const std::string end = WIFEXITED(status) ? std::format("exited with status {}", WEXITSTATUS(status))
                                              : std::format("was ended by signal {}", WTERMSIG(status));
    throw std::runtime_error(std::format("`{}` {}\n{}", describe(command), end, said));
}

} // namespace troupe::bench
