#include "driver.hpp"
#include "table.hpp"

#include <format>
#include <print>

namespace troupe::bench {

/// bench/peers/bare_graph.cpp makes the graphs and times the steps.
void run_graph_editing(Setup& setup) {
    if (!setup.select("graph editing", "layout")) return;
    std::println(stderr, "Timing the steps after an edit of a graph");
    Table table("A graph of 1,000 nodes after an edit: ms",
                {"Graph", "Validate", "Compile", "Lay out", "All three", "Read the file", "nlohmann::json::parse",
                 "All three / parse"});
    for (const Json& times : Json::parse(run_process({setup.programs / "troupe_bench_graph"}).output)) {
        const double validate = times.at("validate");
        const double compile = times.at("compile");
        const double layout = times.at("layout");
        const double json = times.at("json");
        const double all = validate + compile + layout;
        table.add_row(
            std::format("`{}`, {} wires", times.at("name").get<std::string>(), times.at("connections").get<int>()),
            {validate, compile, layout, all, times.at("read"), json, all / json});
    }
    table.print();
}

} // namespace troupe::bench
