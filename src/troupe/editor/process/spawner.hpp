#pragma once

#include "troupe/base/descriptor.hpp"

#include <expected>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <spawn.h>
#include <sys/types.h>

namespace troupe::editor {

/// Starts a program in a new session, with default signals and no descriptor but the three that it is given. It does
/// not `fork`, which would copy the editor's page tables in the middle of a frame.
class Spawner {
public:
    Spawner();
    ~Spawner();
    Spawner(const Spawner&) = delete;
    Spawner& operator=(const Spawner&) = delete;

    /// Each sets the child's descriptor `number`. A terminal that it opens becomes its controlling one.
    void open(int number, const char* path);
    void share(int number, const Descriptor& ours);

    /// Call it once. The error is an `errno`.
    [[nodiscard]] std::expected<pid_t, int> spawn(std::vector<std::string> arguments,
                                                  std::vector<std::string> environment,
                                                  const std::filesystem::path& folder);

private:
    posix_spawn_file_actions_t actions_{};
    posix_spawnattr_t attributes_{};
};

/// Our own, with the running program's folder on the PATH, and then `changes` as in `Launch::variables`.
[[nodiscard]] std::vector<std::string> environment_with(std::span<const std::string> changes);

} // namespace troupe::editor
