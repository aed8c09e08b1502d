#include "driver.hpp"
#include "table.hpp"

#include <format>
#include <print>
#include <string>

namespace troupe::bench {

void run_platform(Setup& setup) {
    // It needs the room `audio` too.
    if (!std::filesystem::exists(setup.programs / "troupe_bench_platform")) return;

    constexpr int seconds = 5;
    Table table("Mixing 64 stereo voices into 48,000 Hz: percent of one core",
                {"Rate of the files", "Troupe", "SDL's streams", "Ratio"});
    for (const std::string rate : {"48000", "44100", "192000"}) {
        if (!setup.select("mixer", rate)) continue;
        std::println(stderr, "Timing the mixer at {} Hz", rate);
        const auto percent = [&](const char* mixer) {
            const Command command{setup.programs / "troupe_bench_platform", mixer, rate, std::to_string(seconds)};
            return best_run(command, "0.50\n").wall_ms / (seconds * 1000.0) * 100;
        };
        const double ours = percent("troupe");
        const double theirs = percent("sdl");
        table.add_row(std::format("{} Hz", rate), {ours, theirs, ours / theirs});
    }
    table.print();
}

} // namespace troupe::bench
