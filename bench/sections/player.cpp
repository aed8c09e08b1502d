#include "driver.hpp"
#include "table.hpp"

#include <format>
#include <print>
#include <string>

namespace troupe::bench {

void run_player(Setup& setup) {
    Table table("Modules that a game does not use: median ms a frame for 1,000,000 entities on one thread",
                {"Workload", "All modules", "Rhai alone", "Ratio"});
    for (const std::string name : {"spin", "bounce", "seek", "patrol"}) {
        if (!setup.select("idle modules", name)) continue;
        std::println(stderr, "Timing {} with and without the optional modules", name);
        const Json times = Json::parse(
            run_process({setup.programs / "troupe_bench_player", setup.sources / "workloads", name + ".rhai"}).output);
        const double full = times.at(0);
        const double bare = times.at(1);
        table.add_row(std::format("`{}`", name), {full, bare, full / bare});
    }
    table.print();
}

} // namespace troupe::bench
