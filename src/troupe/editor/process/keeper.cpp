#include "troupe/editor/process/keeper.hpp"

#include "troupe/editor/process/spawner.hpp"

#include <array>
#include <cerrno>
#include <string>

#include <fcntl.h>

namespace troupe::editor {
namespace {

// A shell, because a fork of the editor would hold on to all of its memory. Linux cannot signal a session, so the
// members are found in /proc/ID/stat, where the name in brackets is followed by state, parent, group and session.
constexpr const char* keeper_script = R"sh(
session=$1
PATH=/usr/bin:/bin:$PATH
signal() {
    members=$(grep -lE "\) [^Z] [0-9]+ [0-9]+ $session [^)]*\$" /proc/[0-9]*/stat)
    for member in $members; do
        member=${member#/proc/}
        for name; do kill -s "$name" "${member%/stat}"; done
    done
    [ -n "$members" ]
}
read -r nothing
signal HUP CONT
for pause in 0.02 0.04 0.14 0.3; do signal && sleep $pause || break; done
for try in 1 2 3 4 5 6 7 8 9 10; do signal KILL && sleep 0.02 || break; done
)sh";

} // namespace

std::expected<Keeper, int> start_keeper(pid_t session) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return std::unexpected{errno};
    const Descriptor input{ends[0]};
    Descriptor lifeline{ends[1]};
    Spawner spawner;
    spawner.share(STDIN_FILENO, input);
    spawner.open(STDOUT_FILENO, "/dev/null");
    spawner.open(STDERR_FILENO, "/dev/null");
    const std::array<std::string, 1> plain{"LC_ALL=C"};
    return spawner
        .spawn({"/bin/sh", "-c", keeper_script, "keeper", std::to_string(session)}, environment_with(plain), "/")
        .transform([&](pid_t id) { return Keeper{id, std::move(lifeline)}; });
}

} // namespace troupe::editor
