#include "driver.hpp"
#include "table.hpp"

#include <format>
#include <print>
#include <stdexcept>
#include <string>

namespace troupe::bench {
namespace {

constexpr std::string_view frames = "600";

/// Throws unless the agents that the report lists have left their starts, where x is -40 or -30.
Json stats_of(const Command& command) {
    const Json report = Json::parse(run_process(command).output);
    bool have_walked = report.at("entities").size() == 3;
    for (const Json& agent : report.at("entities")) {
        const double x = agent.at("position").at(0);
        have_walked = have_walked && x != -40 && x != -30;
    }
    if (!have_walked) throw std::runtime_error(std::format("the agents of `{}` did not walk", describe(command)));
    return report.at("stats");
}

Json troupe_stats(const Setup& setup, std::string_view scene) {
    std::println(stderr, "Timing 1,000 agents: {}", scene);
    const Command run = troupe_run(setup, std::format("navigation/{}.ron", scene), 1);
    return stats_of(extended(reporting(run), {"--frames", std::string{frames}}));
}

} // namespace

void run_navigation(Setup& setup) {
    Table table("1,000 scripted agents among 100 walls, on one thread: ms a frame",
                {"Agents", "Median", "99th percentile", "Bare Detour, median", "Ratio"});
    for (const std::string name : {"wander", "chase"}) {
        if (!setup.select("navigation", name)) continue;
        const Json ours = troupe_stats(setup, name);
        const double median = ours.at("frame_ms_median");
        const double bare =
            stats_of({setup.programs / "troupe_bench_navigation", name, std::string{frames}}).at("frame_ms_median");
        table.add_row(std::format("`{}`", name), {median, ours.at("frame_ms_p99"), bare, median / bare});
    }
    table.print();

    if (!setup.select("navigation", "moving_wall")) return;
    Table baking("The same, while a wall moves and is baked again in every frame: ms a frame",
                 {"Agents", "Median", "99th percentile"});
    const Json moving = troupe_stats(setup, "moving_wall");
    baking.add_row("`wander`", {moving.at("frame_ms_median"), moving.at("frame_ms_p99")});
    baking.print();
}

} // namespace troupe::bench
