// Runs Troupe and its peers as child processes, checks what they compute, and prints their times as Markdown.

#include "process.hpp"
#include "table.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <format>
#include <fstream>
#include <optional>
#include <print>
#include <stdexcept>
#include <thread>

namespace troupe::bench {
namespace {

using Json = nlohmann::json;

constexpr int crowd_size = 1'000'000;
constexpr int best_of = 3;

struct Workload {
    std::string_view name;
    /// The same for every contender, since what a frame costs changes as a run goes on.
    int frames;
};

constexpr std::array workloads{Workload{"spin", 120}, Workload{"bounce", 120}, Workload{"seek", 100},
                               Workload{"patrol", 100}, Workload{"inventory", 16}};

struct Setup {
    std::filesystem::path programs;
    /// The bench folder.
    std::filesystem::path sources;
    std::string_view filter;
    bool filter_matched = false;

    [[nodiscard]] bool select(std::string_view section, std::string_view name) {
        const bool matches = section.contains(filter) || name.contains(filter);
        filter_matched = filter_matched || matches;
        return matches;
    }
};

struct FrameTimes {
    double median_ms = 0;
    double p99_ms = 0;
};

Json read_json(const std::filesystem::path& path) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    return Json::parse(file);
}

std::string processor_name() {
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);)
        if (line.starts_with("model name") && line.contains(": ")) return line.substr(line.find(": ") + 2);
    return "An unknown processor";
}

Command extended(Command command, const Command& more) {
    command.insert(command.end(), more.begin(), more.end());
    return command;
}

Command sized(const Command& command, int count, int frames) {
    return extended(command, {"--count", std::to_string(count), "--frames", std::to_string(frames)});
}

Command troupe_run(const Setup& setup, std::string_view workload, int threads, std::string_view language = "rhai") {
    return {setup.programs / "troupe",
            "run",
            setup.sources / std::format("workloads/{}.{}", workload, language),
            "--headless",
            "--threads",
            std::to_string(threads)};
}

Command reporting(const Command& command) {
    return extended(command, {"--show", "0,1,999", "--report", "-"});
}

/// Throws unless `contender` leaves the entities where expected.json has them. Peers print the part of Troupe's report
/// that is read here.
void check_workload(const Setup& setup, const Command& contender, std::string_view workload) {
    const Json expected = read_json(setup.sources / "workloads/expected.json");
    const double tolerance = expected.at("tolerance");
    const Command command = sized(contender, expected.at("entities"), expected.at("frames"));
    const Json entities = Json::parse(run_process(command).output).at("entities");

    const auto is_close = [&](double found, double wanted) { return std::abs(found - wanted) <= tolerance; };
    for (const auto& [name, fields] : expected.at("workloads").at(workload).items()) {
        const auto entity = std::ranges::find_if(entities, [&](const Json& each) { return each.at("name") == name; });
        if (entity == entities.end())
            throw std::runtime_error(std::format("`{}` reported no entity {}", describe(command), name));
        for (const auto& [field, wanted] : fields.items()) {
            const Json& found = entity->at(field);
            if (!std::ranges::equal(found, wanted, is_close))
                throw std::runtime_error(std::format("`{}` gave entity {} the {} {}, not {}", describe(command), name,
                                                     field, found.dump(), wanted.dump()));
        }
    }
}

FrameTimes time_workload(const Setup& setup, const Command& contender, const Workload& workload, int count) {
    check_workload(setup, contender, workload.name);
    const Json stats = Json::parse(run_process(sized(contender, count, workload.frames)).output).at("stats");
    return {stats.at("frame_ms_median"), stats.at("frame_ms_p99")};
}

/// The quickest of several runs. Throws unless each prints `expected_output`, if that is given.
ProcessResult best_run(const Command& command, std::optional<std::string_view> expected_output = {}) {
    ProcessResult best;
    for (int attempt = 0; attempt < best_of; ++attempt) {
        ProcessResult result = run_process(command);
        if (expected_output && result.output != *expected_output)
            throw std::runtime_error(
                std::format("`{}` printed {:?}, not {:?}", describe(command), result.output, *expected_output));
        if (attempt == 0 || result.wall_ms < best.wall_ms) best = std::move(result);
    }
    return best;
}

void run_workloads(Setup& setup) {
    Table times("Workloads at 1,000,000 entities: median ms a frame, which is also ns an entity",
                {"Workload", "C++", "LuaJIT with FFI", "Troupe, 1 thread", "2 threads", "2 threads, 99th percentile",
                 "`--no-batch`, 1 thread"});
    Table ratios("Workloads: ratios of those times", {"Workload", "1 thread / C++", "LuaJIT / 1 thread",
                                                      "1 thread / 2 threads", "`--no-batch` / 1 thread"});
    for (const Workload& workload : workloads) {
        if (!setup.select("workloads", workload.name)) continue;
        const std::string name(workload.name);
        std::println(stderr, "Timing {}", name);
        const auto time = [&](const Command& contender) {
            return time_workload(setup, contender, workload, crowd_size);
        };
        const Command one_thread = reporting(troupe_run(setup, name, 1));

        const double native = time({setup.programs / "troupe_bench_native", name}).median_ms;
        const double luajit = time({"luajit", setup.sources / "peers/luajit.lua", name}).median_ms;
        const double one = time(one_thread).median_ms;
        const FrameTimes two = time(reporting(troupe_run(setup, name, 2)));
        const double unbatched = time(extended(one_thread, {"--no-batch"})).median_ms;

        const std::string label = std::format("`{}`, {} frames", name, workload.frames);
        times.add_row(label, {native, luajit, one, two.median_ms, two.p99_ms, unbatched});
        ratios.add_row(std::format("`{}`", name), {one / native, luajit / one, one / two.median_ms, unbatched / one});
    }
    ratios.add_geometric_mean();
    times.print();
    ratios.print();
}

