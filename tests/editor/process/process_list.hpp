#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace troupe::editor {

/// Shell text that leaves three processes running, which are hard to end in different ways, and then writes their
/// numbers and the shell's to the file `ids`.
inline constexpr const char* stubborn_family =
    "sleep 600 & a=$!; (trap '' HUP TERM; exec sleep 600) & b=$!; c=$(nohup sleep 600 >/dev/null 2>&1 & echo $!); "
    "kill -STOP $a; echo $$ $a $b $c > ids.new; mv ids.new ids";

/// Those of the file's process numbers that are alive. One that only waits to be reaped is not.
inline std::vector<std::string> living_processes(const std::filesystem::path& file) {
    std::vector<std::string> living;
    std::ifstream numbers{file};
    for (std::string number; numbers >> number;) {
        std::string status;
        std::getline(std::ifstream{"/proc/" + number + "/stat"}, status);
        if (!status.empty() && !status.contains(") Z ")) living.push_back(number);
    }
    return living;
}

} // namespace troupe::editor
