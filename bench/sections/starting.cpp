#include "crowd_project.hpp"
#include "table.hpp"

#include <format>
#include <print>

namespace troupe::bench {
namespace {

void time_starts(Setup& setup, const CrowdProject& project) {
    if (!setup.select("crowds", "start")) return;
    std::println(stderr, "Timing the start of a crowd");
    Table table("Starting a crowd of 200 scripts on one thread: a whole run of two frames",
                {"Made by", "100,000 entities, ms", "1,000,000", "Ratio", "100,000, peak MB", "1,000,000", "Ratio"});
    for (const std::string_view maker : {"spawner", ""}) {
        const Crowd crowd{.script = "workloads/spin.rhai", .kinds = 200, .maker = maker};
        project.check(crowd);
        const ProcessResult small = best_run(project.prepare(crowd, 100'000, 2));
        const ProcessResult large = run_process(project.prepare(crowd, 1'000'000, 2));
        table.add_row(maker.empty() ? "a scene file" : "a script",
                      {small.wall_ms, large.wall_ms, large.wall_ms / small.wall_ms, small.peak_rss_bytes / 1e6,
                       large.peak_rss_bytes / 1e6, large.peak_rss_bytes / small.peak_rss_bytes});
    }
    table.print();
}

void time_reloads(Setup& setup, const CrowdProject& project) {
    if (!setup.select("crowds", "reload")) return;
    std::println(stderr, "Timing reloads");
    constexpr double frame_ms = 1000.0 / 60;
    Table table("Reloading 10,000 instances on one thread: median ms of the whole frame, and its share of 16.7 ms",
                {"Workload", "No reload", "`Restart`", "Share", "`Keep`", "Share"});
    for (const std::string_view name : {"spin", "patrol", "inventory"}) {
        const auto time = [&](const char* mode) {
            return Json::parse(
                run_process({setup.programs / "troupe_bench_reload",
                             setup.sources / std::format("workloads/{}.rhai", name), project.folder(), mode})
                    .output);
        };
        const double restart = time("restart").at(0);
        const Json kept = time("keep");
        const double keep = kept.at(0);
        table.add_row(std::format("`{}`", name), {kept.at(1), restart, restart / frame_ms, keep, keep / frame_ms});
    }
    table.print();
}

} // namespace

void run_starting(Setup& setup) {
    const CrowdProject project{setup};
    time_starts(setup, project);
    time_reloads(setup, project);
}

} // namespace troupe::bench