void run_scaling(Setup& setup) {
    const Workload& spin = workloads.front();
    if (!setup.select("scaling", spin.name)) return;
    std::println(stderr, "Timing {} at two sizes", spin.name);
    Table table("Scaling of `spin` on one thread; start-up is a whole run of one frame",
                {"Entities", "Start-up, ms", "Frame, ms", "Peak memory, MB", "Bytes an entity"});
    const Command command = troupe_run(setup, spin.name, 1);

    const auto measure = [&](std::string_view label, int count) {
        // With no report, since hashing the world takes time and memory of its own.
        const ProcessResult start = best_run(sized(command, count, 1));
        const double frame_ms = time_workload(setup, reporting(command), spin, count).median_ms;
        std::vector figures{start.wall_ms, frame_ms, start.peak_rss_bytes / 1e6, start.peak_rss_bytes / count};
        table.add_row(label, figures);
        return figures;
    };
    const std::vector<double> small = measure("100,000", crowd_size / 10);
    std::vector<double> growth = measure("1,000,000", crowd_size);
    std::ranges::transform(growth, small, growth.begin(), std::divides{});
    table.add_row("Ratio", growth);
    table.print();
}

/// Each script of bench/lookups ends by moving its entity to a height of 1 if its look-ups found what they should.
void run_lookups(Setup& setup) {
    constexpr int frames = 30;
    Table table("Scaling of look-ups on one thread, made by every entity in every frame: median ms a frame",
                {"Script", "10,000 entities", "100,000 entities", "Ratio"});
    for (const std::string_view name : {"by_name", "by_place"}) {
        if (!setup.select("scaling", name)) continue;
        std::println(stderr, "Timing {} at two sizes", name);
        const Command run{setup.programs / "troupe",
                          "run",
                          setup.sources / std::format("lookups/{}.rhai", name),
                          "--headless",
                          "--threads",
                          "1"};
        const auto time = [&](int count) -> double {
            const Command command = sized(reporting(run), count, frames);
            const Json report = Json::parse(run_process(command).output);
            for (const Json& entity : report.at("entities")) {
                if (entity.at("position").at(1) != 1)
                    throw std::runtime_error(std::format("`{}` found the wrong entities", describe(command)));
            }
            return report.at("stats").at("frame_ms_median");
        };
        const double small = time(crowd_size / 100);
        const double large = time(crowd_size / 10);
        table.add_row(std::format("`{}`", name), {small, large, large / small});
    }
    table.print();
}

void run_lua(Setup& setup) {
    constexpr int count = 20'000;
    Table table("Lua at 20,000 entities, beside a bare Lua 5.4 host with the same count hook",
                {"Workload", "Bare host, ns an entity", "Troupe", "Troupe / bare host", "Bytes an entity in Troupe"});
    for (const Workload& workload : workloads) {
        if (!setup.select("lua", workload.name)) continue;
        std::println(stderr, "Timing {} in Lua", workload.name);
        const auto nanoseconds = [&](const Command& contender) {
            return time_workload(setup, contender, workload, count).median_ms * 1e6 / count;
        };
        const Command command = troupe_run(setup, workload.name, 1, "lua");
        const double bare = nanoseconds(
            {setup.programs / "troupe_bench_lua", setup.sources / std::format("workloads/{}.lua", workload.name)});
        const double ours = nanoseconds(reporting(command));
        // What each further entity adds to the peak: itself, its instance and its share of the garbage.
        const auto peak_bytes = [&](int entities) { return run_process(sized(command, entities, 10)).peak_rss_bytes; };
        const double bytes = (peak_bytes(3 * count) - peak_bytes(count)) / (2 * count);
        table.add_row(std::format("`{}`", workload.name), {bare, ours, ours / bare, bytes});
    }
    table.print();
}

void run_kernels(Setup& setup) {
    Table table(std::format("Kernels: ms for the whole process, best of {}", best_of),
                {"Kernel", "Troupe", "Lua 5.4", "LuaJIT", "Troupe / Lua 5.4", "Troupe / LuaJIT"});
    const Json checksums = read_json(setup.sources / "kernels/expected.json");
    for (const auto& [name, checksum] : checksums.items()) {
        if (!setup.select("kernels", name)) continue;
        std::println(stderr, "Timing {}", name);
        const std::string stem = setup.sources / "kernels" / name;
        const std::string output = checksum.get<std::string>() + "\n";
        const double lua = best_run({"lua", stem + ".lua"}, output).wall_ms;
        const double luajit = best_run({"luajit", stem + ".lua"}, output).wall_ms;
        const double ours = best_run({setup.programs / "troupe", "eval", stem + ".rhai"}, output).wall_ms;
        table.add_row(std::format("`{}`", name), {ours, lua, luajit, ours / lua, ours / luajit});
    }
    table.add_geometric_mean();
    table.print();
}

int run(Setup setup) {
    std::println("{}, {} cores.", processor_name(), std::thread::hardware_concurrency());
    run_workloads(setup);
    run_scaling(setup);
    run_lookups(setup);
    run_lua(setup);
    run_kernels(setup);
    if (setup.filter_matched) return 0;
    std::println(stderr,
                 "error: no benchmark matches `{}`; try `workloads`, `scaling`, `lua`, `kernels` or a script's name",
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
