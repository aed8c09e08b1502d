#include "troupe/editor/process/spawner.hpp"

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <format>
#include <string_view>

#include <fcntl.h>

namespace troupe::editor {
namespace {

std::vector<char*> null_ended(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

/// A folder that is there already keeps its place, or `/usr/bin` would come to hide the user's own programs.
std::string path_with_own_folder() {
    const char* inherited = std::getenv("PATH");
    const std::string path = inherited != nullptr ? inherited : "/usr/local/bin:/usr/bin:/bin";
    std::error_code unknown;
    const std::string own = std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path().string();
    const bool is_missing = !own.empty() && !std::format(":{}:", path).contains(std::format(":{}:", own));
    return is_missing ? std::format("{}:{}", own, path) : path;
}

} // namespace

Spawner::Spawner() {
    posix_spawn_file_actions_init(&actions_);
    posix_spawnattr_init(&attributes_);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes_, &signals);
    // `sigfillset` leaves out the two that glibc keeps for itself, and the child would start with those ignored.
    std::memset(&signals, 0xFF, sizeof signals);
    posix_spawnattr_setsigdefault(&attributes_, &signals);
    posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
}

Spawner::~Spawner() {
    posix_spawnattr_destroy(&attributes_);
    posix_spawn_file_actions_destroy(&actions_);
}

void Spawner::open(int number, const char* path) {
    posix_spawn_file_actions_addopen(&actions_, number, path, O_RDWR, 0);
}

void Spawner::share(int number, const Descriptor& ours) {
    posix_spawn_file_actions_adddup2(&actions_, ours.get(), number);
}

std::expected<pid_t, int> Spawner::spawn(std::vector<std::string> arguments, std::vector<std::string> environment,
                                         const std::filesystem::path& folder) {
    posix_spawn_file_actions_addclosefrom_np(&actions_, STDERR_FILENO + 1);
    if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions_, folder.c_str());
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments.at(0).c_str(), &actions_, &attributes_,
                                   null_ended(arguments).data(), null_ended(environment).data());
    if (error != 0) return std::unexpected{error};
    return child;
}

std::vector<std::string> environment_with(std::span<const std::string> changes) {
    std::vector<std::string> variables;
    for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
    const auto apply = [&](const std::string& change) {
        const std::string start = change.substr(0, change.find('=')) + '=';
        std::erase_if(variables, [&](const std::string& variable) { return variable.starts_with(start); });
        if (change.contains('=')) variables.push_back(change);
    };
    apply("PATH=" + path_with_own_folder());
    for (const std::string& change : changes) apply(change);
    return variables;
}

} // namespace troupe::editor
