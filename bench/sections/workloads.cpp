#include "chart.hpp"
#include "driver.hpp"
#include "table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <fstream>
#include <print>
#include <stdexcept>
#include <vector>

namespace troupe::bench {
namespace {

constexpr int crowd_size = 1'000'000;

struct Workload {
    std::string_view name;
    /// The same for every contender, since what a frame costs changes as a run goes on.
    int frames;
};

constexpr std::array workloads{Workload{"spin", 120}, Workload{"bounce", 120}, Workload{"seek", 100},
                               Workload{"patrol", 100}, Workload{"inventory", 16}};

struct FrameTimes {
    double median_ms = 0;
    double p99_ms = 0;
};

Command workload_run(const Setup& setup, std::string_view workload, int threads, std::string_view language = "rhai") {
    return troupe_run(setup, std::format("workloads/{}.{}", workload, language), threads);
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

/// The run of each that has the least median. They take turns, since a shared machine has slow spells.
std::vector<FrameTimes> best_of_turns(const Setup& setup, const Workload& workload, int count,
                                      const std::vector<Command>& contenders) {
    constexpr int rounds = 3;
    std::vector<FrameTimes> best(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < contenders.size(); ++index) {
            const FrameTimes times = time_workload(setup, contenders[index], workload, count);
            if (round == 0 || times.median_ms < best[index].median_ms) best[index] = times;
        }
    }
    return best;
}

void time_workloads(Setup& setup) {
    Table times("Workloads at 1,000,000 entities: median ms a frame, which is also ns an entity",
                {"Workload", "C++", "LuaJIT with FFI", "Troupe, 1 thread", "2 threads", "2 threads, 99th percentile",
                 "`--no-batch`, 1 thread"});
    Table ratios("Workloads: ratios of those times", {"Workload", "1 thread / C++", "LuaJIT / 1 thread",
                                                      "1 thread / 2 threads", "`--no-batch` / 1 thread"});
    Chart chart{"A frame of 1,000,000 entities, in ms. Shorter is better.",
                {{"C++ loop", "#8a8f98"},
                 {"LuaJIT with FFI", "#e0a030"},
                 {"Troupe, 1 thread", "#4a8fe0"},
                 {"Troupe, 2 threads", "#1f5fb0"}}};
    for (const Workload& workload : workloads) {
        if (!setup.select("workloads", workload.name)) continue;
        const std::string name(workload.name);
        std::println(stderr, "Timing {}", name);
        const Command one_thread = reporting(workload_run(setup, name, 1));
        const std::vector<FrameTimes> best = best_of_turns(setup, workload, crowd_size,
                                                           {{setup.programs / "troupe_bench_native", name},
                                                            {"luajit", setup.sources / "peers/luajit.lua", name},
                                                            one_thread,
                                                            reporting(workload_run(setup, name, 2))});
        const double native = best[0].median_ms;
        const double luajit = best[1].median_ms;
        const double one = best[2].median_ms;
        const FrameTimes two = best[3];
        // The interpreter takes as long for each entity of a smaller crowd.
        constexpr int fewer = 20;
        const double unbatched =
            fewer * time_workload(setup, extended(one_thread, {"--no-batch"}), workload, crowd_size / fewer).median_ms;

        const std::string label = std::format("`{}`, {} frames", name, workload.frames);
        times.add_row(label, {native, luajit, one, two.median_ms, two.p99_ms, unbatched});
        ratios.add_row(std::format("`{}`", name), {one / native, luajit / one, one / two.median_ms, unbatched / one});
        chart.groups.push_back({workload.name, {native, luajit, one, two.median_ms}});
        // The last is of another kind: it allocates in every frame.
        if (&workload == &workloads.back() - 1) ratios.add_geometric_mean();
    }
    if (chart.groups.size() == workloads.size())
        std::ofstream{setup.programs.parent_path() / "performance.svg"} << chart.to_svg();
    times.print();
    ratios.print();
}

void run_scaling(Setup& setup) {
    const Workload& spin = workloads.front();
    if (!setup.select("scaling", spin.name)) return;
    std::println(stderr, "Timing {} at two sizes", spin.name);
    Table table("Scaling of `spin` on one thread; start-up is a whole run of one frame",
                {"Entities", "Start-up, ms", "Frame, ms", "Peak memory, MB", "Bytes an entity"});
    const Command command = workload_run(setup, spin.name, 1);

    const auto measure = [&](std::string_view label, int count) {
        // With no report, since hashing the world takes time and memory of its own.
        const ProcessResult start = best_run(sized(command, count, 1));
        const double frame_ms = best_of_turns(setup, spin, count, {reporting(command)}).front().median_ms;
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
        const Command command = workload_run(setup, workload.name, 1, "lua");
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

} // namespace

void run_workloads(Setup& setup) {
    time_workloads(setup);
    run_scaling(setup);
    run_lua(setup);
}

} // namespace troupe::bench
