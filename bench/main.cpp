// Runs Troupe and its peers as child processes, checks what they compute, and prints their times as Markdown.

#include "driver.hpp"

#include <fstream>
#include <print>
#include <thread>

namespace troupe::bench {

// CMake lists the files of sections/ in sections.def. NAME.cpp defines `run_NAME`.
#define TROUPE_SECTION(name) void run_##name(Setup& setup);
#include "sections.def"
#undef TROUPE_SECTION

namespace {

std::string processor_name() {
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);)
        if (line.starts_with("model name") && line.contains(": ")) return line.substr(line.find(": ") + 2);
    return "An unknown processor";
}

int run(Setup setup) {
    std::println("{}, {} cores.", processor_name(), std::thread::hardware_concurrency());
#define TROUPE_SECTION(name) run_##name(setup);
#include "sections.def"
#undef TROUPE_SECTION
    if (setup.filter_matched) return 0;
    std::println(stderr, "error: no benchmark matches `{}`; try `workloads`, `scaling`, `kernels` or a script's name",
                 setup.filter);
    return 2;
}

} // namespace
} // namespace troupe::bench

int main(int argc, char** argv) {
    if (argc < 3 || argc > 4) {
        std::println(stderr, "usage: troupe_bench PROGRAMS_FOLDER BENCH_FOLDER [FILTER]");
        return 2;
    }
    try {
        return troupe::bench::run({.programs = argv[1], .sources = argv[2], .filter = argc == 4 ? argv[3] : ""});
    } catch (const std::exception& error) {
        std::println(stderr, "error: {}", error.what());
        return 1;
    }
}
