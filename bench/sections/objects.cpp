#include "driver.hpp"
#include "table.hpp"

#include <format>
#include <print>
#include <stdexcept>
#include <string>

namespace troupe::bench {

void run_objects(Setup& setup) {
    constexpr int crowd = 1'000;
    constexpr int frames = 200;
    const auto ours = [&](std::string_view name, int count, int frame_count) {
        const Command run = sized(troupe_run(setup, std::format("objects/{}.js", name), 1), count, frame_count);
        return extended(run, {"--show", std::to_string(count - 1), "--report", "-"});
    };
    const auto theirs = [&](std::string_view name, int count, int frame_count) {
        return Command{setup.programs / "troupe_bench_objects", setup.sources / std::format("objects/{}.js", name),
                       std::to_string(count), std::to_string(frame_count)};
    };
    const auto checked = [](const ProcessResult& result) {
        Json report = Json::parse(result.output);
        for (const Json& entity : report.at("entities")) {
            if (entity.at("object").at("meshes") != 1) throw std::runtime_error{"an object has the wrong meshes"};
        }
        return report;
    };

    Table table("Script objects on one thread: ms", {"What", "Troupe", "Bare QuickJS", "Ratio"});
    for (const int count : {1, crowd}) {
        if (!setup.select("objects", "start")) continue;
        std::println(stderr, "Timing the start of {} script objects", count);
        const ProcessResult run = best_run(ours("spinner", count, 1));
        checked(run);
        const double bare = best_run(theirs("spinner", count, 1)).wall_ms;
        table.add_row(count == 1 ? "A whole run, to the first built object" : "A whole run, to 1,000 built objects",
                      {run.wall_ms, bare, run.wall_ms / bare});
    }
    for (const std::string_view name : {"spinner", "ripple"}) {
        if (!setup.select("objects", name)) continue;
        std::println(stderr, "Timing 1,000 of {}.js", name);
        const double frame = checked(best_run(ours(name, crowd, frames))).at("stats").at("frame_ms_median");
        const double bare = std::stod(best_run(theirs(name, crowd, frames)).output);
        table.add_row(std::format("A frame of 1,000 `{}`", name), {frame, bare, frame / bare});
    }
    table.print();
}

} // namespace troupe::bench
