#include "driver.hpp"
#include "table.hpp"

#include <format>
#include <print>
#include <stdexcept>

namespace troupe::bench {

/// Each script of bench/lookups ends by moving its entity to a height of 1 if its look-ups found what they should.
void run_lookups(Setup& setup) {
    constexpr int frames = 30;
    Table table("Scaling of look-ups on one thread, made by every entity in every frame: median ms a frame",
                {"Script", "10,000 entities", "100,000 entities", "Ratio"});
    for (const std::string_view name : {"by_name", "by_place"}) {
        if (!setup.select("scaling", name)) continue;
        std::println(stderr, "Timing {} at two sizes", name);
        const Command run = troupe_run(setup, std::format("lookups/{}.rhai", name), 1);
        const auto time = [&](int count) -> double {
            const Command command = sized(reporting(run), count, frames);
            const Json report = Json::parse(run_process(command).output);
            for (const Json& entity : report.at("entities")) {
                if (entity.at("position").at(1) != 1)
                    throw std::runtime_error(std::format("`{}` found the wrong entities", describe(command)));
            }
            return report.at("stats").at("frame_ms_median");
        };
        const double small = time(10'000);
        const double large = time(100'000);
        table.add_row(std::format("`{}`", name), {small, large, large / small});
    }
    table.print();
}

} // namespace troupe::bench
