#include "driver.hpp"
#include "table.hpp"

#include <array>
#include <format>
#include <print>
#include <stdexcept>

namespace troupe::bench {
namespace {

constexpr std::array styles{"array_state", "bits",   "blinker",     "collatz",   "follower",
                            "healer",      "ledger", "loose_types", "map_state", "methods",
                            "moods",       "orbit",  "sparks",      "tank",      "trail"};

Json report_of(const Command& command, int count, int frames) {
    return Json::parse(run_process(sized(reporting(command), count, frames)).output);
}

} // namespace

void run_styles(Setup& setup) {
    constexpr int crowd = 1'000'000;
    constexpr int few = 2'000;
    constexpr int frames = 100;
    Table table("Scripts in other styles at 1,000,000 entities: median ms a frame",
                {"Script", "1 thread", "2 threads", "2 threads, 99th percentile", "1 thread / 2 threads",
                 "`--no-batch` / 1 thread"});
    for (const std::string_view name : styles) {
        if (!setup.select("styles", name)) continue;
        std::println(stderr, "Timing {}", name);
        const auto run_on = [&](int threads) {
            return troupe_run(setup, std::format("styles/{}.rhai", name), threads);
        };
        const Json plain = report_of(extended(run_on(1), {"--no-batch"}), few, 120);
        if (report_of(run_on(2), few, 120).at("state_hash") != plain.at("state_hash")) {
            throw std::runtime_error(std::format("`{}` ends in another state with `--no-batch`", name));
        }
        const double unbatched = plain.at("stats").at("frame_ms_median").get<double>() * crowd / few;
        const double one = report_of(run_on(1), crowd, frames).at("stats").at("frame_ms_median");
        const Json stats = report_of(run_on(2), crowd, frames).at("stats");
        const double two = stats.at("frame_ms_median");
        table.add_row(std::format("`{}`", name), {one, two, stats.at("frame_ms_p99"), one / two, unbatched / one});
    }
    table.add_geometric_mean();
    table.print();
}

} // namespace troupe::bench
