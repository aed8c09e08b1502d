#include "driver.hpp"
#include "table.hpp"

#include <algorithm>
#include <format>
#include <limits>
#include <print>
#include <stdexcept>

namespace troupe::bench {
namespace {

constexpr int crowd_size = 100'000;
constexpr int frames = 240;

struct Timing {
    double median_ms = std::numeric_limits<double>::infinity();
    Json positions;

    /// Keeps the quickest run.
    void run(const Command& command, bool in_lanes) {
        const Json report = Json::parse(run_process(sized(reporting(command), crowd_size, frames)).output);
        const Json& stats = report.at("stats");
        if (stats.at("scripts").at(0).at("batched") != in_lanes) {
            throw std::runtime_error(std::format("`{}` did not run in lanes", describe(command)));
        }
        median_ms = std::min(median_ms, stats.at("frame_ms_median").get<double>());
        positions = Json::array();
        for (const Json& entity : report.at("entities")) positions.push_back(entity.at("position"));
    }
};

} // namespace

/// Each graph of bench/graphs has a Rhai script that leaves the entities in the same places.
void run_graph_lanes(Setup& setup) {
    Table table("Graphs that move 100,000 entities on one thread: median ms a frame",
                {"Graph", "In lanes", "Rhai, in lanes", "Graph / Rhai", "`--no-batch`"});
    for (const std::string_view name : {"drift", "shuttle"}) {
        if (!setup.select("graph_lanes", name)) continue;
        std::println(stderr, "Timing the graph {}", name);
        const Command as_graph = troupe_run(setup, std::format("graphs/{}.graph", name), 1);
        Timing graph;
        Timing rhai;
        Timing unbatched;
        for (int round = 0; round < best_of; ++round) {
            graph.run(as_graph, true);
            rhai.run(troupe_run(setup, std::format("graphs/{}.rhai", name), 1), true);
        }
        unbatched.run(extended(as_graph, {"--no-batch"}), false);
        if (graph.positions != rhai.positions || graph.positions != unbatched.positions) {
            throw std::runtime_error(std::format("`{}` moved the entities to other places", describe(as_graph)));
        }
        table.add_row(std::format("`{}`", name),
                      {graph.median_ms, rhai.median_ms, graph.median_ms / rhai.median_ms, unbatched.median_ms});
    }
    table.print();
}

} // namespace troupe::bench
